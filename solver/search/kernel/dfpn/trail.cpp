#include "dfpn/trail.h"

namespace xq {

Trail::Mark Trail::enter(Key key) {
  const Mark mark{items_.size(), anchor_};
  items_.push({key, kNever, true, false});
  anchor_ = mark.place;
  return mark;
}

Numbers Trail::leave(Mark mark, Numbers n, NumbersTable& table, Quest quest) {
  const int place = mark.place;
  const bool closed = anchor_ >= place, full = items_.size() > kMostItems;
  if (n.conditional && closed) n = close(place, n, table, quest);
  // With no room to wait, a failure is kept as a mere opinion, which a finite length makes it.
  if (n.conditional && full) n = Numbers::lost(std::min<int>(n.length, kMaxMate));

  // The failures above may stay only if this one failed with them, or none of them rests on it.
  const bool is_top = place + 1 == items_.size();
  const bool spoils_those_above = !n.conditional && items_[place].needed;
  if (closed || full || spoils_those_above || (!n.conditional && is_top)) {
    items_.cut_to(place);
    anchor_ = place;
  } else {
    items_[place].live = n.conditional;
    items_[place].length = n.length;
  }
  anchor_ = std::min(anchor_, mark.outer_anchor);
  return n;
}

// "No mate at all" follows only if none of the failures was cut short by the length.
Numbers Trail::close(int place, Numbers n, NumbersTable& table, Quest quest) {
  constexpr std::uint64_t kWork = 16;
  int length = n.length;
  for (int i = place + 1; i < items_.size(); ++i)
    if (items_[i].live && items_[i].length < kNever) length = std::min(length, kMaxMate);
  for (int i = place + 1; i < items_.size(); ++i)
    if (items_[i].live)
      table.put(items_[i].key, quest, Numbers::lost(std::min<int>(items_[i].length, length)),
                kWork);
  return Numbers::lost(length);
}

}  // namespace xq

#include "dfpn/trail.h"

namespace xq {

Trail::Mark Trail::enter(Key key) {
  const Mark mark{size(), anchor_};
  int& head = heads_[key.main % kSlots];
  items_.push_back({key, head, kNever, true, false});
  head = size();
  anchor_ = mark.place;
  return mark;
}

Numbers Trail::leave(Mark mark, Numbers n, NumbersTable& table, Mode mode) {
  const int place = mark.place;
  const bool closed = anchor_ >= place, full = items_.size() > kMostItems;
  if (n.conditional && closed) n = close(place, n, table, mode);
  // With no room to wait, a failure is kept as a mere opinion, which a finite length makes it.
  if (n.conditional && full) n = Numbers::lost(std::min<int>(n.length, kMaxMate));

  // The failures above may stay only if this one failed with them, or none of them rests on it.
  const bool is_top = place + 1 == size();
  const bool spoils_those_above = !n.conditional && item(place).needed;
  if (closed || full || spoils_those_above || (!n.conditional && is_top)) {
    cut_to(place);
    anchor_ = place;
  } else {
    item(place).live = n.conditional;
    item(place).length = n.length;
  }
  anchor_ = std::min(anchor_, mark.outer_anchor);
  return n;
}

// "No mate at all" follows only if none of the failures was cut short by the length.
Numbers Trail::close(int place, Numbers n, NumbersTable& table, Mode mode) {
  constexpr std::uint64_t kWork = 16;
  int length = n.length;
  for (int i = place + 1; i < size(); ++i)
    if (item(i).live && item(i).length < kNever) length = std::min(length, kMaxMate);
  for (int i = place + 1; i < size(); ++i)
    if (item(i).live)
      table.put(item(i).key, mode, Numbers::lost(std::min<int>(item(i).length, length)), kWork);
  return Numbers::lost(length);
}

std::optional<Numbers> Trail::repetition(Key key, int moves_left) {
  int place = heads_[key.main % kSlots] - 1;
  while (place >= 0 && !(item(place).key == key && item(place).live))
    place = item(place).previous - 1;
  if (place < 0 || item(place).length < moves_left) return std::nullopt;
  item(place).needed = true;
  anchor_ = std::min(anchor_, place);
  return Numbers::lost(item(place).length, true);
}

void Trail::cut_to(int place) {
  for (; size() > place; items_.pop_back())
    heads_[items_.back().key.main % kSlots] = items_.back().previous;
}

}  // namespace xq

#include "dfpn/perpetual.h"

namespace xq {
namespace {

// A lost link would have to be proved again, so these count as hard work.
constexpr std::uint64_t kWork = 256;

}  // namespace

Perpetual::Mark Perpetual::enter(Key key) {
  const Mark mark{items_.size(), anchor_};
  items_.push({key, kNoMove, true, false});
  anchor_ = mark.place;
  return mark;
}

Numbers Perpetual::leave(Mark mark, Numbers n, Move move, Context& c) {
  const int place = mark.place;
  const bool won = !n.pn, closed = anchor_ >= place;
  items_[place].move = move;
  items_[place].live = won;
  if (won && closed) {
    for (int i = place + 1; i < items_.size(); ++i)
      if (items_[i].live) c.record_work(items_[i].key, Bounds::by_rule(items_[i].move), kWork);
    n.assumed = false;
  }
  const bool is_top = place + 1 == items_.size();
  if (closed || (!won && (is_top || items_[place].needed))) {
    items_.cut_to(place);
    anchor_ = place;
  }
  anchor_ = std::min(anchor_, mark.outer_anchor);
  return n;
}

bool Perpetual::assume_in_run(Key key) {
  const int place = items_.find(key);
  if (place < floor_) return false;
  items_[place].needed = true;
  anchor_ = std::min(anchor_, place);
  return true;
}

}  // namespace xq

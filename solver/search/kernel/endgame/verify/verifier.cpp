#include "endgame/verify/verifier.h"

#include "cycles/idle.h"
#include "endgame/verify/rule_wins.h"

namespace xq::endgame {
namespace {

template <class Cell>
class Verifier {
 public:
  Verifier(int part, const Directory& parts, const ReadSide& read, const Crew& crew)
      : part_(part, parts, read, crew),
        seen_{Seen(part_.layout().rows()), Seen(part_.layout().rows())} {}

  void run() {
    part_.each_row([&](Forward& view, std::size_t row) {
      for (Point point = 0; point < kCellsPerRow; ++point)
        check_cells(view, row * kCellsPerRow + point);
    });
    for (Side side : {kAttacker, kDefender}) {
      RuleWins<Cell>(part_, seen_, side).check();
      check_holds(side);
    }
  }

 private:
  using Code = Codes<Cell>;

  void check_cells(Forward& view, CellNumber number) {
    const bool is_position = view.go_to(number);
    for (Side side : {kAttacker, kDefender}) {
      if (is_position && !view.is_checked(other(side)))
        check_position(view, number, side);
      else if (part_.cell(side, number) != Code::kIllegal)
        throw Fault{Fault::kNoPosition, Board(), side};
    }
  }

  void check_position(Forward& view, CellNumber number, Side side) {
    const std::vector<Successor>& successors = view.successors(side);
    Cell best = Code::mated_in(0);
    bool can_draw = false, wins_by_exit = false;
    for (const Successor next : successors) {
      const Cell after = part_.cell_after(view, next, side);
      best = std::max(best, Code::before_move(after));
      can_draw |= after == Code::kDrawn;
      wins_by_exit |= after == Code::kLostByRule && next.number == kElsewhere;
    }
    if (best == Code::kOpen && can_draw) best = Code::kDrawAtLeast;
    if (part_.cell(side, number) != best) throw Fault{Fault::kWrongValue, view.board(), side};

    const std::size_t row = row_of(number);
    const bool claims_to_hold = best == Code::kDrawn || best == Code::kDrawAtLeast;
    if (view.is_checked(side)) seen_[side].checked[row] |= point_of(number);
    if (wins_by_exit) seen_[side].wins_by_exit[row] |= point_of(number);
    if (claims_to_hold && !holds_at_once(view, successors, side))
      seen_[side].waits_to_hold[row] |= point_of(number);
  }

  // Whether a move keeps the draw and is idle, or leaves the part and so is on no cycle.
  bool holds_at_once(Forward& view, const std::vector<Successor>& successors, Side side) const {
    return std::any_of(successors.begin(), successors.end(), [&](Successor next) {
      return part_.cell_after(view, next, side) <= Code::kDrawn &&
             (next.number == kElsewhere || is_idle(view.board(), next.move));
    });
  }

  void check_holds(Side holder) {
    part_.end_waiting(
        holder, seen_[holder].waits_to_hold, Fault::kNotHeld,
        [&](CellNumber, CellNumber to) { return part_.cell(other(holder), to) <= Code::kDrawn; },
        [](CellNumber, CellNumber) { return true; });
  }

  Examined<Cell> part_;
  const Seen seen_[2];
};

}  // namespace

std::optional<Fault> verify_part(const Part& part, const Directory& parts, const ReadSide& read,
                                 const Crew& crew) {
  const int number = parts.find(part).value();
  try {
    try {
      Verifier<Narrow>(number, parts, read, crew).run();
    } catch (const TooLong&) {
      Verifier<Wide>(number, parts, read, crew).run();
    }
  } catch (const Fault& fault) {
    return fault;
  }
  return std::nullopt;
}

}  // namespace xq::endgame

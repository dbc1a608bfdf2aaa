#include "tables/verify/verifier.h"

#include "referee/wxf.h"
#include "tables/verify/rule_wins.h"

namespace xq::tables {
namespace {

template <class Cell>
class Verifier {
 public:
  Verifier(int part, const Directory& parts, const ReadSide& read, const ThreadPool& pool)
      : part_(part, parts, read, pool),
        facts_{CellFacts(part_.index().rows()), CellFacts(part_.index().rows())} {}

  void run() {
    part_.each_row([&](Cursor& cursor, std::size_t row) {
      for (Point point = 0; point < kCellsPerRow; ++point)
        check_cells(cursor, row * kCellsPerRow + point);
    });
    for (Side side : {kRed, kBlack}) {
      RuleWins<Cell>(part_, facts_, side).check();
      check_holds(side);
    }
  }

 private:
  using Code = Codes<Cell>;

  void check_cells(Cursor& cursor, CellNumber number) {
    const bool is_position = cursor.go_to(number);
    for (Side side : {kRed, kBlack}) {
      if (is_position && !cursor.is_checked(other(side)))
        check_position(cursor, number, side);
      else if (part_.cell(side, number) != Code::kIllegal)
        throw Fault{Fault::kNoPosition, Board(), side};
    }
  }

  void check_position(Cursor& cursor, CellNumber number, Side side) {
    const std::vector<Successor>& successors = cursor.successors(side);
    Cell best = Code::mated_in(0);
    bool can_draw = false, wins_by_conversion = false;
    for (const Successor next : successors) {
      const Cell after = part_.cell_after(cursor, next, side);
      best = std::max(best, Code::before_move(after));
      can_draw |= after == Code::kDrawn;
      wins_by_conversion |= after == Code::kLostByRule && next.number == kElsewhere;
    }
    if (best == Code::kOpen && can_draw) best = Code::kDrawAtLeast;
    if (part_.cell(side, number) != best) throw Fault{Fault::kWrongValue, cursor.board(), side};

    const std::size_t row = row_of(number);
    const bool claims_to_hold = best == Code::kDrawn || best == Code::kDrawAtLeast;
    if (cursor.is_checked(side)) facts_[side].checked[row] |= point_of(number);
    if (wins_by_conversion) facts_[side].wins_by_conversion[row] |= point_of(number);
    if (claims_to_hold && !holds_at_once(cursor, successors, side))
      facts_[side].lacks_idle_move[row] |= point_of(number);
  }

  // Whether a move keeps the draw and is idle, or leaves the part and so is on no cycle.
  bool holds_at_once(Cursor& cursor, const std::vector<Successor>& successors, Side side) const {
    return std::any_of(successors.begin(), successors.end(), [&](Successor next) {
      return part_.cell_after(cursor, next, side) <= Code::kDrawn &&
             (next.number == kElsewhere || wxf::is_idle(cursor.board(), next.move));
    });
  }

  void check_holds(Side holder) {
    part_.require_progress(
        holder, facts_[holder].lacks_idle_move, Fault::kNotHeld,
        [&](CellNumber, CellNumber to) { return part_.cell(other(holder), to) <= Code::kDrawn; },
        [](CellNumber, CellNumber) { return true; });
  }

  LoadedPart<Cell> part_;
  const CellFacts facts_[2];
};

}  // namespace

std::optional<Fault> verify_part(const Part& part, const Directory& parts, const ReadSide& read,
                                 const ThreadPool& pool) {
  const int number = parts.find(part).value();
  try {
    try {
      Verifier<Narrow>(number, parts, read, pool).run();
    } catch (const TooLong&) {
      Verifier<Wide>(number, parts, read, pool).run();
    }
  } catch (const Fault& fault) {
    return fault;
  }
  return std::nullopt;
}

}  // namespace xq::tables

// Checks that one side's wins by rule do not rest on one another in a circle.
//
// The builder's game is played again, only to give each claimed position a rank. The ranks are not
// trusted: the forward moves must show that the winner need never let the rank rise, and that it
// falls with each of the loser's moves that gives no check. On a cycle, then, the loser always
// checks. Last, the winner must be able to make a quiet move on every such cycle.
#pragma once

#include "endgame/traps.h"
#include "endgame/verify/examined.h"

namespace xq::endgame {

// What the check of each cell has found out on its way, for one side to move.
struct Seen {
  explicit Seen(std::size_t rows) : checked(rows), wins_by_exit(rows), waits_to_hold(rows) {}

  Pages<Points> checked;
  Pages<Points> wins_by_exit;   // a move out of the part wins by rule
  Pages<Points> waits_to_hold;  // said to hold, but with no idle move that does
};

template <class Cell>
class RuleWins {
 public:
  RuleWins(Examined<Cell>& part, const Seen (&seen)[2], Side winner)
      : part_(part),
        seen_(seen),
        winner_(winner),
        loser_(other(winner)),
        winners_ranks_(part.layout().rows() * kCellsPerRow),
        losers_ranks_(winners_ranks_.size()),
        waiting_(part.layout().rows()) {}

  void check() {
    rank();
    part_.each_row([&](Forward& view, std::size_t row) {
      const CellNumber first = row * kCellsPerRow;
      won(row).each([&](Point point) { check_winner(view, first + point); });
      lost(row).each([&](Point point) { check_loser(view, first + point); });
    });
    part_.end_waiting(
        winner_, waiting_, Fault::kNotWonByRule,
        [&](CellNumber from, CellNumber to) { return keeps_rank(from, to); },
        [&](CellNumber from, CellNumber to) { return winners_ranks_[to] == losers_ranks_[from]; });
  }

 private:
  using Code = Codes<Cell>;
  using Rank = std::uint16_t;

  Points won(std::size_t row) const {
    return where_equal(part_.row(winner_, row), Code::kWonByRule);
  }
  Points lost(std::size_t row) const {
    return where_equal(part_.row(loser_, row), Code::kLostByRule);
  }

  void rank() {
    const Atlas atlas(part_.layout());
    Sweeper sweeper(atlas, part_.crew());
    const Pages<Points> unwon(part_.layout().rows());
    const Pages<Defence> defence(unwon.size());
    Frontier exits(atlas);
    sweeper.each_row([&](const Row& row) {
      const auto has_no_mate = [](Cell cell) { return cell <= Code::kWonByRule; };
      unwon[row.number()] = where(part_.row(winner_, row.number()), has_no_mate);
      defence[row.number()].unlost = lost(row.number());
      exits.add(row, seen_[winner_].wins_by_exit[row.number()]);
    });
    Traps traps(sweeper);
    const auto into = [&traps](const Pages<Rank>& ranks) -> Traps::Record {
      return [&traps, &ranks](std::size_t row, Points points) {
        if (traps.step() != Rank(traps.step())) throw std::overflow_error("too many ranks");
        points.each([&](Point point) { ranks[row * kCellsPerRow + point] = Rank(traps.step()); });
      };
    };
    traps.play(
        {Traps::kWinByRule, winner_, unwon.data(), defence.data(), seen_[winner_].checked.data(),
         seen_[loser_].checked.data(), into(winners_ranks_), into(losers_ranks_)},
        exits);
  }

  bool keeps_rank(CellNumber from, CellNumber to) const {
    return part_.cell(loser_, to) == Code::kLostByRule && losers_ranks_[to] <= winners_ranks_[from];
  }

  void check_winner(Forward& view, CellNumber number) {
    if (seen_[winner_].wins_by_exit[row_of(number)].meets(point_of(number))) return;
    view.go_to(number);
    for (const Successor next : view.successors(winner_)) {
      if (next.number == kElsewhere || !keeps_rank(number, next.number)) continue;
      if (losers_ranks_[next.number] < winners_ranks_[number]) return;
      if (!view.gives_check(next.move, winner_)) return;
    }
    waiting_[row_of(number)] |= point_of(number);
  }

  void check_loser(Forward& view, CellNumber number) {
    view.go_to(number);
    for (const Successor next : view.successors(loser_)) {
      if (next.number == kElsewhere || part_.cell(winner_, next.number) != Code::kWonByRule)
        continue;
      const Rank before = losers_ranks_[number], after = winners_ranks_[next.number];
      if (after > before || (after == before && !view.gives_check(next.move, loser_)))
        throw Fault{Fault::kNotWonByRule, view.board(), loser_};
    }
  }

  Examined<Cell>& part_;
  const Seen (&seen_)[2];
  const Side winner_, loser_;
  Pages<Rank> winners_ranks_, losers_ranks_;
  Pages<Points> waiting_;  // the winner can keep its rank only by checking
};

}  // namespace xq::endgame

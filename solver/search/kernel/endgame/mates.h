// The second stage: one side's mates, shortest first, working back from what has just been settled.
#pragma once

#include "endgame/calendar.h"
#include "endgame/ledger.h"
#include "endgame/sources.h"

namespace xq::endgame {

template <class Cell>
class Mates {
 public:
  // A mate of more than `longest` moves throws `TooLong`.
  Mates(Sweeper& sweeper, Ledger<Cell> (&ledgers)[2], Side winner, int longest)
      : sweeper_(sweeper),
        atlas_(sweeper.atlas()),
        winner_(winner),
        loser_(other(winner)),
        winners_(ledgers[winner_]),
        losers_(ledgers[loser_]),
        longest_(longest),
        winning_exits_(atlas_.layout()),
        losing_exits_(atlas_.layout()),
        won_(atlas_),
        lost_(atlas_) {}

  void run() {
    sweeper_.each_row([&](const Row& row) { start(row); });
    for (int length = 1;; ++length) {
      const bool more_wins = winning_exits_.wake(length, sweeper_);
      find_wins(length);
      const bool more_losses = losing_exits_.wake(length, sweeper_);
      find_losses(length);
      if (won_.empty() && lost_.empty()) {
        if (!more_wins && !more_losses) return;
      } else if (length > longest_) {
        throw TooLong{};
      }
    }
  }

 private:
  using Code = Codes<Cell>;

  void start(const Row& row) {
    if (winners_.unwon[row.number()].any()) book_win(row, 0);
    auto& defence = losers_.defence[row.number()];
    if (!defence.unlost.any()) return;
    defence.barred = kAllCells - where_equal(losers_.row(row.number()), Code::mated_in(0));
    book_loss(row, 0);
    try_losses(row, defence.unlost, 0);
  }

  // Won in `length`: a move leads to a loss in one less, within the part or out of it.
  void find_wins(int length) {
    won_.clear();
    const auto settle = [&](const Row& row, Points points) {
      Points& unwon = winners_.unwon[row.number()];
      points &= unwon;
      if (!points.any()) return;
      unwon -= points;
      Cell* const cells = winners_.row(row.number());
      points.each([&](Point point) { cells[point] = Code::mate_in(length); });
      won_.add(row, points);
    };
    sweeper_.before(lost_, winner_, settle, [&](const Sheet& sheet, Tray tray) {
      winning_exits_.each_due(sheet, length, [&](std::uint32_t offset) {
        const Row row = atlas_.row(sheet, offset);
        tray.add(offset, where_equal(winners_.row(row.number()), Code::mate_in(length)));
        book_win(row, length);
      });
    });
  }

  // Lost in `length`: the last move that still held out has just been refuted.
  void find_losses(int length) {
    lost_.clear();
    const auto settle = [&](const Row& row, Points points) { try_losses(row, points, length); };
    sweeper_.before(won_, loser_, settle, [&](const Sheet& sheet, Tray tray) {
      losing_exits_.each_due(sheet, length, [&](std::uint32_t offset) {
        const Row row = atlas_.row(sheet, offset);
        const Points spent = where_equal(losers_.row(row.number()), Code::mated_in(length));
        losers_.defence[row.number()].barred -= spent;
        tray.add(offset, spent);
        book_loss(row, length);
      });
    });
  }

  XQ_INLINE void try_losses(const Row& row, Points points, int length) {
    auto& defence = losers_.defence[row.number()];
    points &= defence.unlost - defence.barred;
    if (!points.any()) return;
    const Points* const unwon = winners_.unwon.data();
    points = sweeper_.without_move(row, points, loser_, [=](std::size_t at) { return unwon[at]; });
    if (!points.any()) return;
    defence.unlost -= points;
    Cell* const cells = losers_.row(row.number());
    points.each([&](Point point) { cells[point] = Code::mated_in(length); });
    lost_.add(row, points);
  }

  void book_win(const Row& row, int after) {
    book(winning_exits_, row, winners_.row(row.number()), Code::kIllegal, after);
  }

  void book_loss(const Row& row, int after) {
    book(losing_exits_, row, losers_.row(row.number()), 0, after);
  }

  // Books the row's least length above `after`. A cell's length is its bits exchanged by `flip`.
  static XQ_INLINE void book(Calendar& calendar, const Row& row, const Cell* cells, Cell flip,
                             int after) {
    // Lengths up to `after` wrap round to the top, out of the way.
    Cell wait = Code::kIllegal;
    for (int i = 0; i < kCellsPerRow; ++i) {
      const Cell own = Cell((cells[i] ^ flip) - Cell(after + 1));
      wait = own < wait ? own : wait;
    }
    const int length = after + 1 + wait;
    if (length < Code::kLostByRule) calendar.book(row, length);
  }

  Sweeper& sweeper_;
  const Atlas& atlas_;
  const Side winner_, loser_;
  Ledger<Cell>&winners_, &losers_;
  const int longest_;
  Calendar winning_exits_, losing_exits_;
  Frontier won_, lost_;
};

}  // namespace xq::endgame

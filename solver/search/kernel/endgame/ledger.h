// What is known of a part's positions while it is being solved.
#pragma once

#include "endgame/cells.h"
#include "endgame/pages.h"

namespace xq::endgame {

struct Defence {
  Points unlost;  // legal, and not yet found lost
  Points barred;  // an exit keeps it from being lost, for now or for good
};

// For the positions with one side to move, row by row.
template <class Cell>
struct Ledger {
  explicit Ledger(std::size_t rows)
      : cells(rows * kCellsPerRow), checked(rows), unwon(rows), defence(rows) {}

  Cell* row(std::size_t number) const { return cells.data() + number * kCellsPerRow; }

  // Until a position is settled, its cell holds the value of its best exit: a move that leaves the
  // part. Having none counts as being mated in 0.
  Pages<Cell> cells;
  Pages<Points> checked;  // the general of the side to move is attacked
  Pages<Points> unwon;    // legal, and not yet found won
  Pages<Defence> defence;
};

}  // namespace xq::endgame

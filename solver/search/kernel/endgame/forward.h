// A part seen one position at a time, through the searches' own move generator.
#pragma once

#include <vector>

#include "board/movegen.h"
#include "endgame/layout.h"

namespace xq::endgame {

// A position of the part: its row's number times the cells in a row, plus the runner's point.
using CellNumber = std::size_t;
constexpr CellNumber kElsewhere = ~CellNumber(0);

inline std::size_t row_of(CellNumber number) { return number / kCellsPerRow; }
inline Points point_of(CellNumber number) { return grid.only[number % kCellsPerRow]; }

class Forward {
 public:
  struct Successor {
    Move move;
    CellNumber number;  // kElsewhere if the move leaves the part
  };

  explicit Forward(const Layout& layout) : layout_(layout), runner_(layout.part().runner) {}

  // Sets the board. False if the cell stands for none: it is padding, or two pieces overlap.
  bool go_to(CellNumber number);

  Board& board() { return board_; }
  bool is_checked(Side side) const;
  bool gives_check(Move move, Side side);

  // The legal moves. They are valid until the next call.
  const std::vector<Successor>& successors(Side side);
  Placement placement_after(Move move) const;

 private:
  // Where a move led, and from which row that was.
  struct Remembered {
    std::size_t from = kElsewhere;
    Found to;
  };

  void enter_row(std::size_t row);
  CellNumber number_after(Move move);

  const Layout& layout_;
  const Piece runner_;

  std::size_t row_ = kElsewhere;
  Placement placement_;  // without the runner
  Points free_ = kNoPoints;
  Board without_runner_, board_;
  Point point_ = 0;
  std::vector<Successor> successors_;
  std::vector<Remembered> remembered_;  // by move
};

}  // namespace xq::endgame

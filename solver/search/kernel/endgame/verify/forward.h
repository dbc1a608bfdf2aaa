// A finished part seen one position at a time, through the searches' own move generator.
#pragma once

#include "board/movegen.h"
#include "endgame/sources.h"

namespace xq::endgame {

// A position of the part: its row's number times the cells in a row, plus the runner's point.
using CellNumber = std::size_t;
constexpr CellNumber kElsewhere = ~CellNumber(0);

template <class Cell>
class Forward {
 public:
  struct Successor {
    Move move;
    CellNumber number;  // kElsewhere if the move leaves the part
    Cell cell;
  };

  Forward(const Layout& layout, const Sources<Cell>& sources, const Cell* const (&cells)[2])
      : layout_(layout), sources_(sources), cells_(cells), runner_(layout.part().runner) {}

  Board& board() { return board_; }

  // Sets the board. False if the cell stands for none: it is padding, or two pieces overlap.
  bool go_to(CellNumber number) {
    if (number / kCellsPerRow != row_) enter_row(number / kCellsPerRow);
    point_ = Point(number % kCellsPerRow);
    if (!free_.meets(grid.only[point_])) return false;
    board_ = without_runner_;
    board_.put(runner_, grid.square[point_]);
    return true;
  }

  bool is_checked(Side side) const {
    return side == kAttacker ? in_check<kAttacker>(board_) : in_check<kDefender>(board_);
  }

  // Valid until the next call.
  const std::vector<Successor>& successors(Side side) {
    Move moves[kMaxMoves];
    const int count = side == kAttacker
                          ? legal_moves<kAttacker>(board_, siege<kAttacker>(board_), moves)
                          : legal_moves<kDefender>(board_, siege<kDefender>(board_), moves);
    successors_.clear();
    for (int i = 0; i < count; ++i) successors_.push_back(after(moves[i], other(side)));
    return successors_;
  }

  bool gives_check(Move move, Side side) {
    if (side == kAttacker) {
      const Played<kAttacker> played(board_, move);
      return is_checked(kDefender);
    }
    const Played<kDefender> played(board_, move);
    return is_checked(kAttacker);
  }

 private:
  // Where a quiet move led, and from which row that was.
  struct Remembered {
    std::size_t from = kElsewhere;
    Found to;
  };

  void enter_row(std::size_t row) {
    row_ = row;
    placement_ = layout_.placement_at(row);
    const std::optional<Points> occupied = placement_.occupied();
    free_ = occupied ? grid.domain[runner_] - *occupied : kNoPoints;
    without_runner_ = Board();
    if (occupied)
      placement_.each([&](Man man) { without_runner_.put(man.piece, grid.square[man.point]); });
  }

  Successor after(Move move, Side next) {
    const Man man{board_.at(origin(move)), grid.point[origin(move)]};
    const Man victim{board_.at(target(move)), grid.point[target(move)]};
    const bool runs = man.point == point_;
    const bool advances =
        kind_of(man.piece) == kSoldier && grid.row[man.point] != grid.row[victim.point];
    if (victim.piece || (advances && !runs)) {
      Placement placement = placement_;
      placement.add({runner_, std::uint8_t(point_)});
      if (victim.piece) placement.remove(victim);
      placement.move(man, victim.point);
      return {move, kElsewhere, sources_.cell(placement, next)};
    }
    CellNumber number = row_ * kCellsPerRow + victim.point;
    if (!runs) {
      Remembered& known = remembered_[move];
      if (known.from != row_) {
        Placement placement = placement_;
        placement.move(man, victim.point);
        known = {row_, layout_.row_of(placement)};
      }
      number = known.to.number * kCellsPerRow + known.to.cell(point_);
    }
    return {move, number, cells_[next][number]};
  }

  const Layout& layout_;
  const Sources<Cell>& sources_;
  const Cell* const (&cells_)[2];
  const Piece runner_;

  std::size_t row_ = kElsewhere;
  Placement placement_;
  Points free_ = kNoPoints;
  Board without_runner_, board_;
  Point point_ = 0;
  std::vector<Successor> successors_;
  std::vector<Remembered> remembered_{std::size_t(move_of(kSquares, 0))};
};

}  // namespace xq::endgame

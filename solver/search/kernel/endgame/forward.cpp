#include "endgame/forward.h"

namespace xq::endgame {

bool Forward::go_to(CellNumber number) {
  if (row_of(number) != row_) enter_row(row_of(number));
  point_ = Point(number % kCellsPerRow);
  if (!free_.meets(grid.only[point_])) return false;
  board_ = without_runner_;
  board_.put(runner_, grid.square[point_]);
  return true;
}

void Forward::enter_row(std::size_t row) {
  remembered_.resize(move_of(kSquares, 0));
  row_ = row;
  placement_ = layout_.placement_at(row);
  const std::optional<Points> occupied = placement_.occupied();
  free_ = occupied ? grid.domain[runner_] - *occupied : kNoPoints;
  without_runner_ = Board();
  if (!occupied) return;
  placement_.each([&](Man man) { without_runner_.put(man.piece, grid.square[man.point]); });
}

bool Forward::is_checked(Side side) const {
  return side == kAttacker ? in_check<kAttacker>(board_) : in_check<kDefender>(board_);
}

bool Forward::gives_check(Move move, Side side) {
  if (side == kAttacker) {
    const Played<kAttacker> played(board_, move);
    return is_checked(kDefender);
  }
  const Played<kDefender> played(board_, move);
  return is_checked(kAttacker);
}

const std::vector<Forward::Successor>& Forward::successors(Side side) {
  Move moves[kMaxMoves];
  const int count = side == kAttacker
                        ? legal_moves<kAttacker>(board_, siege<kAttacker>(board_), moves)
                        : legal_moves<kDefender>(board_, siege<kDefender>(board_), moves);
  successors_.resize(count);
  for (int i = 0; i < count; ++i) successors_[i] = {moves[i], number_after(moves[i])};
  return successors_;
}

CellNumber Forward::number_after(Move move) {
  if (board_.at(target(move))) return kElsewhere;
  const Man man{board_.at(origin(move)), grid.point[origin(move)]};
  const Point to = grid.point[target(move)];
  if (man.point == point_) return row_ * kCellsPerRow + to;
  if (kind_of(man.piece) == kSoldier && grid.row[man.point] != grid.row[to]) return kElsewhere;
  Remembered& known = remembered_[move];
  if (known.from != row_) {
    Placement placement = placement_;
    placement.move(man, to);
    known = {row_, layout_.row_of(placement)};
  }
  return known.to.number * kCellsPerRow + known.to.cell(point_);
}

Placement Forward::placement_after(Move move) const {
  const Man victim{board_.at(target(move)), grid.point[target(move)]};
  Placement placement = placement_;
  placement.add({runner_, std::uint8_t(point_)});
  if (victim.piece) placement.remove(victim);
  placement.move({board_.at(origin(move)), grid.point[origin(move)]}, victim.point);
  return placement;
}

}  // namespace xq::endgame

// One position with what a search learnt of it, as the files of samples hold it.
#pragma once

#include <algorithm>
#include <cmath>

#include "board/board.h"

namespace xq::training {

// A size is the logarithm, in doublings, of the positions in a proof. This one means no proof.
constexpr float kHopeless = 44;

struct Sample {
  static constexpr int kMostMoves = 95;
  static constexpr float kMoveUnits = 5;

  float size;
  Piece points[kSquares];
  std::uint8_t to_move, goal;
  std::uint8_t moves;                   // 0 if they have no sizes
  std::uint8_t move_sizes[kMostMoves];  // in the order of `each_legal`

  Board board() const {
    Board b;
    for (Square s = 0; s < kSquares; ++s)
      if (points[s]) b.put(points[s], s);
    return b;
  }
  float size_after(int place) const { return move_sizes[place] / kMoveUnits; }
  void set_size_after(int place, float value) {
    move_sizes[place] = std::uint8_t(std::lround(std::clamp(value * kMoveUnits, 0.f, 255.f)));
  }
};

}  // namespace xq::training

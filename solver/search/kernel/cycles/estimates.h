// Guesses at how much work a proof will take. They order the search, and decide nothing.
#pragma once

#include "cycles/leaves.h"

namespace xq::cycles {

// Roughly the number of positions that a proof still needs.
using Cost = float;
constexpr Cost kHopeless = 1e30f;

// The material of both sides, in the usual points: a chariot is 9.
class Forces {
 public:
  explicit Forces(const Board& b);

  Forces after(const Board& b, Move move) const;
  // Once `Us` has made the capture that gains most, if any does, and has been taken back.
  template <Side Us>
  Forces after_best_capture(Board& b, Goal goal) const;
  // The cost of one position with this material. It grows as the material moves against the goal.
  Cost cost(Goal goal) const;

 private:
  void add(Piece piece, Square square, float sign);
  float difficulty(Goal goal) const;

  float attack_[2] = {}, attackers_[2] = {}, guards_[2] = {};
};

// The cost of a position with the attacker to move, before it is expanded.
Cost cost_of_choosing(Board& b, const Forces& forces, Goal goal);
// The same with the defender to move, where it has `replies` moves.
Cost cost_of_answering(Board& b, const Forces& forces, const Leaves& leaves, int replies);

// In how many ways one side's pieces can still stand.
float placements(const Board& b, Side side);

}  // namespace xq::cycles

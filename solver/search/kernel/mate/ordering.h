// Guesses at which move to try first. Order changes how fast a verdict comes, never the verdict.
#pragma once

#include <cstdlib>
#include <cstring>

#include "board/board.h"

namespace xq {

// Roughly what losing a piece costs an attack, or a defence.
constexpr int kWorth[8] = {0, 0, 2, 2, 5, 9, 5, 3};

XQ_INLINE int victim_worth(const Board& b, Move move) {
  return kWorth[kind_of(b.at(target(move)))];
}

// The score of a defence that is known to lose.
constexpr int kHopeless = -(1 << 30);

// What has worked so far in this puzzle.
class Experience {
 public:
  void forget() { std::memset(this, 0, sizeof *this); }

  int history(const Board& b, Move move) const {
    return history_[b.at(origin(move))][target(move)];
  }

  // Moves the history towards +-kMaxHistory, by less the nearer it is.
  void credit(const Board& b, Move move, int amount) {
    std::int16_t& value = history_[b.at(origin(move))][target(move)];
    value = std::int16_t(value + amount - value * std::abs(amount) / kMaxHistory);
  }

  // The defence that last refuted `attack`, which has just been played.
  Move& refutation(const Board& b, Move attack) {
    return refutations_[b.at(target(attack))][target(attack)];
  }

  // The defence that last held against a final move.
  Move& last_stand() { return last_stand_; }

  // The attack that last worked with this many moves left.
  Move& killer(int moves_left) { return killers_[moves_left % kKillerSlots]; }

  static constexpr int kMaxHistory = 1024;

 private:
  static constexpr int kKillerSlots = 32;

  std::int16_t history_[16][kSquares];
  Move refutations_[8][kSquares];
  Move killers_[kKillerSlots];
  Move last_stand_;
};

}  // namespace xq

// An opponent that can never again threaten anything. `solver/proof/checkers/harmless.py` has the
// argument, and decides in the end.
#pragma once

#include "board/board.h"

namespace xq::graph {

// The step along its file that the attacker's general can repeat for ever, or kNoMove.
inline Move shuffle(const Board& b, Rules rules) {
  constexpr int kBackRow = kRows - 1, kMiddleRow = kRows - 2, kFrontRow = kRows - 3;
  const auto has_major_piece = [&](Side side) {
    return any(b.pieces(side, kChariot) | b.pieces(side, kCannon) | b.pieces(side, kHorse));
  };
  if (has_major_piece(kDefender) || (rules == Rules::kChinese && has_major_piece(kAttacker)))
    return kNoMove;
  const Bitboard soldiers = b.pieces(kDefender, kSoldier);
  const Bitboard guards = b.pieces(kDefender) & ~soldiers;
  if ((soldiers & ~geo.rank[kBackRow * kCols]) || (guards & geo.half[kAttacker])) return kNoMove;
  const Square from = b.general(kAttacker);
  const int row = geo.row[from];
  if (soldiers && row == kBackRow) return kNoMove;
  if (row != kFrontRow && !b.at(from - kCols)) return move_of(from, from - kCols);
  const bool may_step_back = row == kFrontRow || (row == kMiddleRow && !soldiers);
  return may_step_back && !b.at(from + kCols) ? move_of(from, from + kCols) : kNoMove;
}

}  // namespace xq::graph

// Short mates by checks, for either side. They close most of a graph's side lines.
//
// There is no table, so a result can be found again when the certificate is written.
#pragma once

#include "board/checks.h"

namespace xq {

constexpr int kLongestShortMate = 12;

struct ShortMate {
  Move move = kNoMove;
  int length = 0;
};

template <Side Us>
class ShortMates {
 public:
  ShortMates(Board& board, long nodes) : board_(board), allowed_(nodes) {}

  long nodes() const { return nodes_; }

  // The shortest mate by checks, if one within `longest` moves is found in time.
  ShortMate find(int longest) {
    for (int length = 1; length <= longest && nodes_ < allowed_; ++length) {
      cut_short_ = false;
      if (const Move move = attack(length)) return {move, length};
      if (!cut_short_) break;
    }
    return {};
  }

 private:
  static constexpr Side kThem = other(Us);

  Move attack(int moves_left) {
    Move found = kNoMove;
    each_check<Us>(board_, check_info<Us>(board_), check_info<kThem>(board_), [&](Move check) {
      const ScopedMove<Us> played(board_, check);
      if (!survives(moves_left - 1)) found = check;
      return found != kNoMove;
    });
    return found;
  }

  // Running out of nodes counts as surviving, so it can miss a mate but never report a false one.
  bool survives(int moves_left) {
    ++nodes_;
    return each_legal<kThem>(board_, check_info<kThem>(board_), [&](Move defence) {
      if (moves_left == 0 || nodes_ >= allowed_) {
        cut_short_ = true;
        return true;
      }
      const ScopedMove<kThem> played(board_, defence);
      return attack(moves_left) == kNoMove;
    });
  }

  Board& board_;
  const long allowed_;
  long nodes_ = 0;
  bool cut_short_ = false;
};

template <Side Us>
Move checkmate_in_one(Board& board) {
  return ShortMates<Us>(board, 1).find(1).move;
}

}  // namespace xq

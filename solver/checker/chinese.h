// The moves whose name under the Chinese rules is beyond dispute, as `certain.py` defines them.
#pragma once

#include "forcing.h"

namespace checker {

// It is no check and answers none, and it leaves no offer of a like piece.
inline bool could_be_certain_offence(const Board& board, Move move) {
  const bool red = is_red(board[move.from]);
  const Board moved = after(board, move);
  if (in_check(board, red) || in_check(moved, !red)) return false;
  for (const Move capture : captures(moved, red))
    if (moved[capture.from] == swapped(moved[capture.to]) &&
        can_take(moved, capture.to, capture.from))
      return false;
  return true;
}

// Whether Red holds by stepping its general to and fro. `harmless.py` has the argument.
inline bool red_holds_by_shuffling(const Board& board) {
  bool has_soldiers = false;
  for (int point = 0; point < kPoints; ++point) {
    const char letter = board[point];
    if (is_among(letter, "RCN") || (letter == 'p' && point / kCols < kRows - 1)) return false;
    if ((letter == 'a' || letter == 'b') && !is_home(point, false)) return false;
    has_soldiers |= letter == 'p';
  }
  const auto is_safe = [&](int point) {
    return point < kPoints && in_palace(point, true) &&
           !(has_soldiers && point / kCols == kRows - 1);
  };
  const int general = general_of(board, true);
  const auto is_free = [&](int point) { return is_safe(point) && board[point] == '.'; };
  return is_safe(general) && (is_free(general - kCols) || is_free(general + kCols));
}

inline bool is_step_back(const Board& board, Move move) {
  const bool red = board[move.from] == 'K';
  const auto holds = [&](const Board& each) {
    return red_holds_by_shuffling(red ? each : turned(each));
  };
  return kind_of(board[move.from]) == 'K' && move.to - move.from == (red ? kCols : -kCols) &&
         holds(board) && holds(after(board, move));
}

class Certain {
 public:
  explicit Certain(const Host& host) : searches_{{false, host}, {true, host}} {}

  // No check; and the general steps out of check, or nothing is threatened.
  bool is_idle(const Board& board, Move move) {
    const bool red = is_red(board[move.from]);
    if (gives_check(board, move)) return false;
    if (kind_of(board[move.from]) == 'K' && in_check(board, red)) return true;
    return !may_threaten(after(board, move), red);
  }

  // Nothing was threatened, and now a piece can be taken with no answer of any kind.
  bool is_chase(const Board& board, Move move) {
    if (!could_be_certain_offence(board, move)) return false;
    const bool red = is_red(board[move.from]);
    const Board moved = after(board, move);
    for (const Move capture : captures(moved, red)) {
      const char victim = moved[capture.to];
      if (is_among(moved[capture.from], "KP") || is_among(victim, "AB")) continue;
      const Board taken = after(moved, capture);
      if (can_be_chased(victim, capture.to) && captures(taken, !red).empty() &&
          !may_threaten(taken, !red))
        return !may_threaten(board, red);
    }
    return false;
  }

  // A search that has reached its limit leaves the question open.
  [[noreturn]] void fail(const char* code, std::size_t node) const {
    if (has_given_up_) throw Unchecked{"too-many-lines", node};
    throw Rejected{code, node};
  }

 private:
  // Whether a side, were it to move, could force a mate or anything that might be a gain. A
  // general or a soldier may itself chase, so its quiet capture is no threat.
  bool may_threaten(const Board& board, bool red) {
    const auto succeeds = [&](const Board& each) {
      const std::optional<bool> found = searches_[red].succeeds(each);
      has_given_up_ |= !found;
      return found.value_or(true);
    };
    if (!succeeds(board)) return false;
    for (const Attack& attack : attacks(board, red)) {
      if (is_among(board[attack.move.from], "KP") && !gives_check(board, attack.move)) continue;
      const auto fails = [&](Move reply) {
        return succeeds(after(after(board, attack.move), reply));
      };
      if (std::all_of(attack.replies.begin(), attack.replies.end(), fails)) return true;
    }
    return false;
  }

  ForcingSearch searches_[2];
  bool has_given_up_ = false;
};

}  // namespace checker

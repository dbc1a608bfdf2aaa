// Chases under the WXF rules, as `solver/rules/chasing.py` defines them.
#pragma once

#include "board.h"

namespace checker {

// The three readings of when a piece is protected.
enum class Protection { kStrict, kPlain, kFairy };

// Any piece can but a general, or a soldier that has yet to cross the river.
inline bool can_be_chased(char letter, int point) {
  if (kind_of(letter) == 'P') return !is_home(point, is_red(letter));
  return letter != '.' && kind_of(letter) != 'K';
}

inline bool can_take(const Board& board, int from, int to) {
  return reaches(board, from, to) && !exposes(board, move_of(from, to));
}

inline bool is_protected(const Board& board, Move capture, Protection reading) {
  const Board taken = after(board, capture);
  // With the victim's colour changed, its friends' moves show which of them bear on its point.
  Board as_enemy = board;
  as_enemy[capture.to] = swapped(board[capture.to]);
  for (int point = 0; point < kPoints; ++point)
    if (belongs_to(taken[point], is_red(board[capture.to])) && can_take(taken, point, capture.to) &&
        (reading == Protection::kPlain || reaches(as_enemy, point, capture.to)))
      return true;
  return false;
}

// Whether a capture that the piece's way of moving allows would win something.
inline bool threatens(const Board& board, Move capture, Protection reading, bool even_if_illegal) {
  if (!even_if_illegal && exposes(board, capture)) return false;
  const char taker = kind_of(board[capture.from]), taken = kind_of(board[capture.to]);
  if (is_among(taker, "NC") && taken == 'R') return true;
  if (reading == Protection::kFairy && is_among(taker, "AB") && is_among(taken, "RCN")) return true;
  const bool offers_exchange = taker == taken && can_take(board, capture.to, capture.from);
  return !offers_exchange && !is_protected(board, capture, reading);
}

// The pieces that a legal move threatens anew, without check. Generals and soldiers chase freely.
inline Points chased(const Board& board, Move move, Protection reading) {
  const bool red = is_red(board[move.from]);
  const Board moved = after(board, move);
  Points victims;
  if (in_check(moved, !red)) return victims;
  // In check nearly every capture is illegal, which would make the old threats look new.
  const bool was_in_check = in_check(board, red);
  for (int chaser = 0; chaser < kPoints; ++chaser) {
    if (!belongs_to(moved[chaser], red) || is_among(moved[chaser], "KP")) continue;
    const int stood = chaser == move.to ? move.from : chaser;
    each_target(moved, chaser, [&](int victim) {
      if (can_be_chased(moved[victim], victim) &&
          threatens(moved, move_of(chaser, victim), reading, false) &&
          !(reaches(board, stood, victim) &&
            threatens(board, move_of(stood, victim), reading, was_in_check)))
        victims.set(victim);
    });
  }
  return victims;
}

// Without `fairy`, a move that chases only in Fairy-Stockfish's reading is idle.
inline bool is_idle(const Board& board, Move move, bool fairy) {
  return !gives_check(board, move) && chased(board, move, Protection::kStrict).none() &&
         chased(board, move, Protection::kPlain).none() &&
         (!fairy || chased(board, move, Protection::kFairy).none());
}

inline Points surely_chased(const Board& board, Move move) {
  return chased(board, move, Protection::kStrict) & chased(board, move, Protection::kPlain) &
         chased(board, move, Protection::kFairy);
}

}  // namespace checker

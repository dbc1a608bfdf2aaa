// Where a proof may end: in a table, against a harmless opponent, or one move short of an end.
//
// In this folder the attacker is the side whose claim is being proved, also where it only holds.
#pragma once

#include "board/movegen.h"
#include "endgame/probe.h"

namespace xq::cycles {

enum class Goal : int { kHold, kWin };
enum class Verdict { kOpen, kProved, kFailed };

// Hands `visit` each legal capture, and stops as the generators do.
template <Side Us, class Visit>
bool each_capture(const Board& b, Visit&& visit) {
  const Siege own = siege<Us>(b);
  const Bitboard prey = b.pieces(other(Us)) ^ bit(b.general(other(Us)));
  const auto if_safe = [&](Square from, Bitboard landings) {
    for (const Square to : landings)
      if (is_safe<Us>(b, own, from, to) && visit(move_of(from, to))) return true;
    return false;
  };
  return each_piece<Us>(b, kEverywhere, prey, if_safe) ||
         each_of_kind<Us, kGeneral>(b, kEverywhere, prey, if_safe);
}

struct Leaves {
  Goal goal;
  const endgame::Tables* tables = nullptr;
  // For writing a table's result out in full: the tables rule moves out, and end only mates.
  bool tables_only_guide = false;

  std::optional<endgame::Value> probe(const Board& b, Side to_move) const;
  Verdict verdict(const Board& b, Side to_move) const;
  // With the attacker to move: a checkmate, or a capture after which the verdict is kProved.
  Move finishing_move(Board& b) const;
};

}  // namespace xq::cycles

// What attacks a general, what would after a move, and which pieces stand in the way.
//
// Advisors and elephants never reach the enemy palace, so they appear only as obstacles. The
// enemy general counts as a chariot: the two never share a rank.
#pragma once

#include "board/board.h"

namespace xq {

// The pieces of `By` that would attack a general on `square` if the points between allowed it.
template <Side By>
XQ_INLINE Bitboard aiming(const Board& b, Square square) {
  const Bitboard sliders = b.pieces(By, kChariot) | b.pieces(By, kCannon) | b.pieces(By, kGeneral);
  return (geo.lines[square] & sliders) | (geo.horse[square][0] & b.pieces(By, kHorse)) |
         (geo.soldier_origins[By][square] & b.pieces(By, kSoldier));
}

XQ_INLINE bool gets_through(Kind kind, Bitboard between) {
  return kind == kCannon ? single(between) : !between;
}

XQ_INLINE bool any_hits(const Board& b, Bitboard aimers, Square square, Bitboard occupied) {
  for (const Square from : aimers)
    if (gets_through(kind_of(b.at(from)), geo.gate[square][from] & occupied)) return true;
  return false;
}

template <Side Us>
XQ_INLINE bool in_check(const Board& b) {
  return any_hits(b, aiming<other(Us)>(b, b.general(Us)), b.general(Us), b.occupied());
}

// Whether the general may step to `to`. No piece on `to` aims at its own point, so a capture
// needs no special care.
template <Side Us>
XQ_INLINE bool flight_is_safe(const Board& b, Square to) {
  return !any_hits(b, aiming<other(Us)>(b, to), to, b.occupied() ^ bit(b.general(Us)));
}

// The state of the lines and legs around a general, real or imagined.
struct Siege {
  Square general;
  Bitboard aimers;    // see `aiming`
  Bitboard checkers;  // the aimers that get through
  Bitboard shields;   // pieces of either side whose departure may let an aimer through
  Bitboard hollow;    // empty points on which a piece would become a cannon's only screen
};

template <Side By>
XQ_INLINE Siege siege_of(const Board& b, Square general, Bitboard occupied) {
  Siege s{general, aiming<By>(b, general), kEmpty, kEmpty, kEmpty};
  for (const Square from : s.aimers) {
    const Bitboard gate = geo.gate[general][from], between = gate & occupied;
    const bool cannon = b.at(from) == piece_of(By, kCannon);
    if (cannon && !between) {
      s.hollow |= gate;
      continue;
    }
    const Bitboard surplus = cannon ? between ^ bit(first(between)) : between;
    if (!surplus)
      s.checkers |= bit(from);
    else if (!several(surplus))
      s.shields |= between;
  }
  return s;
}

template <Side Us>
XQ_INLINE Siege siege(const Board& b) {
  return siege_of<other(Us)>(b, b.general(Us), b.occupied());
}

// Whether a move by another piece than the general leaves that general safe.
XQ_INLINE bool keeps_safe(const Board& b, const Siege& own, Square from, Square to) {
  return !any_hits(b, own.aimers & ~bit(to), own.general, (b.occupied() ^ bit(from)) | bit(to));
}

// The landings of the piece on `from` after which one of the other aimers gets through. This is
// `keeps_safe` for all its moves at once.
XQ_INLINE Bitboard exposing(const Board& b, const Siege& s, Square from) {
  const Bitboard others = b.occupied() ^ bit(from);
  Bitboard landings;
  for (const Square aimer : s.aimers & ~bit(from)) {
    const Bitboard gate = geo.gate[s.general][aimer], between = gate & others;
    const Kind kind = kind_of(b.at(aimer));
    if (gets_through(kind, between))
      landings |= ~(gate ^ between ^ bit(aimer));
    else if (!between)
      landings |= gate;  // it becomes a cannon's screen
  }
  return landings;
}

// Whether a move that the piece can make leaves its general safe.
template <Side Us>
XQ_INLINE bool is_safe(const Board& b, const Siege& own, Square from, Square to) {
  if (from == own.general) return flight_is_safe<Us>(b, to);
  // Out of check, an attack can only come of lifting a shield or of giving a cannon its screen.
  if (!own.checkers && !(own.shields & bit(from))) return !(own.hollow & bit(to));
  return keeps_safe(b, own, from, to);
}

// Whether a legal move attacks the general that `enemy` describes.
XQ_INLINE bool gives_check(const Board& b, const Siege& enemy, Square from, Square to) {
  const Bitboard occupied = (b.occupied() ^ bit(from)) | bit(to);
  const Piece mover = b.at(from);
  return ((geo.reach[mover][to] & bit(enemy.general)) &&
          gets_through(kind_of(mover), geo.gate[enemy.general][to] & occupied)) ||
         any_hits(b, enemy.aimers & ~bit(from), enemy.general, occupied);
}

}  // namespace xq

// Legal moves, checks and evasions.
//
// The generators hand each move to `visit`, and stop, returning true, as soon as it returns true.
#pragma once

#include "board/attacks.h"

namespace xq {

// Where a piece may go, without regard to check.
template <Side Us, Kind K>
XQ_INLINE Bitboard targets(const Board& b, Square from) {
  if constexpr (K == kCannon)
    return b.seen_from<&LineView::slide>(from) |
           (b.seen_from<&LineView::jump>(from) & b.pieces(other(Us)));
  Bitboard to = geo.reach[piece_of(Us, K)][from];
  if constexpr (K == kChariot) to = b.seen_from<&LineView::chariot>(from);
  if constexpr (K == kHorse) to = geo.horse[from][b.blocked_legs(from)];
  if constexpr (K == kElephant) to &= geo.elephant[from][b.blocked_corners(from)];
  return to & ~b.pieces(Us);
}

template <Side Us>
XQ_INLINE Bitboard targets(const Board& b, Square from) {
  switch (kind_of(b.at(from))) {
    case kChariot: return targets<Us, kChariot>(b, from);
    case kCannon: return targets<Us, kCannon>(b, from);
    case kHorse: return targets<Us, kHorse>(b, from);
    case kElephant: return targets<Us, kElephant>(b, from);
    default: return geo.reach[b.at(from)][from] & ~b.pieces(Us);
  }
}

// Whether a move remembered from another position is legal in this one.
template <Side Us>
XQ_INLINE bool is_legal(const Board& b, const Siege& own, Move move) {
  const Square from = origin(move), to = target(move);
  const Piece mover = b.at(from);
  if (!(b.pieces(Us) & bit(from)) || !(geo.reach[mover][from] & ~b.pieces(Us) & bit(to)))
    return false;
  const Bitboard between = geo.gate[to][from] & b.occupied();
  if (kind_of(mover) == kCannon && b.at(to) ? !single(between) : any(between)) return false;
  return is_safe<Us>(b, own, from, to);
}

template <Side Us, class Visit>
XQ_INLINE bool each_flight(const Board& b, Visit&& visit) {
  const Square from = b.general(Us);
  for (const Square to : targets<Us, kGeneral>(b, from))
    if (flight_is_safe<Us>(b, to) && visit(move_of(from, to))) return true;
  return false;
}

// Hands `visit` the origin and the targets of each piece of one kind among `movers`.
template <Side Us, Kind K, class Visit>
XQ_INLINE bool each_of_kind(const Board& b, Bitboard movers, Bitboard wanted, Visit&& visit) {
  for (const Square from : b.pieces(Us, K) & movers) {
    const Bitboard to = targets<Us, K>(b, from) & wanted;
    if (to && visit(from, to)) return true;
  }
  return false;
}

// The same for every piece but the general.
template <Side Us, class Visit>
XQ_INLINE bool each_piece(const Board& b, Bitboard movers, Bitboard wanted, Visit&& visit) {
  return each_of_kind<Us, kAdvisor>(b, movers, wanted, visit) ||
         each_of_kind<Us, kChariot>(b, movers, wanted, visit) ||
         each_of_kind<Us, kCannon>(b, movers, wanted, visit) ||
         each_of_kind<Us, kHorse>(b, movers, wanted, visit) ||
         each_of_kind<Us, kElephant>(b, movers, wanted, visit) ||
         each_of_kind<Us, kSoldier>(b, movers, wanted, visit);
}

// Short of moving the general, a check is met only by landing on the checker or in its way, or by
// moving a cannon's screen. Any one checker gives such a superset; each candidate is then tested.
struct Parries {
  Bitboard landings, screens;
};

template <Side Us>
XQ_INLINE Parries parries(const Board& b, const Siege& own) {
  const Square checker = first(own.checkers);
  const Bitboard gate = geo.gate[own.general][checker];
  return {gate | bit(checker), gate & b.pieces(Us)};
}

template <Side Us, class Visit>
XQ_INLINE bool each_parry(const Board& b, const Siege& own, Visit&& visit) {
  const Parries p = parries<Us>(b, own);
  const Square screen = p.screens ? first(p.screens) : -1;
  for (const Square from : b.pieces(Us) ^ bit(own.general)) {
    const Bitboard wanted = from == screen ? kEverywhere : p.landings;
    if (!(geo.reach[b.at(from)][from] & wanted)) continue;
    for (const Square to : targets<Us>(b, from) & wanted)
      if (keeps_safe(b, own, from, to) && visit(move_of(from, to))) return true;
  }
  return false;
}

// Out of check, the landings that would expose the general to one.
XQ_INLINE Bitboard barred(const Board& b, const Siege& own, Square from) {
  return has(own.shields, from) ? exposing(b, own, from) : own.hollow;
}

template <Side Us, class Visit>
XQ_INLINE bool each_legal(const Board& b, const Siege& own, Visit&& visit) {
  if (each_flight<Us>(b, visit)) return true;
  if (own.checkers) return each_parry<Us>(b, own, visit);
  return each_piece<Us>(b, kEverywhere, kEverywhere, [&](Square from, Bitboard landings) {
    for (const Square to : landings & ~barred(b, own, from))
      if (visit(move_of(from, to))) return true;
    return false;
  });
}

template <Side Us>
inline int legal_moves(const Board& b, const Siege& own, Move* out) {
  int size = 0;
  each_legal<Us>(b, own, [&](Move move) {
    out[size++] = move;
    return false;
  });
  return size;
}

template <Side Us>
inline int count_legal(const Board& b) {
  const Siege own = siege<Us>(b);
  int total = 0;
  const auto add_one = [&](Move) {
    ++total;
    return false;
  };
  each_flight<Us>(b, add_one);
  if (own.checkers) {
    each_parry<Us>(b, own, add_one);
    return total;
  }
  each_piece<Us>(b, kEverywhere, kEverywhere, [&](Square from, Bitboard landings) {
    total += count(landings & ~barred(b, own, from));
    return false;
  });
  return total;
}

template <Side Us>
inline bool has_legal_move(const Board& b) {
  const auto found = [](Move) { return true; };
  if (each_flight<Us>(b, found)) return true;
  const Siege own = siege<Us>(b);
  return own.checkers ? each_parry<Us>(b, own, found) : count_legal<Us>(b) > 0;
}

}  // namespace xq

// The direct generator of checking moves.
#pragma once

#include "board/movegen.h"

namespace xq {

// Which moves can attack a general that is not attacked now. A check is direct (the mover lands
// on one of its kind's checking points), or uncovered (a shield leaves), or comes of a new screen
// (any piece lands in a hollow).
struct CheckMap {
  Bitboard chariot, cannon, horse, soldier;  // landings that check, by the mover's kind
  Bitboard anyone;                           // landings that check whoever moves
  // Movers for which those sets do not hold, so that each of their moves needs a test: shields,
  // and cannons with no screen, which would be counted as their own.
  Bitboard doubtful;
};

template <Side Us>
XQ_INLINE CheckMap check_map(const Board& b, const Siege& enemy) {
  const Square g = enemy.general;
  const Bitboard open = b.seen_from<&LineView::chariot>(g);
  return {open,
          b.seen_from<&LineView::behind>(g),
          geo.horse_origins[g][b.blocked_corners(g)],
          geo.soldier_origins[Us][g],
          enemy.hollow,
          (enemy.shields & b.pieces(Us)) | (open & b.pieces(Us, kCannon))};
}

// Tells which of many legal moves give check. The board must be as it was when this was made.
template <Side Us>
class CheckTest {
 public:
  XQ_INLINE explicit CheckTest(const Board& b) : b_(b), enemy_(siege<other(Us)>(b)) {
    const CheckMap map = check_map<Us>(b, enemy_);
    doubtful_ = map.doubtful;
    landings_[kGeneral] = landings_[kAdvisor] = landings_[kElephant] = map.anyone;
    landings_[kHorse] = map.anyone | map.horse;
    landings_[kChariot] = map.anyone | map.chariot;
    landings_[kCannon] = map.anyone | map.cannon;
    landings_[kSoldier] = map.anyone | map.soldier;
  }

  XQ_INLINE bool operator()(Move move) const {
    const Square from = origin(move), to = target(move);
    if (has(doubtful_, from)) return is_check_after_all(from, to);
    return has(landings_[kind_of(b_.at(from))], to);
  }

 private:
  XQ_NOINLINE bool is_check_after_all(Square from, Square to) const {
    return gives_check(b_, enemy_, from, to);
  }

  const Board& b_;
  const Siege enemy_;
  Bitboard doubtful_, landings_[8];
};

// Hands `visit` the origin and targets of every move that is sure to check.
template <Side Us, class Visit>
XQ_INLINE bool each_sure_check(const Board& b, const CheckMap& map, Bitboard within,
                               Visit&& visit) {
  const Bitboard movers = ~map.doubtful, anyone = map.anyone & within;
  const auto with = [&](Bitboard direct) { return (direct & within) | anyone; };
  if (each_of_kind<Us, kChariot>(b, movers, with(map.chariot), visit) ||
      each_of_kind<Us, kHorse>(b, movers, with(map.horse), visit) ||
      each_of_kind<Us, kCannon>(b, movers, with(map.cannon), visit) ||
      each_of_kind<Us, kSoldier>(b, movers, with(map.soldier), visit))
    return true;
  return anyone && (each_of_kind<Us, kAdvisor>(b, movers, anyone, visit) ||
                    each_of_kind<Us, kElephant>(b, movers, anyone, visit) ||
                    each_of_kind<Us, kGeneral>(b, movers, anyone, visit));
}

// The landings on which any piece gives check, even a doubtful one.
template <Side Us>
XQ_INLINE Bitboard checks_by(const Board& b, const Siege& enemy, const CheckMap& map, Square from) {
  const Bitboard landings = targets<Us>(b, from);
  Bitboard checks = exposing(b, enemy, from);
  switch (kind_of(b.at(from))) {
    case kChariot: return landings & (checks | map.chariot);
    case kHorse: return landings & (checks | map.horse);
    case kSoldier: return landings & (checks | map.soldier);
    case kCannon: break;
    default: return landings & checks;
  }
  if (!has(map.chariot, from)) return landings & (checks | map.cannon);
  // The map counts this cannon as a screen. It gets a real one only by leaping it, to take a piece.
  for (const Square to : landings& b.occupied() & geo.lines[enemy.general])
    if (gives_check(b, enemy, from, to)) checks |= bit(to);
  return landings & checks;
}

// Every legal move that gives check, once each.
template <Side Us, class Visit>
XQ_INLINE bool each_check(const Board& b, const Siege& own, const Siege& enemy, Visit&& visit) {
  CheckMap map = check_map<Us>(b, enemy);
  Bitboard within = kEverywhere;
  if (own.checkers) {
    const Parries p = parries<Us>(b, own);
    within = p.landings;
    map.doubtful |= p.screens;
    if (map.anyone) map.doubtful |= bit(own.general);
  }
  const auto if_safe = [&](Square from, Bitboard landings) {
    for (const Square to : landings)
      if (is_safe<Us>(b, own, from, to) && visit(move_of(from, to))) return true;
    return false;
  };
  if (each_sure_check<Us>(b, map, within, if_safe)) return true;
  for (const Square from : map.doubtful)
    if (if_safe(from, checks_by<Us>(b, enemy, map, from))) return true;
  return false;
}

template <Side Us>
inline int checking_moves(const Board& b, const Siege& own, const Siege& enemy, Move* out) {
  int size = 0;
  each_check<Us>(b, own, enemy, [&](Move move) {
    out[size++] = move;
    return false;
  });
  return size;
}

template <Side Us>
inline int checking_moves(const Board& b, Move* out) {
  return checking_moves<Us>(b, siege<Us>(b), siege<other(Us)>(b), out);
}

// The attacker's legal moves that `mode` allows.
template <class Visit>
XQ_INLINE bool each_attack(const Board& b, Mode mode, Visit&& visit) {
  const Siege own = siege<kAttacker>(b);
  if (mode == kAnyMove) return each_legal<kAttacker>(b, own, visit);
  return each_check<kAttacker>(b, own, siege<kDefender>(b), visit);
}

}  // namespace xq

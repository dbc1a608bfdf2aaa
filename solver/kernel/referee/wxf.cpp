#include "referee/wxf.h"

#include "board/movegen.h"
#include "referee/threat_search.h"

namespace xq::wxf {
namespace {

// A set of readings of protection.
using Readings = unsigned;
constexpr Readings kStrict = 1, kPlain = 2, kFairy = 4, kAllReadings = kStrict | kPlain | kFairy;

// Whether the piece on `from` could take an enemy on `to`, without regard to check.
bool bears_on(const Board& b, Square from, Square to) {
  const Piece piece = b.at(from);
  return (geo.reach[piece][from] & bit(to)) &&
         is_unblocked(kind_of(piece), geo.between[to][from] & b.occupied());
}

template <Side Us>
bool leaves_general_safe(Board& b, Square from, Square to) {
  const ScopedMove<Us> played(b, move_of(from, to));
  return !in_check<Us>(b);
}

template <Side Us>
bool can_take(Board& b, Square from, Square to) {
  return bears_on(b, from, to) && leaves_general_safe<Us>(b, from, to);
}

// The enemy pieces that could legally take back, were `chaser` to take `victim`.
template <Side Us>
Bitboard protectors(Board& b, Square chaser, Square victim) {
  const ScopedMove<Us> played(b, move_of(chaser, victim));
  Bitboard found;
  for (const Square from : b.pieces(other(Us)))
    if (can_take<other(Us)>(b, from, victim)) found |= bit(from);
  return found;
}

// The readings under which a capture, legal or not, would win something.
template <Side Us>
Readings gain(Board& b, Square chaser, Square victim) {
  const Kind taker = kind_of(b.at(chaser)), taken = kind_of(b.at(victim));
  if ((taker == kHorse || taker == kCannon) && taken == kChariot) return kAllReadings;
  if (taker == taken && can_take<other(Us)>(b, victim, chaser)) return 0;
  const Bitboard helpers = protectors<Us>(b, chaser, victim);
  if (!helpers) return kAllReadings;
  const bool is_guard = taker == kAdvisor || taker == kElephant;
  const bool is_greater = taken == kHorse || taken == kChariot || taken == kCannon;
  for (const Square helper : helpers)
    if (bears_on(b, helper, victim)) return is_guard && is_greater ? kFairy : 0;
  return kStrict | kFairy;
}

// The same capture's threat before the move. In check nearly every capture is illegal, which would
// make the old threats look new, so legality is then left out.
template <Side Us>
Readings earlier_gain(Board& before, Square chaser, Square victim) {
  if (!bears_on(before, chaser, victim)) return 0;
  if (!in_check<Us>(before) && !leaves_general_safe<Us>(before, chaser, victim)) return 0;
  return gain<Us>(before, chaser, victim);
}

// By reading, the pieces that a move chases.
struct Chased {
  bool is_check = false;
  Bitboard strict, plain, fairy;
};

template <Side Us>
Chased chased(Board& before, Move move) {
  Board after = before;
  after.make<Us>(move);
  Chased found;
  found.is_check = in_check<other(Us)>(after);
  if (found.is_check) return found;
  const Bitboard chasers =
      after.pieces(Us) & ~after.pieces(Us, kGeneral) & ~after.pieces(Us, kSoldier);
  const Bitboard victims = chaseable_pieces(after, other(Us));
  for (const Square chaser : chasers) {
    const Square stood = chaser == target(move) ? origin(move) : chaser;
    for (const Square victim : targets<Us>(after, chaser) & victims) {
      if (!leaves_general_safe<Us>(after, chaser, victim)) continue;
      Readings news = gain<Us>(after, chaser, victim);
      if (news) news &= ~earlier_gain<Us>(before, stood, victim);
      if (news & kStrict) found.strict |= bit(victim);
      if (news & kPlain) found.plain |= bit(victim);
      if (news & kFairy) found.fairy |= bit(victim);
    }
  }
  return found;
}

Chased chased(Board& board, Move move) {
  if (has(board.pieces(kAttacker), origin(move))) return chased<kAttacker>(board, move);
  return chased<kDefender>(board, move);
}

}  // namespace

bool is_idle(Board& board, Move move) {
  const Chased found = chased(board, move);
  return !found.is_check && !(found.strict | found.plain | found.fairy);
}

Bitboard surely_chased(Board& board, Move move) {
  const Chased found = chased(board, move);
  return found.strict & found.plain & found.fairy;
}

}  // namespace xq::wxf

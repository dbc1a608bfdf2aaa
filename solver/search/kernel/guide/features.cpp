#include "guide/features.h"

#include <algorithm>

#include "board/checks.h"

namespace xq {
namespace {

using namespace feature;

// Adds facts about one side.
struct Notes {
  Features& out;
  int base;

  XQ_INLINE void add(int fact) const { out.add(base + fact); }
};

// The points on which a side could capture, by the class of the piece that would.
struct Cover {
  Bitboard light = 0;   // soldiers, advisors and elephants
  Bitboard middle = 0;  // those, horses and cannons
  Bitboard all = 0;
};

template <Side Us>
XQ_INLINE Cover cover_and_mobility(const Board& b, Notes notes) {
  const auto note_moves = [&](Kind kind, Bitboard moves) {
    notes.add(kMobility + (kind - kHorse) * 12 + std::min(count(moves & ~b.pieces(Us)), 11));
  };
  Cover cover;
  for (Bitboard rest = b.pieces(Us, kSoldier) | b.pieces(Us, kAdvisor); rest;) {
    const Square from = pop(rest);
    cover.light |= geo.reach[b.at(from)][from];
  }
  for (Bitboard rest = b.pieces(Us, kElephant); rest;) {
    const Square from = pop(rest);
    cover.light |= geo.elephant[from][b.blocked_corners(from)] & geo.half[Us];
  }
  cover.middle = cover.light;
  for (Bitboard rest = b.pieces(Us, kHorse); rest;) {
    const Square from = pop(rest);
    const Bitboard moves = geo.horse[from][b.blocked_legs(from)];
    cover.middle |= moves;
    note_moves(kHorse, moves);
  }
  for (Bitboard rest = b.pieces(Us, kCannon); rest;)
    cover.middle |= b.seen_from<&LineView::behind>(pop(rest));
  cover.all = cover.middle | geo.reach[piece_of(Us, kGeneral)][b.general(Us)];
  for (Bitboard rest = b.pieces(Us, kChariot); rest;) {
    const Bitboard moves = b.seen_from<&LineView::chariot>(pop(rest));
    cover.all |= moves;
    note_moves(kChariot, moves);
  }
  return cover;
}

template <Side Us>
XQ_INLINE void note_dangers(const Board& b, const Cover& own, const Cover& enemy, Notes notes) {
  for (Bitboard rest = (b.pieces(Us) ^ bit(b.general(Us))) & enemy.all; rest;) {
    const Square square = pop(rest);
    const int least = enemy.light & bit(square) ? 0 : enemy.middle & bit(square) ? 1 : 2;
    const int defended = (own.all & bit(square)) != 0;
    notes.add(kAttacked + (kind_of(b.at(square)) * 3 + least) * 2 + defended);
  }
  const int top = Us == kDefender ? 0 : 7;
  for (int row = 0; row < 3; ++row) {
    const int covered = int(enemy.all >> ((top + row) * kCols + 3)) & 7;
    if (covered) notes.add(kPalace + row * 8 + covered);
  }
}

template <Side Us>
XQ_INLINE void note_general(const Board& b, const Siege& own, Notes notes) {
  int steps = 0;
  each_flight<Us>(b, [&](Move move) {
    const int way = target(move) - own.general;
    steps |= way == -kCols ? 1 : way == kCols ? 2 : way == -1 ? 4 : 8;
    return false;
  });
  notes.add(kFlights + steps);
  for (Bitboard rest = own.aimers; rest;) {
    const Square from = pop(rest);
    const int between = std::min(count(geo.gate[own.general][from] & b.occupied()), 3);
    const int along_file = geo.col[from] == geo.col[own.general];
    notes.add(kAimer + (kind_of(b.at(from)) * 2 + along_file) * 4 + between);
  }
  for (Bitboard rest = own.shields; rest;) notes.add(kShield + b.at(pop(rest)));
}

// Returns whether there is any.
template <Side Us>
XQ_INLINE bool note_evasions(const Board& b, const Siege& own, Notes notes) {
  int evasions = 0;
  each_legal<Us>(b, own, [&](Move move) {
    ++evasions;
    if (const Piece victim = b.at(target(move)))
      notes.add(kEvasion + kind_of(victim) * 2 + (origin(move) == own.general));
    return false;
  });
  notes.add(kEvasions + std::min(evasions, 7));
  return evasions > 0;
}

// Notes each check with the number of its evasions, up to three. Returns whether one mates.
template <Side Us>
XQ_INLINE bool note_checks(Board& b, const Siege& own, const Siege& enemy, Bitboard covered,
                           Notes notes) {
  constexpr Side Them = other(Us);
  Move checks[kMaxMoves];
  const int size = checking_moves<Us>(b, own, enemy, checks);
  notes.add(kChecks + std::min(size, 7));
  for (int i = 0; i < size; ++i) {
    const Square to = target(checks[i]);
    const int mover = std::max(kind_of(b.at(origin(checks[i]))) - kElephant, 0);
    const int sort = (mover * 2 + (b.at(to) != 0)) * 2 + ((covered & bit(to)) != 0);
    const Played<Us> played(b, checks[i]);
    int evasions = 0;
    each_legal<Them>(b, siege<Them>(b), [&](Move) { return ++evasions == 3; });
    notes.add(kCheck + sort * 4 + evasions);
    if (!evasions) return true;
  }
  return false;
}

}  // namespace

void add_pieces(const Board& b, Features& out) {
  int seen[16] = {};
  for (Bitboard rest = b.occupied(); rest;) {
    const Square square = pop(rest);
    const Piece piece = b.at(square);
    add_piece(b, piece, square, out);
    add_count(piece, ++seen[piece], out);
  }
}

template <Side ToMove>
Sighting add_tactics(Board& b, Features& out) {
  constexpr Side Waiting = other(ToMove);
  const Notes mover{out, kTactics + (2 * ToMove + ToMove) * kPerSide};
  const Notes waiting{out, kTactics + (2 * ToMove + Waiting) * kPerSide};
  const Siege own = siege<ToMove>(b), enemy = siege<Waiting>(b);
  if (own.checkers && !note_evasions<ToMove>(b, own, mover)) return Sighting::kMoverHasLost;

  const Cover own_cover = cover_and_mobility<ToMove>(b, mover);
  const Cover enemy_cover = cover_and_mobility<Waiting>(b, waiting);
  if (note_checks<ToMove>(b, own, enemy, enemy_cover.all, mover)) return Sighting::kMoverMates;
  // The threats. A side that is in check cannot be thought of as passing.
  if (!own.checkers) note_checks<Waiting>(b, enemy, own, own_cover.all, waiting);
  note_dangers<ToMove>(b, own_cover, enemy_cover, mover);
  note_dangers<Waiting>(b, enemy_cover, own_cover, waiting);
  note_general<ToMove>(b, own, mover);
  note_general<Waiting>(b, enemy, waiting);
  return Sighting::kNothing;
}

template Sighting add_tactics<kAttacker>(Board&, Features&);
template Sighting add_tactics<kDefender>(Board&, Features&);

}  // namespace xq

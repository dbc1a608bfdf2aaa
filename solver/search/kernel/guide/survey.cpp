#include "guide/survey.h"

#include <algorithm>

namespace xq {
namespace {

template <Side Us>
XQ_INLINE void survey_pieces(const Board& b, Forces& forces) {
  Cover cover;
  forces.mobile_pieces = 0;
  const auto note_moves = [&](Kind kind, Bitboard moves) {
    if (forces.mobile_pieces < Forces::kMostMobile)
      forces.mobility[forces.mobile_pieces++] = {kind, count(moves & ~b.pieces(Us))};
  };
  for (const Square from : b.pieces(Us, kSoldier) | b.pieces(Us, kAdvisor))
    cover.add(geo.reach[b.at(from)][from]);
  for (const Square from : b.pieces(Us, kElephant))
    cover.add(geo.elephant[from][b.blocked_corners(from)] & geo.half[Us]);
  cover.light = cover.all;
  for (const Square from : b.pieces(Us, kHorse)) {
    const Bitboard moves = geo.horse[from][b.blocked_legs(from)];
    cover.add(moves);
    note_moves(kHorse, moves);
  }
  for (const Square from : b.pieces(Us, kCannon)) {
    cover.add(b.seen_from<&LineView::behind>(from));
    note_moves(kCannon, b.seen_from<&LineView::slide>(from));
  }
  cover.middle = cover.all;
  cover.add(geo.reach[piece_of(Us, kGeneral)][b.general(Us)]);
  for (const Square from : b.pieces(Us, kChariot)) {
    const Bitboard moves = b.seen_from<&LineView::chariot>(from);
    cover.add(moves);
    note_moves(kChariot, moves);
  }
  forces.cover = cover;
}

template <Side Us>
XQ_INLINE void survey_evasions(const Board& b, Survey& survey) {
  const Siege& own = survey.of[Us].siege;
  each_legal<Us>(b, own, [&](Move move) {
    ++survey.evasions;
    survey.evading_takes |= 1u << (kind_of(b.at(target(move))) * 2 + (origin(move) == own.general));
    return false;
  });
}

// Returns whether one of them mates.
template <Side Us>
XQ_INLINE bool survey_checks(Board& b, Survey& survey) {
  constexpr Side Them = other(Us);
  Forces& forces = survey.of[Us];
  Move moves[kMaxMoves];
  const int size = checking_moves<Us>(b, forces.siege, survey.of[Them].siege, moves);
  for (int i = 0; i < std::min(size, Forces::kMostChecks); ++i) {
    const Played<Us> played(b, moves[i]);
    int evasions = 0;
    const auto is_enough = [&](Move) { return ++evasions == Check::kManyEvasions; };
    each_legal<Them>(b, siege<Them>(b), is_enough);
    forces.check[forces.checks++] = {moves[i], evasions};
    if (!evasions) return true;
  }
  return false;
}

}  // namespace

template <Side ToMove>
Sighting take_survey(Board& b, Survey& survey) {
  constexpr Side Waiting = other(ToMove);
  Forces &mover = survey.of[ToMove], &waiting = survey.of[Waiting];
  mover.siege = siege<ToMove>(b);
  waiting.siege = siege<Waiting>(b);
  mover.checks = waiting.checks = survey.evasions = survey.evading_takes = 0;
  if (mover.siege.checkers) {
    survey_evasions<ToMove>(b, survey);
    if (!survey.evasions) return Sighting::kMoverHasLost;
  }
  if (survey_checks<ToMove>(b, survey)) return Sighting::kMoverMates;
  // The threats. A side that is in check cannot be thought of as passing.
  if (!mover.siege.checkers) survey_checks<Waiting>(b, survey);
  survey_pieces<ToMove>(b, mover);
  survey_pieces<Waiting>(b, waiting);
  return Sighting::kNothing;
}

template Sighting take_survey<kAttacker>(Board&, Survey&);
template Sighting take_survey<kDefender>(Board&, Survey&);

}  // namespace xq

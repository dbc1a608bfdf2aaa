#include "dfpn/estimates.h"

#include "dfpn/replay.h"
#include "mate/check_search.h"
#include "mate/last_move.h"

namespace xq {
namespace {

// The longest threat that is looked for, and the nodes for replaying it against one defence.
constexpr int kThreatMoves = 5;
constexpr int kThreatReplayNodes = 200;
// Asking the network takes about as long as this many more nodes.
constexpr int kNodesPerGuess = 2;

// In sixteenths, the powers of the guessed cost that make the numbers. A proof number is only its
// square root: the guesses are rough, and a search that trusts them fully follows their errors.
constexpr int kPnPower = 8;
constexpr int kDnPower = 5;
constexpr int kDnDoublings = 20;

// Two to the power of `logarithm` / kCostUnit, nearly.
Number power(int logarithm) {
  logarithm = std::clamp(logarithm, 0, 32 * kCostUnit);
  return Number(kCostUnit + logarithm % kCostUnit) << (logarithm / kCostUnit) >> 4;
}

// The harder a mate is to prove, the sooner it may be disproved.
Numbers from_cost(int cost) {
  return Numbers::open(power(cost * kPnPower / 16),
                       power(kDnDoublings * kCostUnit - cost * kDnPower / 16));
}

}  // namespace

template <Side Us>
Estimator<Us>::Estimator(Context& c, Key key, int left, Mode mode)
    : c_(c), left_(left), mode_(mode), guided_(mode == kAnyMove && left > 1) {
  if (!guided_) return;
  appraiser_.start(c.board);
  if (Us == kDefender && kThreatMoves && !in_check<kDefender>(c.board)) {
    const Key pass = key ^ geo.turn;
    if (attack_by_checks(c, pass, std::min(left, kThreatMoves)).hi <= left) threat_ = pass;
  }
}

template <Side Us>
Numbers Estimator<Us>::after(Move move, Key child) {
  c_.meter.count();
  const Piece victim = c_.board.at(target(move));
  const Played<Us> played(c_.board, move);
  if (!guided_) return by_counting();
  return Us == kAttacker ? before_defence(move, victim) : before_attack(move, victim, child);
}

// By checks alone, or with one move left, the number of choices is guess enough.
template <Side Us>
Numbers Estimator<Us>::by_counting() {
  Board& b = c_.board;
  if (Us == kAttacker) {
    const int replies = count_legal<kDefender>(b);
    if (!replies) return Numbers::won(1);
    return left_ == 1 ? Numbers::lost(1) : Numbers::open(4 * Number(replies), 20);
  }
  int checks;
  if (checkmating_move(b, checks) || (mode_ == kAnyMove && stalemating_move(b)))
    return Numbers::won(1);
  if (mode_ == kChecksOnly && !checks) return Numbers::lost(kNever);
  return left_ == 1 ? Numbers::lost(1) : Numbers::open(4, 4 * Number(checks));
}

template <Side Us>
Numbers Estimator<Us>::before_attack(Move move, Piece victim, Key child) {
  Bounds known = c_.look_up(child, kAnyMove);
  if (known.lo == kNever) return Numbers::lost(kNever);
  if (known.hi > left_ && threat_) known = replay(c_, child, *threat_, left_, kThreatReplayNodes);
  if (known.hi <= left_) return Numbers::won(known.hi);

  c_.meter.count(kNodesPerGuess);
  const Appraisal seen = appraiser_.after<Us>(c_.board, move, victim);
  if (seen.sighting == Sighting::kMoverMates) return Numbers::won(1);
  if (seen.sighting == Sighting::kMoverHasLost) return Numbers::lost(kNever);
  return from_cost(seen.cost);
}

template <Side Us>
Numbers Estimator<Us>::before_defence(Move move, Piece victim) {
  if (!has_legal_move<kDefender>(c_.board)) return Numbers::won(1);
  if (const auto exact = c_.exact(kDefender)) {
    if (exact->hi <= left_) return Numbers::won(exact->hi);
    if (exact->lo == kNever) return Numbers::lost(kNever);
  }

  c_.meter.count(kNodesPerGuess);
  const Appraisal seen = appraiser_.after<Us>(c_.board, move, victim);
  if (seen.sighting == Sighting::kMoverMates) return Numbers::lost(kNever);
  return from_cost(seen.cost);
}

template class Estimator<kAttacker>;
template class Estimator<kDefender>;

}  // namespace xq

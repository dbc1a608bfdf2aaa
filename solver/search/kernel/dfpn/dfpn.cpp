#include "dfpn/dfpn.h"

#include "dfpn/estimates.h"
#include "dfpn/replay.h"
#include "mate/exhaustive.h"

namespace xq {
namespace {

// Before the attacker's moves are listed, checks alone are searched to this length.
constexpr int kQuickChecks = 5;
// At least this many defences get numbers of their own.
constexpr Number kFewestDefences = 3;
// A sibling's proof is replayed for this many nodes, and so many more for each unit of proof
// number.
constexpr int kReplayNodes = 100;
constexpr int kReplayNodesPerPn = 8;

// In sixteenths: how far the best child may overtake the second before the search turns to that one
// (the 1 + epsilon of Pawlewicz and Lew).
constexpr int kAttackEpsilon = 5;
constexpr int kDefenceEpsilon = 11;

}  // namespace

Bounds Dfpn::search(Key key, int moves_left, Mode mode, const std::vector<Move>& among) {
  mode_ = mode;
  unbounded_ = moves_left == kMaxMate;
  trail_.clear();
  first_moves_ = nullptr;
  if (!among.empty()) return search_among(key, moves_left, among);
  const Numbers n = attack(key, moves_left, {kInfinite, kInfinite}, {});
  if (!n.dn && n.length == kNever) c_.record(key, mode, Bounds::no_mate(kNever), 0);
  return c_.recall(key, mode);
}

// The start is not put on the trail: a line that comes back to it may then play any move.
Bounds Dfpn::search_among(Key key, int left, const std::vector<Move>& among) {
  const std::uint64_t started = c_.meter.nodes();
  first_moves_ = &among;
  Move move = kNoMove;
  const Numbers n = descend<kAttacker>(key, left, {kInfinite, kInfinite}, started, move);
  if (n.pn) return Bounds::no_mate(n.length == kNever ? kNever : 0);
  c_.record(key, mode_, Bounds::mate(n.length, move), started);
  return Bounds::mate(n.length, move);
}

Numbers Dfpn::attack(Key key, int left, Thresholds limit, const Models& models) {
  const std::uint64_t started = c_.meter.nodes();
  Bounds known = c_.look_up(key, mode_);
  // To stop at a finite bound would forfeit the proof that there is no mate at all.
  if (unbounded_ && known.lo < kNever) known.lo = 0;
  if (mode_ == kAnyMove && !known.settles(left)) known.hi = quick_mate(key, left, models);

  Numbers n = known.hi <= left ? Numbers::won(known.hi) : Numbers::lost(known.lo);
  if (!known.settles(left)) {
    const Trail::Mark mark = trail_.enter(key);
    Move move = kNoMove;
    n = trail_.leave(mark, descend<kAttacker>(key, left, limit, started, move), table_, mode_);
    if (!n.pn) c_.record(key, mode_, Bounds::mate(n.length, move), started);
  } else if (observer) {
    observer->left({c_.board, kAttacker, key, c_.meter.nodes() - started, {n}, nullptr});
  }
  keep(key, left, n, started);
  return n;
}

// With the defender to move, `left` counts the attacking move just played.
Numbers Dfpn::defend(Key key, int left, Thresholds limit) {
  const std::uint64_t started = c_.meter.nodes();
  Move defence;
  const Numbers n = descend<kDefender>(key, left, limit, started, defence);
  keep(key, left, n, started);
  return n;
}

// The length of a mate that needs no list of all the attacker's moves, or more than `left`.
int Dfpn::quick_mate(Key key, int left, const Models& models) {
  for (const Child* model : {models.latest, models.longest}) {
    if (!model || !kReplayNodes) continue;
    const Bounds found = replay(c_, key, model->key, left, models.nodes);
    if (found.hi <= left) return found.hi;
  }
  return attack_by_checks(c_, key, std::min(left, kQuickChecks)).hi;
}

// `latest` is the last of the `won` defences that this visit has beaten. The longest mate is the
// likeliest to serve against a defence that is left. Neither is tried twice.
Dfpn::Models Dfpn::models_for(const Child& child, const Children& children, const Child* latest,
                              int won) {
  Models models;
  models.nodes = kReplayNodes + kReplayNodesPerPn * child.numbers.pn;
  if (child.siblings_won < won) models.latest = latest;
  if (child.siblings_won >= 0) return models;
  int longest = 1;
  for (const Child& sibling : children) {
    if (sibling.numbers.pn || &sibling == latest || sibling.numbers.length <= longest) continue;
    longest = sibling.numbers.length;
    models.longest = &sibling;
  }
  return models;
}

template <Side Us>
Numbers Dfpn::descend(Key key, int left, Thresholds limit, std::uint64_t started, Move& best_move) {
  const Context::Ply ply(c_);
  c_.meter.count();
  const int next_left = Us == kAttacker ? left : left - 1;
  Children children(children_);
  list_children<Us>(key, children);
  number_children<Us>(key, next_left, children, limit.opposing);
  const Child* latest_won = nullptr;
  for (std::int16_t won = 0;;) {
    Tally t = tally<Us>(children, mode_);
    const Numbers& n = t.numbers;
    if (n.decided() || n.of(Us) >= limit.own || n.of(other(Us)) >= limit.opposing ||
        (observer && observer->has_seen_enough())) {
      if (observer) observer->left({c_.board, Us, key, c_.meter.nodes() - started, t, &children});
      if (t.best) best_move = t.best->move;
      return n;
    }

    if (c_.claims) avoid_claims<Us>(t, children, *c_.claims, limit.own);
    Child& best = *t.best;
    const Number siblings = n.of(other(Us)) - best.numbers.of(other(Us));
    const Number epsilon = Us == kAttacker ? kAttackEpsilon : kDefenceEpsilon;
    const Thresholds next{limit.opposing == kInfinite ? kInfinite : limit.opposing - siblings,
                          std::min(limit.own, t.second + t.second * epsilon / 16 + 1)};
    {
      const Claims::Scope claim(c_.claims, best.key);
      const Played<Us> played(c_.board, best.move);
      if constexpr (Us == kAttacker) {
        best.numbers = defend(best.key, next_left, next);
      } else {
        const Models models =
            mode_ == kAnyMove ? models_for(best, children, latest_won, won) : Models{};
        best.siblings_won = won;
        best.numbers = attack(best.key, next_left, next, models);
        if (!best.numbers.pn) {
          latest_won = &best;
          ++won;
        }
      }
    }
    if (c_.claims) refresh(children, next_left);
  }
}

template <Side Us>
XQ_NOINLINE void Dfpn::list_children(Key key, Children& children) {
  const Board& b = c_.board;
  const auto add = [&](Move move) {
    const Key next = b.key_after(key, move);
    table_.prefetch(next, mode_);
    if (Us == kDefender && mode_ == kAnyMove) c_.prefetch(next);
    children.push({next, Numbers::open(1, 1), move, -1});
    return false;
  };
  if constexpr (Us == kDefender) {
    each_legal<Us>(b, siege<Us>(b), add);
  } else if (first_moves_) {
    for (const Move move : first_moves(b, mode_, *first_moves_)) add(move);
    first_moves_ = nullptr;
  } else {
    each_attack(b, mode_, add);
  }
}

// Most attacks are dropped after one look, since their first few defences already take the proof
// number to its threshold, `enough`. The other defences then get a stand-in, which is not stored
// and is never searched: the node returns at once.
//
// Not inlined, so that the estimator is off the stack before the search goes deeper.
template <Side Us>
XQ_NOINLINE void Dfpn::number_children(Key key, int left, const Children& children, Number enough) {
  const bool may_stop = Us == kDefender && mode_ == kAnyMove && enough < kInfinite;
  if (may_stop) {
    int captures = 0;
    for (Child& child : children)
      if (c_.board.at(target(child.move))) std::swap(child, children[captures++]);
  }
  Number sum = 0, counted = 0;
  std::optional<Estimator<Us>> estimator;
  for (Child& child : children) {
    std::optional<Numbers> known;
    if (Us == kDefender) known = trail_.repetition(child.key, left);
    if (!known) known = table_.find(child.key, mode_);
    if (known && known->hold_with(left)) {
      child.numbers = *known;
    } else if (may_stop && counted >= kFewestDefences && sum >= enough) {
      child.numbers = Numbers::open(sum / counted / 2 + 1, kInfinite - 1);
      continue;
    } else {
      if (!estimator) estimator.emplace(c_, key, left, mode_);
      child.numbers = estimator->after(child.move, child.key);
      if (observer && !child.numbers.decided()) observer->vary(child.numbers);
      table_.put(child.key, mode_, child.numbers, 0);
    }
    if (child.numbers.dn) {
      sum += child.numbers.pn;
      ++counted;
    }
    // This child decides the node, whatever the others are.
    if (!child.numbers.of(Us) && !child.numbers.conditional) return std::swap(children[0], child);
  }
}

// Takes up what other threads have learnt.
void Dfpn::refresh(const Children& children, int left) {
  for (Child& child : children) {
    if (child.numbers.decided()) continue;
    const auto known = table_.find(child.key, mode_);
    if (known && known->hold_with(left)) child.numbers = *known;
  }
}

void Dfpn::keep(Key key, int left, Numbers n, std::uint64_t started) {
  if (c_.claims && !n.decided()) {
    // Another thread may have decided it meanwhile.
    const auto known = table_.find(key, mode_);
    if (known && known->decided() && known->hold_with(left)) return;
  }
  table_.put(key, mode_, n, c_.meter.nodes() - started);
}

}  // namespace xq

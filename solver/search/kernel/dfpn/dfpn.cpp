#include "dfpn/dfpn.h"

#include "mate/exhaustive.h"
#include "mate/last_move.h"

namespace xq {
namespace {

constexpr std::uint32_t kInfinite = Numbers::kInfinite;

// A new position is first searched by checks to this length, which disposes of idle defences.
constexpr int kQuickChecks = 6;

// In sixteenths, by side. How far the best child may overtake the second before the search turns
// to that one (the 1 + epsilon of Pawlewicz and Lew).
constexpr std::uint32_t kEpsilon[2] = {5, 11};

// In sixteenths, by mode and side: how much the children other than the largest add to a sum.
// Quiet moves transpose so freely that a full sum would count the same work many times over.
constexpr std::uint64_t kSiblingWeight[2][2] = {{1, 13}, {16, 16}};

}  // namespace

Bounds Dfpn::search(Key key, int moves_left, Mode mode, const std::vector<Move>& among) {
  mode_ = mode;
  unbounded_ = moves_left == kMaxMate;
  table_.set_mode(mode);
  trail_.cut_to(0);
  estimator_.start(c_.board);
  first_moves_ = nullptr;
  if (!among.empty()) return search_among(key, moves_left, among);
  const Numbers n = attack(key, moves_left, {kInfinite, kInfinite});
  if (!n.dn && n.length == kNever) c_.record(key, mode, Bounds::no_mate(kNever), 0);
  return c_.recall(key, mode);
}

// The start is not put on the trail: a line that comes back to it may then play any move.
Bounds Dfpn::search_among(Key key, int left, const std::vector<Move>& among) {
  const std::uint64_t started = c_.meter.nodes();
  first_moves_ = &among;
  Move move = kNoMove;
  const Numbers n = descend<kAttacker>(key, left, {kInfinite, kInfinite}, move);
  if (n.pn) return Bounds::no_mate(n.length == kNever ? kNever : 0);
  c_.record(key, mode_, Bounds::mate(n.length, move), started);
  return Bounds::mate(n.length, move);
}

Numbers Dfpn::attack(Key key, int left, Thresholds limit) {
  const std::uint64_t started = c_.meter.nodes();
  Bounds known = c_.look_up(key, mode_);
  // To stop at a finite bound would forfeit the proof that there is no mate at all.
  if (unbounded_ && known.lo < kNever) known.lo = 0;
  Numbers n = known.hi <= left ? Numbers::won(known.hi) : Numbers::lost(known.lo);
  if (!known.settles(left)) {
    const int outer_anchor = anchor_, mark = anchor_ = trail_.push(key, kNever);
    Move move = kNoMove;
    n = leave_path(mark, descend<kAttacker>(key, left, limit, move));
    anchor_ = std::min(anchor_, outer_anchor);
    if (!n.pn) c_.record(key, mode_, Bounds::mate(n.length, move), started);
  }
  if (!n.conditional) table_.put(key, n, c_.meter.nodes() - started);
  return n;
}

// Settles the failures that rest on the position at `mark`, as the search leaves it.
Numbers Dfpn::leave_path(int mark, Numbers n) {
  const bool closed = anchor_ >= mark;
  if (n.conditional && closed) {
    // Each of them can only lead to another of them. If none was cut short by the length, the
    // shortest mate among them would have to contain a shorter one, so there is none.
    for (int i = mark + 1; i < trail_.size(); ++i)
      if (trail_[i].live && trail_[i].length < kNever)
        n.length = std::min<std::int16_t>(n.length, kMaxMate);
    for (int i = mark + 1; i < trail_.size(); ++i)
      if (trail_[i].live)
        table_.put(trail_[i].key, Numbers::lost(std::min(trail_[i].length, n.length)), 1 << 4);
    n.conditional = false;
  }
  // With no room to wait, a failure is kept as a mere opinion, which a finite length makes it.
  const bool full = trail_.full();
  if (full && n.conditional) n = Numbers::lost(std::min<int>(n.length, kMaxMate));
  const bool last = mark + 1 == trail_.size();
  if (closed || full || (!n.conditional && (last || trail_[mark].needed))) {
    trail_.cut_to(mark);
    anchor_ = mark;
  } else {
    trail_[mark].live = n.conditional;
    trail_[mark].length = n.length;
  }
  return n;
}

// With the defender to move, `left` counts the attacking move just played.
template <Side Us>
Numbers Dfpn::descend(Key key, int left, Thresholds limit, Move& best_move) {
  c_.meter.count();
  const int next_left = Us == kAttacker ? left : left - 1;
  const Context::Ply ply(c_);
  Children children(children_);
  list_children<Us>(key, next_left, children);
  for (;;) {
    const auto [n, best, second] = tally<Us>(children);
    if (best) best_move = best->move;
    if (n.decided() || n.of(Us) >= limit.own || n.of(other(Us)) >= limit.opposing) return n;

    const std::uint32_t siblings = n.of(other(Us)) - best->numbers.of(other(Us));
    const Thresholds next{limit.opposing == kInfinite ? kInfinite : limit.opposing - siblings,
                          std::min(limit.own, second + second * kEpsilon[Us] / 16 + 1)};
    const Played<Us> played(c_.board, best->move);
    if constexpr (Us == kAttacker) {
      const std::uint64_t started = c_.meter.nodes();
      Move defence;
      best->numbers = descend<kDefender>(best->key, next_left, next, defence);
      if (!best->numbers.conditional)
        table_.put(best->key, best->numbers, c_.meter.nodes() - started);
    } else {
      best->numbers = attack(best->key, next_left, next);
    }
  }
}

template <Side Us>
void Dfpn::list_children(Key key, int left, Children& children) {
  Board& b = c_.board;
  const auto add = [&](Move move) {
    const Key next = b.key_after(key, move);
    table_.prefetch(next);
    children.push({next, Numbers::open({1, 1}), move});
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

  for (Child& child : children) {
    Numbers& n = child.numbers;
    if (!(Us == kDefender && repeats(child.key, left, n)) && !table_.find(child.key, left, n)) {
      c_.meter.count();
      const Played<Us> played(b, child.move);
      n = Us == kAttacker ? guess_for_defender(left) : guess_for_attacker(child.key, left);
      if (!n.decided())
        n.pn += std::uint32_t(std::uint64_t(n.pn) * c_.scatter(key, child.move) >> 20);
      table_.put(child.key, n, 0);
    }
    // This child decides the node, whatever the others are.
    if (!n.of(Us) && !n.conditional) return std::swap(children[0], child);
  }
}

template <Side Us>
Dfpn::Tally Dfpn::tally(const Children& children) const {
  Tally t{{}, nullptr, kInfinite};
  std::uint32_t least = kInfinite, most = 0, open = 0;
  std::uint64_t sum = 0;
  int shortest = kNever, longest = 0;
  bool conditional = false;
  for (Child& child : children) {
    const Numbers& n = child.numbers;
    const std::uint32_t own = n.of(Us), opposing = n.of(other(Us));
    if (!own) {
      t.numbers = Us == kAttacker ? n : Numbers::lost(one_more(n.length), n.conditional);
      t.best = &child;
      return t;
    }
    if (!opposing) {
      shortest = std::min<int>(shortest, n.length);
      longest = std::max<int>(longest, n.length);
      conditional |= n.conditional;
      continue;
    }
    t.second = std::min(t.second, std::max(own, least));
    if (own < least) {
      least = own;
      t.best = &child;
    }
    most = std::max(most, opposing);
    sum += opposing;
    ++open;
  }
  if (!open) {
    t.numbers = Us == kAttacker ? Numbers::lost(shortest, conditional) : Numbers::won(longest + 1);
    return t;
  }
  sum = most + (sum - most) * kSiblingWeight[mode_][Us] / 16 + open - 1;
  const auto total = std::uint32_t(std::min<std::uint64_t>(sum, kInfinite - 1));
  t.numbers = Us == kAttacker ? Numbers{least, total, 0, false} : Numbers{total, least, 0, false};
  return t;
}

bool Dfpn::repeats(Key key, int left, Numbers& n) {
  const int at = trail_.find(key);
  if (at < 0 || trail_[at].length < left) return false;
  trail_[at].needed = true;
  anchor_ = std::min(anchor_, at);
  n = Numbers::lost(trail_[at].length, true);
  return true;
}

Numbers Dfpn::guess_for_attacker(Key key, int left) {
  Board& b = c_.board;
  if (mode_ == kAnyMove && left > 1) {
    const Bounds quick = attack_by_checks(c_, key, std::min(left, kQuickChecks));
    if (quick.hi <= left) return Numbers::won(quick.hi);
    return Numbers::open(estimator_.for_attacker(b, quick.lo == kNever));
  }
  int checks;
  if (checkmating_move(b, checks) || (mode_ == kAnyMove && stalemating_move(b)))
    return Numbers::won(1);
  if (mode_ == kChecksOnly && !checks) return Numbers::lost(kNever);
  return left == 1 ? Numbers::lost(1) : Numbers::open(before_checks(checks));
}

Numbers Dfpn::guess_for_defender(int left) {
  Board& b = c_.board;
  const int replies = count_legal<kDefender>(b);
  if (!replies) return Numbers::won(1);
  if (left == 1) return Numbers::lost(1);
  if (mode_ == kChecksOnly) return Numbers::open(before_evasions(replies));
  const bool check = in_check<kDefender>(b);
  const bool threat = !check && mate_in_one(b, kChecksOnly);
  return Numbers::open(estimator_.for_defender(b, replies, check, threat));
}

}  // namespace xq

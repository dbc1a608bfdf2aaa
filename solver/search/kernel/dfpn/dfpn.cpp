#include "dfpn/dfpn.h"

#include <utility>

#include "dfpn/estimates.h"
#include "mate/exhaustive.h"

namespace xq {
namespace {

// Ranking a position's moves takes about as long as this many nodes.
constexpr int kNodesPerRanking = 2;

// In sixteenths: how far the best child may overtake the second before the search turns to that one
// (the 1 + epsilon of Pawlewicz and Lew).
constexpr int kAttackEpsilon = 5;
constexpr int kDefenceEpsilon = 14;
// At least this many defences are looked at before an attack is dropped.
constexpr Number kFewestDefences = 2;
// After less work than this, other threads are unlikely to have learnt anything.
constexpr std::uint64_t kNodesBeforeRefresh = 40;

}  // namespace

Bounds Dfpn::search(Key key, int moves_left, Mode mode, const std::vector<Move>& among) {
  Move move = kNoMove;
  const Quest quest = mode == kAnyMove ? Quest::kMate : Quest::kMateByChecks;
  const Numbers n = start(key, moves_left, quest, among, move);
  const bool never = !n.dn && n.length == kNever;
  if (!among.empty())
    return n.pn ? Bounds::no_mate(never ? kNever : 0) : Bounds::mate(n.length, move);
  if (never) c_.record(key, mode, Bounds::no_mate(kNever), 0);
  return c_.recall(key, mode);
}

Bounds Dfpn::search_for_win(Key key, const std::vector<Move>& among) {
  Move move = kNoMove;
  const Numbers n = start(key, kMaxMate, Quest::kWin, among, move);
  if (n.pn) return Bounds::no_mate(n.dn ? 0 : kNever);
  return Bounds::mate(n.length, move ? move : c_.recall(key, kAnyMove).move);
}

Bounds Dfpn::search_for_win_after_defence(Key key) {
  begin(Quest::kWin, kMaxMate);
  const Numbers n = defend(key, kMaxMate, {kInfinite, kInfinite}, false);
  return n.pn ? Bounds::no_mate(n.dn ? 0 : kNever) : Bounds::mate(n.length, kNoMove);
}

void Dfpn::begin(Quest quest, int left) {
  quest_ = quest;
  unbounded_ = left == kMaxMate;
  trail_.clear();
  perpetual_.clear();
  first_moves_ = nullptr;
}

// `move` is set only where the first move is limited. The start is then not put on the trail: a
// line that comes back to it may play any move.
Numbers Dfpn::start(Key key, int left, Quest quest, const std::vector<Move>& among, Move& move) {
  begin(quest, left);
  if (among.empty()) return attack(key, left, {kInfinite, kInfinite}, nullptr);
  first_moves_ = &among;
  const std::uint64_t started = c_.meter.nodes();
  const Numbers n = descend<kAttacker>(key, left, {kInfinite, kInfinite}, move);
  if (!n.pn) c_.record(key, mode(), Bounds::mate(n.length, move), started);
  return n;
}

// `shortcuts` is null at the start, and by checks alone.
Numbers Dfpn::attack(Key key, int left, Thresholds limit, Shortcuts* shortcuts) {
  const std::uint64_t started = c_.meter.nodes();
  const auto done = [&](Numbers n) { return keep(key, left, n, started); };
  if (const auto known = decided_attack(key, left)) return done(*known);
  const int length = shortcuts ? shortcuts->by_siblings() : kNever;
  const Numbers n =
      length <= left ? Numbers::won(length) : expand_attack(key, left, limit, started);
  if (observer) observer->left(key, kAttacker, c_.meter.nodes() - started, n);
  return done(n);
}

// With the defender to move, `left` counts the attacking move just played. A `fresh` position has
// been judged only by its parent's advice. Most are dropped as soon as the network has seen them.
Numbers Dfpn::defend(Key key, int left, Thresholds limit, bool fresh) {
  const std::uint64_t started = c_.meter.nodes();
  if (fresh) {
    const auto known = decided_defence(left);
    const Numbers first = known ? *known : appraise<kDefender>(key);
    if (limit.are_reached(first, kDefender)) return keep(key, left, first, started);
  }
  const Perpetual::Break run(perpetual_, goal() == kWin && in_check<kDefender>(c_.board));
  Move defence;
  const Numbers n = descend<kDefender>(key, left, limit, defence);
  if (observer) observer->left(key, kDefender, c_.meter.nodes() - started, n);
  return keep(key, left, n, started);
}

// What the tables say of the position on the board.
std::optional<Numbers> Dfpn::decided_attack(Key key, int left) {
  const Bounds known = c_.look_up(key, mode());
  if (is_enough(known.hi, left)) return Numbers::won(known.hi);
  // To stop at a finite bound would forfeit the proof that there is no mate at all.
  if (known.lo < (unbounded_ ? kNever : left)) return std::nullopt;
  // Where there is no mate, there may still be a win by rule.
  if (goal() == kWin && !c_.exact(kAttacker)) return std::nullopt;
  return Numbers::lost(known.lo);
}

std::optional<Numbers> Dfpn::decided_defence(int left) {
  // Only a defender with nothing else is likely to be in stalemate. Any other is expanded first.
  const Board& b = c_.board;
  const Bitboard officers =
      b.pieces(kDefender, kChariot) | b.pieces(kDefender, kHorse) | b.pieces(kDefender, kCannon);
  if (!officers && !has_legal_move<kDefender>(b)) return Numbers::won(1);
  if (const auto exact = c_.exact(kDefender)) {
    if (is_enough(exact->hi, left)) return Numbers::won(exact->hi);
    if (exact->lo == kNever) return Numbers::lost(kNever);
  }
  return std::nullopt;
}

Numbers Dfpn::expand_attack(Key key, int left, Thresholds limit, std::uint64_t started) {
  const bool may_repeat = goal() == kWin && in_check<kAttacker>(c_.board);
  const Perpetual::Break run(perpetual_, !may_repeat);
  const Perpetual::Mark in_run = may_repeat ? perpetual_.enter(key) : Perpetual::Mark{};
  const Trail::Mark on_trail = trail_.enter(key);
  Move move = kNoMove;
  Numbers n = trail_.leave(on_trail, descend<kAttacker>(key, left, limit, move), table_, quest_);
  if (may_repeat) n = perpetual_.leave(in_run, n, move, c_);
  if (!n.pn && !n.assumed) c_.record(key, mode(), Bounds::mate(n.length, move), started);
  return n;
}

template <Side Us>
Numbers Dfpn::appraise(Key key) {
  Numbers n = appraised<Us>(c_, guide, lessons, key, goal());
  if (observer) observer->appraised(key, Us, n);
  return n;
}

template <Side Us>
Numbers Dfpn::descend(Key key, int left, Thresholds limit, Move& best_move) {
  const Context::Ply ply(c_);
  c_.meter.count();
  const int next_left = Us == kAttacker ? left : left - 1;
  Children children(children_);
  list_children<Us>(key, children);
  const std::uint64_t started = c_.meter.nodes();
  const std::optional<Costs> guess = number_children<Us>(key, next_left, children);
  Shortcuts shortcuts(c_, key, next_left, children);
  if (Us == kDefender && mode() == kAnyMove)
    look_at_defences(children, shortcuts, next_left, limit.opposing);
  // Among quiet moves the second best is too seldom the key to be worth a thread.
  Claims* const claims = Us == kDefender || mode() == kChecksOnly ? c_.claims : nullptr;
  for (;;) {
    Tally t = tally<Us>(children, mode());
    const Numbers& n = t.numbers;
    if (limit.are_reached(n, Us) || (observer && observer->has_seen_enough())) {
      if (t.best) best_move = t.best->move;
      if (guess) learn<Us>(*guess, n, started);
      return n;
    }

    if (claims) avoid_claims<Us>(t, children, *claims, limit.own);
    Child& best = *t.best;
    const Number siblings = n.of(other(Us)) - best.numbers.of(other(Us));
    const Number epsilon = Us == kAttacker ? kAttackEpsilon : kDefenceEpsilon;
    const Number overtaken = std::min(limit.own, t.second + t.second * epsilon / 16 + 1);
    const Thresholds next{limit.opposing == kInfinite ? kInfinite : limit.opposing - siblings,
                          best.before_handicap(overtaken)};
    const bool has_shortcuts = Us == kDefender && mode() == kAnyMove;
    const std::uint64_t turn_started = c_.meter.nodes();
    if (has_shortcuts) shortcuts.turn_to(best);
    {
      const Claims::Scope claim(claims, best.key);
      const Played<Us> played(c_.board, best.move);
      const bool fresh = std::exchange(best.fresh, false);
      if constexpr (Us == kAttacker)
        best.numbers = defend(best.key, next_left, next, fresh);
      else
        best.numbers = attack(best.key, next_left, next, has_shortcuts ? &shortcuts : nullptr);
    }
    if (has_shortcuts) shortcuts.take_note();
    if (c_.claims && c_.meter.nodes() - turn_started >= kNodesBeforeRefresh)
      refresh(children, next_left);
  }
}

template <Side Us>
XQ_NOINLINE void Dfpn::list_children(Key key, Children& children) {
  const Board& b = c_.board;
  std::uint16_t place = 0;
  const auto add = [&](Move move) {
    const Key next = b.key_after(key, move);
    table_.prefetch(next, quest_);
    if (Us == kDefender && mode() == kAnyMove) c_.prefetch(next);
    children.push({next, Numbers::open(1, 1), move, place++, -1, false, Child::kNoHandicap});
    return false;
  };
  if constexpr (Us == kDefender) {
    each_legal<Us>(b, siege<Us>(b), add);
  } else if (const auto* among = std::exchange(first_moves_, nullptr)) {
    each_attack(b, mode(), [&](Move move) {
      if (std::count(among->begin(), among->end(), move)) return add(move);
      ++place;
      return false;
    });
  } else {
    each_attack(b, mode(), add);
  }
}

// Returns the network's guess for the position itself, if it was asked. Not inlined, so that its
// work is off the stack before the search goes deeper.
template <Side Us>
XQ_NOINLINE std::optional<Costs> Dfpn::number_children(Key key, int left,
                                                       const Children& children) {
  const bool guided = mode() == kAnyMove && left > 1;
  const Advice* const advice = guided ? &guide.advise<Us>(c_.board, key, goal()) : nullptr;
  if (guided) c_.meter.count(kNodesPerRanking);
  const Costs costs =
      guided ? lessons.about<Us>(c_.board, goal()).corrected(advice->costs()) : Costs{};
  for (Child& child : children) {
    if (Us == kAttacker && guided) child.handicap = handicap_for(advice->gap(child.place));
    if (const auto known = recall<other(Us)>(child.key, left)) {
      child.numbers = *known;
    } else if (guided) {
      child.numbers = from_gap<Us>(costs, advice->gap(child.place));
      child.fresh = true;
    } else {
      const Played<Us> played(c_.board, child.move);
      child.numbers = counted<other(Us)>(c_, left, mode());
      table_.put(child.key, quest_, child.numbers, 0);
    }
    // This child decides the node, whatever the others are.
    if (!child.numbers.of(Us) && !child.numbers.conditional) {
      std::swap(children[0], child);
      break;
    }
  }
  return guided ? std::optional(advice->costs()) : std::nullopt;
}

template <Side Us>
void Dfpn::learn(Costs guess, const Numbers& found, std::uint64_t started) {
  if (found.conditional) return;
  Lesson& lesson = lessons.about<Us>(c_.board, goal());
  const std::uint64_t nodes = c_.meter.nodes() - started;
  if (found.pn)
    lesson.note_failure(cost_of(found.pn) - guess.hopeful, nodes);
  else
    lesson.note_win(nodes);
}

// Gives the fresh defences numbers of their own, the likeliest first. Most attacks are dropped
// after one look, since their first few defences already take the proof number to its threshold,
// `enough`. The others then stay fresh, and are not searched: the node returns at once.
XQ_NOINLINE void Dfpn::look_at_defences(const Children& children, Shortcuts& shortcuts, int left,
                                        Number enough) {
  Number sum = 0, advised = 0, looked = 0;
  for (const Child& child : children) {
    if (!child.numbers.dn && !child.numbers.conditional) return;
    if (!child.fresh && child.numbers.dn) {
      sum += child.numbers.pn;
      ++looked;
    }
  }
  Number found = 0;
  for (;;) {
    Child* next = nullptr;
    for (Child& child : children)
      if (child.fresh && (!next || child.numbers.dn < next->numbers.dn)) next = &child;
    if (!next) return;
    if (looked >= kFewestDefences && sum >= enough) break;
    advised += next->numbers.pn;
    next->numbers = first_look(*next, shortcuts, left);
    next->fresh = false;
    if (!next->numbers.dn) return;
    sum += next->numbers.pn;
    found += next->numbers.pn;
    ++looked;
  }
  for (Child& child : children)
    if (child.fresh) {
      child.numbers.pn = child.numbers.pn * (found + 1) / (advised + 1) + 1;
      child.numbers.dn = kInfinite - 1;
    }
}

Numbers Dfpn::first_look(Child& defence, Shortcuts& shortcuts, int left) {
  const std::uint64_t started = c_.meter.nodes();
  shortcuts.turn_to(defence);
  const Played<kDefender> played(c_.board, defence.move);
  std::optional<Numbers> n = decided_attack(defence.key, left);
  if (!n) {
    const int length = shortcuts.by_threat();
    n = length <= left ? Numbers::won(length) : appraise<kAttacker>(defence.key);
  }
  return keep(defence.key, left, *n, started);
}

// What is known of a position, in which `Us` is to move, without playing to it.
template <Side Us>
XQ_INLINE std::optional<Numbers> Dfpn::recall(Key key, int left) {
  if (Us == kAttacker) {
    if (mode() == kAnyMove)
      if (const int length = c_.recall(key, kAnyMove).hi; is_enough(length, left))
        return Numbers::won(length);
    if (perpetual_.assume(key)) return Numbers::assumed_won();
    if (const auto repeated = trail_.repetition(key, left)) return repeated;
  }
  const auto known = table_.find(key, quest_);
  return known && hold(*known, left) ? known : std::nullopt;
}

// Takes up what other threads have learnt.
void Dfpn::refresh(const Children& children, int left) {
  for (Child& child : children) {
    if (child.numbers.decided()) continue;
    const auto known = table_.find(child.key, quest_);
    if (!known || !hold(*known, left)) continue;
    child.numbers = *known;
    child.fresh = false;
  }
}

Numbers Dfpn::keep(Key key, int left, Numbers n, std::uint64_t started) {
  if (c_.claims && !n.decided()) {
    // Another thread may have decided it meanwhile.
    const auto known = table_.find(key, quest_);
    if (known && known->decided() && hold(*known, left)) return n;
  }
  // An assumed win is quick to find again.
  const Numbers kept = n.assumed ? from_costs({0, 0}) : n;
  table_.put(key, quest_, kept, c_.meter.nodes() - started);
  return n;
}

}  // namespace xq

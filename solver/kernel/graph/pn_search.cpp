#include "graph/pn_search.h"

#include <utility>

#include "graph/placements.h"
#include "mate/dfpn/estimates.h"

namespace xq::graph {
namespace {

// In sixteenths: how far the best attack may overtake the second before the search turns to that
// one.
constexpr long kEpsilon = 5;
// In sixteenths: the factor on df-pn's proof number, for each goal. Df-pn finds most wins sooner
// than the graph does, but only the graph's work shows which tables are worth building.
constexpr long kDfpnForHold = 6;
constexpr long kDfpnForWin = 1;
// A turn of df-pn ends after so many nodes, and so many sixteenths of the node's work so far.
constexpr long kDfpnNodes = 3000;
constexpr long kDfpnShare = 8;
// In sixteenths: how far a forbidden cycle takes a cost past its threshold.
constexpr long kOnCycle = 24;
// In sixteenths: the factor where a bitbase has failed to prove the claim.
constexpr long kDoubtful = 64;
// At least this many replies are evaluated before an attack is dropped.
constexpr long kMinReplies = 2;
constexpr long kMaxDepth = 400;
// A fortress search is for a defender with at most so many placements. It starts after so many
// nodes for each of them, and then gets so many sixteenths of the work.
constexpr long kMaxPlacements = 4000;
constexpr long kFortressNodes = 40;
constexpr long kFortressShare = 4;
constexpr std::uint64_t kFortressTurn = 10000;
constexpr unsigned kNoMoreFortress = 1023;
// Df-pn is told of the wins that took this much work.
constexpr std::uint64_t kWorkToShare = 100;
// After less work than this, no other reply is likely to have been settled.
constexpr std::uint64_t kNodesBeforeRefresh = 200;

Cost scaled(Cost cost, long sixteenths) {
  return cost == kInfinite ? cost : (cost * Cost(sixteenths) + 15) / 16;
}

// A cost that sends the search elsewhere for a while, where the path and not the position is at
// fault.
Cost beyond(Cost limit) { return std::min(scaled(limit + 1, kOnCycle), kMaxCost); }

long dfpn_factor(Goal goal) { return goal == Goal::kWin ? kDfpnForWin : kDfpnForHold; }

Cost cost_of(Status status) { return status == Status::kProved ? 0 : kInfinite; }

ProofNumbers as_numbers(Cost cost) {
  if (cost == kInfinite) return ProofNumbers::lost(kNever);
  return cost ? ProofNumbers::open(cost, 1) : ProofNumbers::won(kByRule);
}

bool changes_table(const Board& b, Move move) {
  const Square from = origin(move), to = target(move);
  return b.at(to) || (kind_of(b.at(from)) == kSoldier && geo.row[from] != geo.row[to]);
}

}  // namespace

// A node while it is on the path. What was learnt there is stored however the search leaves.
class ProofNumberSearch::Visit {
 public:
  Visit(ProofNumberSearch& search, const Keys& its_keys, Entry its_entry, bool is_new_material)
      : keys(its_keys),
        entry(its_entry),
        cost(entry.get().cost()),
        search_(search),
        is_new_material_(is_new_material),
        entered_(search.context.c.meter.nodes()),
        due_before_(search.fortress_due_) {}
  ~Visit() {
    const std::uint64_t work = nodes();
    entry.update([&](Claim& claim) {
      claim.add_work(work);
      if (cost) claim.set_cost(cost);
    });
    search_.fortress_due_ = due_before_;
    if (is_new_material_ && entry.status() == Status::kOpen)
      search_.candidates.add(search_.context.c.board, entry, work);
  }

  std::uint64_t nodes() const { return search_.context.c.meter.nodes() - entered_; }
  std::uint64_t due_before() const { return due_before_; }

  const Keys& keys;
  const Entry entry;
  Cost cost;
  Move move = kNoMove;  // the attacker's, once it has closed the node

 private:
  ProofNumberSearch& search_;
  const bool is_new_material_;
  const std::uint64_t entered_, due_before_;
};

void ProofNumberSearch::prove(Side to_move) {
  const Keys keys = Keys::of(context.c.board, to_move);
  Cost cost = context.find(keys, to_move).get().cost();
  do {
    const Cost limit = std::min(4 * cost + 1, kMaxCost - 1);
    cost = to_move == kAttacker ? search<kAttacker>(keys, limit, kNoMove, true)
                                : search<kDefender>(keys, limit, kNoMove, true);
    // A root gets this costly only if all its lines fail, or run into forbidden cycles.
  } while (cost && cost < kMaxCost && !must_return());
}

bool ProofNumberSearch::must_return() const {
  return context.c.meter.nodes() >= fortress_due_ || (observer && observer->should_stop());
}

// Searches the position on the board until it is closed or has failed, or costs more than `limit`.
template <Side Us>
Cost ProofNumberSearch::search(const Keys& keys, Cost limit, Move arrival, bool is_new_material) {
  Context& c = context.c;
  const Context::Ply ply(c);
  c.meter.count(2);
  const Entry entry = context.find_or_add(keys, Us);
  if (const Status status = context.settle(c.board, entry); status != Status::kOpen)
    return cost_of(status);
  if (const int place = path_.find(keys.attacker); place != Path::kNotFound)
    return path_.assume(place, arrival) ? 0 : beyond(limit);
  if (path_.depth() >= kMaxDepth) return beyond(limit);

  Visit visit(*this, keys, entry, is_new_material);
  Path::Step step(path_, keys.attacker, entry, arrival);
  const BusyTable::Scope mark(c.busy, keys.of_node(Us));
  Children children(children_);
  list_children<Us>(keys, limit, children);
  const Cost cost = Us == kAttacker ? choose_attack(visit, children, limit)
                                    : answer_replies(visit, children, limit);
  if (cost == kInfinite) entry.fail();
  if (!cost) step.close(visit.move);
  visit.cost = cost;

  // Df-pn takes it for a win from a table, and so does not search it again.
  const bool is_won = entry.goal() == Goal::kWin && entry.status() == Status::kProved;
  if (Us == kAttacker && is_won && entry.get().work() + visit.nodes() >= kWorkToShare &&
      !context.leaves.tables_only_prune)
    c.store_with_work(keys.attacker, Bounds::by_rule(kNoMove), visit.nodes());
  if (observer) {
    ProofNumbers numbers = as_numbers(cost);
    numbers.assumed = !cost && entry.status() != Status::kProved;
    observer->searched(keys.attacker, Us, visit.nodes(), numbers);
  }
  return cost;
}

// The attacker follows its cheapest move, for as long as that is not much costlier than the next.
// Df-pn competes with the moves, by its own proof number.
Cost ProofNumberSearch::choose_attack(Visit& visit, const Children& attacks, Cost limit) {
  std::optional<Cost> dfpn_cost;
  for (;;) {
    try_fortress(visit);
    if (const Status status = visit.entry.status(); status != Status::kOpen) return cost_of(status);
    Child* best = nullptr;
    Cost least = kInfinite, second = kInfinite;
    for (Child& attack : attacks) {
      const Cost cost = scaled(attack.cost, attack.penalty);
      second = std::min(second, std::max(least, cost));
      if (cost >= least) continue;
      least = cost;
      best = &attack;
    }
    if (!best) return kInfinite;
    if (!least) {
      visit.move = best->move;
      return 0;
    }
    if (!dfpn_cost) dfpn_cost = cost_by_dfpn(visit);
    const Cost by_dfpn = *dfpn_cost;
    visit.cost = std::clamp<Cost>(std::min(least, by_dfpn), 1, kMaxCost);
    if (visit.cost > limit || must_return()) return visit.cost;
    const Cost rival = by_dfpn < least ? least : std::min(second, by_dfpn);
    const Cost enough = std::min(limit, scaled(rival, 16 + kEpsilon));
    if (by_dfpn < least)
      dfpn_cost = run_dfpn(visit, enough);
    else
      descend<kAttacker>(visit, *best, enough * 16 / best->penalty);
  }
}

// Every reply needs an answer. The costliest comes first, since it is the likeliest to have none.
// Threads take one each.
Cost ProofNumberSearch::answer_replies(Visit& visit, const Children& replies, Cost limit) {
  const Context& c = context.c;
  evaluate_replies(visit.keys, replies, limit);
  for (;;) {
    if (const Status status = visit.entry.status(); status != Status::kOpen) return cost_of(status);
    Child* next = nullptr;
    std::pair<bool, Cost> most;
    Cost sum = 0;
    for (Child& reply : replies) {
      if (reply.cost == kInfinite) return kInfinite;
      if (!reply.cost) continue;
      sum += reply.cost;
      const std::pair urgency(!c.busy || !c.busy->contains(reply.node), reply.cost);
      if (next && urgency <= most) continue;
      most = urgency;
      next = &reply;
    }
    if (!next) return 0;
    visit.cost = std::min(sum, kMaxCost);
    if (sum > limit || must_return()) return visit.cost;
    const std::uint64_t before = visit.nodes();
    descend<kDefender>(visit, *next, limit - (sum - next->cost));
    if (visit.nodes() - before >= kNodesBeforeRefresh) refresh<kDefender>(replies);
  }
}

// A child that is new is only evaluated. Most then cost too much to be searched.
template <Side Us>
void ProofNumberSearch::descend(const Visit& visit, Child& child, Cost limit) {
  Board& b = context.c.board;
  const Keys next = visit.keys.after(b, child.move);
  const bool is_new_material = changes_table(b, child.move);
  const ScopedMove<Us> played(b, child.move);
  if (std::exchange(child.is_evaluated, true))
    child.cost = search<other(Us)>(next, limit, child.move, is_new_material);
  else
    child.cost = evaluate<other(Us)>(next);
}

// Not inlined, so that its work is off the stack before the search goes deeper.
template <Side Us>
XQ_NOINLINE void ProofNumberSearch::list_children(const Keys& keys, Cost limit,
                                                  Children& children) {
  Board& b = context.c.board;
  const Goal goal = context.leaves.goal;
  each_legal<Us>(b, check_info<Us>(b), [&](Move move) {
    const Key node = keys.after(b, move).of_node(other(Us));
    context.graph.prefetch(node);
    children.push({node, 0, move, xq::Child::kNoPenalty, true});
    return false;
  });
  const Policy& policy = evaluator.policy_for<Us>(b, keys.attacker, goal);
  context.c.meter.count(2 + std::uint64_t(children.size()) / 8);
  const ProofSize size = policy.proof_size();
  for (int i = 0; i < children.size(); ++i) {
    Child& child = children[i];
    if (Us == kAttacker) child.penalty = penalty_for(policy.gap(i));
    const Claim known = context.graph.find(child.node, other(Us), goal).get();
    if (known.status() != Status::kOpen) {
      child.cost = cost_of(known.status());
    } else if (!known.cost()) {
      child.cost = from_gap<Us>(size, policy.gap(i)).pn;
      child.is_evaluated = false;
    } else {
      child.cost = known.cost();
      const int place = path_.find(b.key_after(keys.attacker, child.move));
      // A cycle is tried at once, as it may close the line. An attack needs a test when it is made.
      if (place != Path::kNotFound && Us == kAttacker) child.cost = 1;
      if (place != Path::kNotFound && Us == kDefender) {
        const ScopedMove<Us> played(b, child.move);
        child.cost = path_.assume(place, child.move) ? 0 : beyond(limit);
      }
    }
  }
}

// The first cost of the position on the board.
template <Side Us>
Cost ProofNumberSearch::evaluate(const Keys& keys) {
  Context& c = context.c;
  c.meter.count(4);
  const Entry entry = context.find_or_add(keys, Us);
  const Goal goal = entry.goal();
  Cost cost = entry.get().cost();
  if (context.settle_leaf(c.board, entry) == Status::kOpen && !cost) {
    const Evaluation seen = evaluator.evaluate<Us>(c.board, keys.attacker, goal);
    if (seen.mate == ImmediateMate::kMoverMates) context.note_short_mate(entry, true);
    cost = from_size(seen.proof_size).pn;
    if (context.leaves.is_doubtful(c.board, Us)) cost = scaled(cost, kDoubtful);
    // The search finds these out as soon as it looks.
    const bool is_known_win = Us == kAttacker && c.probe(keys.attacker, kAnyMove).hi < kNever;
    if (seen.mate == ImmediateMate::kMoverIsMated || is_known_win) cost = 1;
    entry.update([&](Claim& claim) { claim.set_cost(cost); });
  }
  if (entry.status() != Status::kOpen) cost = cost_of(entry.status());
  if (!observer) return cost;
  ProofNumbers numbers = as_numbers(cost);
  observer->evaluated(keys.attacker, Us, numbers);
  return numbers.pn;
}

// Lazy evaluation, the likeliest reply first, as in df-pn. Once a few replies cost `enough`, the
// others are scaled by how far the policy was out for those.
XQ_NOINLINE void ProofNumberSearch::evaluate_replies(const Keys& keys, const Children& replies,
                                                     Cost enough) {
  Board& b = context.c.board;
  Cost sum = 0, from_policy = 1, found = 1;
  int evaluated = 0;
  for (const Child& reply : replies) {
    if (reply.cost == kInfinite) return;
    if (reply.is_evaluated) sum += reply.cost;
    evaluated += reply.is_evaluated;
  }
  while (evaluated++ < kMinReplies || sum <= enough) {
    Child* next = nullptr;
    for (Child& reply : replies)
      if (!reply.is_evaluated && (!next || reply.cost > next->cost)) next = &reply;
    if (!next) return;
    from_policy += next->cost;
    const Keys after = keys.after(b, next->move);
    const ScopedMove<kDefender> played(b, next->move);
    next->cost = evaluate<kAttacker>(after);
    next->is_evaluated = true;
    if (next->cost == kInfinite) return;
    sum += next->cost;
    found += next->cost;
  }
  for (Child& reply : replies)
    if (!reply.is_evaluated) reply.cost = std::min(reply.cost * found / from_policy + 1, kMaxCost);
}

// Takes up what has been settled meanwhile, by way of other lines or other threads.
template <Side Us>
void ProofNumberSearch::refresh(const Children& children) {
  for (Child& child : children) {
    if (!child.cost) continue;
    const Status status = context.graph.find(child.node, other(Us), context.leaves.goal).status();
    if (status != Status::kOpen) child.cost = cost_of(status);
  }
}

// For the attacker on the board. A win that is known already costs nothing.
Cost ProofNumberSearch::cost_by_dfpn(const Visit& visit) {
  if (context.leaves.tables_only_prune || visit.entry.get().replay_failed) return kInfinite;
  const Entry win = visit.entry.with_goal(Goal::kWin);
  if (win.status() != Status::kOpen) return cost_of(win.status());
  const Number pn = context.dfpn.numbers_for_win(visit.keys.attacker).pn;
  return scaled(pn, dfpn_factor(visit.entry.goal()));
}

// Returns df-pn's new cost. A win is entered into the graph, or else never tried again.
Cost ProofNumberSearch::run_dfpn(const Visit& visit, Cost limit) {
  const long factor = dfpn_factor(visit.entry.goal());
  if (visit.entry.with_goal(Goal::kWin).status() != Status::kProved) {
    const Number threshold = limit * 16 / Cost(factor) + 1;
    const std::uint64_t nodes =
        kDfpnNodes + scaled(visit.entry.get().work() + visit.nodes(), kDfpnShare);
    const Number pn = context.dfpn.search_for_win(visit.keys.attacker, {threshold, nodes}).pn;
    if (pn) return scaled(std::max(pn, threshold), factor);
  }
  if (!replay_.prove(visit.keys))
    visit.entry.update([](Claim& claim) { claim.replay_failed = true; });
  return kInfinite;
}

// The first node of the path at which the defender has few placements starts a fortress search,
// once the work below it is in step with their number. From then on that gets a share of the work.
void ProofNumberSearch::try_fortress(Visit& visit) {
  if (visit.entry.goal() != Goal::kHold || visit.due_before() != UINT64_MAX) return;
  const float size = placements(context.c.board, kDefender);
  if (size > float(kMaxPlacements)) return;
  fortress_due_ = UINT64_MAX;
  for (Claim known = visit.entry.get(); known.status() == Status::kOpen;
       known = visit.entry.get()) {
    if (known.fortress_work == kNoMoreFortress) return;
    const std::uint64_t spent = power(int(known.fortress_work));
    const std::uint64_t work = known.work() + visit.nodes();
    const auto due =
        std::max(std::uint64_t(float(kFortressNodes) * size), spent * 16 / kFortressShare);
    if (work < due) {
      fortress_due_ = context.c.meter.nodes() + due - work;
      return;
    }
    // It is charged beforehand too, since the budget may end first.
    const std::uint64_t nodes = std::max(spent / 4, std::min(due / 2, kFortressTurn));
    const auto charge = [&](int bits) {
      visit.entry.update([&](Claim& claim) { claim.fortress_work = bits & kNoMoreFortress; });
    };
    charge(logarithm(spent + nodes) + 1);
    const std::uint64_t before = visit.nodes();
    const bool may_go_on =
        fortress.prove(visit.keys, nodes) == FortressSearch::Result::kProvedOrOpen;
    charge(may_go_on ? logarithm(spent + std::max(nodes, visit.nodes() - before)) + 1
                     : kNoMoreFortress);
  }
}

}  // namespace xq::graph

#include "cycles/growth.h"

#include <algorithm>
#include <cmath>

namespace xq::cycles {
namespace {

constexpr float kPatience = 1.3f;
constexpr float kNoProgress = 2;
constexpr float kClosureWork = 30;
constexpr float kWinOffHint = 4;
constexpr float kWinNoProgress = 1.5f;
constexpr float kAnsweredSibling = 0.4f;
constexpr float kHistory = 0.2f;
constexpr float kEvasion = 1;
constexpr float kOffHint = 16;
constexpr float kOtherReplies = 1;
constexpr float kMostPlacements = 4000;
constexpr float kClosureCost = 0.5f;
constexpr float kClosureNodes = 100;
constexpr float kClosureGrowth = 4;
constexpr Cost kGivenUp = 1e24f, kAlmostClosed = 1;

// What the cost of an attacker's move is multiplied by.
float weight(const Node& node, Move move, Goal goal) {
  if (node.hint) {
    if (node.hint == move) return 1;
    return goal == Goal::kWin ? kWinOffHint : kOffHint;
  }
  if (node.board.at(target(move))) return 1;
  if (node.in_check) return kEvasion;
  return goal == Goal::kWin ? kWinNoProgress : kNoProgress;
}

}  // namespace

void Growth::prove(NodeId root) {
  try {
    while (graph_[root].state == State::kOpen && graph_[root].cost < kGivenUp) {
      enter(root, 4 * graph_[root].cost + 1, false, true);
      while (!path_.empty()) {
        graph_.charge(2);
        Node& node = graph_[path_.back().id];
        if (node.state == State::kProved)
          leave_closed();
        else if (node.state == State::kFailed)
          leave_open(kHopeless);
        else if (node.attacker_moves)
          choose(path_.back(), node);
        else
          answer(path_.back(), node);
      }
    }
  } catch (...) {
    while (!path_.empty()) leave_open(graph_[path_.back().id].cost);
    throw;
  }
}

void Growth::descend(Node& parent, Edge& edge, Cost limit) {
  const Square from = origin(edge.move), to = target(edge.move);
  const bool advances = kind_of(parent.board.at(from)) == kSoldier && geo.row[from] != geo.row[to];
  const bool is_calm = parent.attacker_moves && graph_.is_calm(parent, edge);
  enter(graph_.follow(parent, edge), limit, is_calm, advances || parent.board.at(to));
}

void Growth::enter(NodeId id, Cost limit, bool by_calm_move, bool new_material) {
  Node& node = graph_[id];
  const bool is_new = !node.expanded;
  graph_.expand(node);
  if (is_new && node.attacker_moves) recall_answers(node);
  graph_.look_for_mate(node);
  graph_.link(node);
  const auto order = std::uint32_t(assumed_.size() + 1);
  Visit visit{id, limit, order, 0, graph_.nodes(), kHopeless, false, new_material, order};
  if (!path_.empty()) {
    const Visit& parent = path_.back();
    const bool is_after_quiet_defence = node.attacker_moves && !node.in_check;
    visit.calm_from = by_calm_move ? order : parent.calm_from;
    visit.barrier = graph_.goal() == Goal::kWin && is_after_quiet_defence ? order : parent.barrier;
    visit.within_closure = parent.within_closure;
  }
  if (graph_.goal() == Goal::kHold && node.attacker_moves && !visit.within_closure &&
      node.avoided != Daring::kAnything) {
    const Board b = node.board.unpacked();
    if (const float size = placements(b, kDefender); size <= kMostPlacements) {
      visit.closure_cost = kClosureCost * size * Forces(b).cost(Goal::kHold);
      visit.within_closure = true;
    }
  }
  assumed_.push_back(id);
  path_.push_back(visit);
  node.order = order;
  node.on_path = true;
}

// The attacker follows its cheapest move, for as long as that is not much dearer than the next.
void Growth::choose(Visit& visit, Node& node) {
  Edge *best = nullptr, *closing = nullptr;
  Cost least = kHopeless, second = kHopeless, if_forbidden = kHopeless;
  for (Edge& edge : graph_.edges(node)) {
    const Node& child = graph_[edge.child];
    if (child.state == State::kProved) {
      node.move = edge.move;
      node.state = State::kProved;
      return;
    }
    if (child.order && child.state == State::kOpen) {
      if (!closing && may_lean_on(visit, edge.child, graph_.is_calm(node, edge))) closing = &edge;
      if_forbidden = kPatience * visit.limit;
      continue;
    }
    const Cost cost = std::min(cost_of(edge) * weight(node, edge.move, graph_.goal()), kHopeless);
    second = std::min(second, std::max(least, cost));
    if (cost < least) {
      least = cost;
      best = &edge;
    }
  }
  if (closing) {
    node.move = closing->move;
    visit.leans_on = std::min(visit.leans_on, graph_[closing->child].order);
    return leave_closed();
  }
  if (!best && if_forbidden == kHopeless) {
    node.state = State::kFailed;
    return;
  }
  if (visit.closure_cost < kHopeless && node.avoided != Daring::kAnything) {
    const Cost cost = visit.closure_cost * std::pow(kClosureGrowth, float(node.closures_tried));
    if (cost < least && cost <= visit.limit) return try_closure(node);
    if (node.work > kClosureWork * cost) return try_closure(node);
    second = std::min(second, std::max(least, cost));
    least = std::min(least, cost);
  }
  if (least > visit.limit) return leave_open(std::min(least, if_forbidden));
  node.cost = least;
  const Cost limit =
      std::min(visit.limit, kPatience * second) / weight(node, best->move, graph_.goal());
  descend(node, *best, limit);
}

// Every reply needs an answer. The dearest comes first, since it is the likeliest to have none.
void Growth::answer(Visit& visit, Node& node) {
  Edge* dearest = nullptr;
  Cost most = 0, sum = 0;
  for (Edge& edge : graph_.edges(node)) {
    const Node& child = graph_[edge.child];
    if (child.state == State::kProved) continue;
    if (child.state == State::kFailed) {
      node.state = State::kFailed;
      return;
    }
    if (child.order) {
      const bool spoils_a_win = graph_.goal() == Goal::kWin && !child.in_check;
      if (spoils_a_win || !may_lean_on(visit, edge.child, false))
        return leave_open(kPatience * visit.limit);
      visit.leans_on = std::min(visit.leans_on, child.order);
      continue;
    }
    const Cost cost = cost_of(edge);
    sum += cost;
    if (cost > most) {
      most = cost;
      dearest = &edge;
    }
  }
  if (!dearest) return leave_closed();
  const Cost others = kOtherReplies * (sum - most);
  if (most + others > visit.limit) return leave_open(most + others);
  node.cost = most + others;
  // A little slack, so that rounding cannot send the search in and straight out again for ever.
  descend(node, *dearest, std::max(visit.limit - others, most) * 1.01f);
}

void Growth::try_closure(Node& node) {
  const Board b = node.board.unpacked();
  const double nodes = kClosureNodes * placements(b, kDefender) *
                       std::pow(kClosureGrowth, float(node.closures_tried));
  const bool has_failed = node.avoided == Daring::kKeepMaterial;
  closure_.prove(path_.back().id, nodes, has_failed ? Daring::kAnything : Daring::kKeepMaterial);
  ++node.closures_tried;
}

// Most replies change little, so what answered one of them tends to answer the next.
void Growth::recall_answers(Node& node) {
  const Move sibling = path_.empty() ? kNoMove : graph_[path_.back().id].move;
  for (Edge& edge : graph_.edges(node)) {
    if (edge.move == sibling) edge.estimate *= kAnsweredSibling;
    const float uses =
        successes_[node.board.at(origin(edge.move))][origin(edge.move)][target(edge.move)];
    if (uses > 0) edge.estimate *= std::pow(1 + uses, -kHistory);
  }
}

void Growth::leave_closed() {
  const Visit visit = path_.back();
  Node& node = graph_[visit.id];
  leave();
  if (node.attacker_moves && node.move) {
    if (!path_.empty()) graph_[path_.back().id].move = node.move;
    ++successes_[node.board.at(origin(node.move))][origin(node.move)][target(node.move)];
  }
  if (visit.leans_on < node.order) {
    path_.back().leans_on = std::min(path_.back().leans_on, visit.leans_on);
    return;
  }
  for (const std::uint32_t first = node.order; assumed_.size() >= first; assumed_.pop_back()) {
    Node& closed = graph_[assumed_.back()];
    closed.state = State::kProved;
    closed.order = 0;
  }
}

void Growth::leave_open(Cost cost) {
  Node& node = graph_[path_.back().id];
  leave();
  for (const std::uint32_t first = node.order; assumed_.size() >= first; assumed_.pop_back()) {
    Node& reopened = graph_[assumed_.back()];
    reopened.cost = kAlmostClosed;
    reopened.order = 0;
  }
  node.cost = std::min(cost, kHopeless / 2);
}

void Growth::leave() {
  const Visit& visit = path_.back();
  Node& node = graph_[visit.id];
  const auto work = float(graph_.nodes() - visit.entered);
  node.on_path = false;
  node.work += work;
  if (visit.new_material && node.state != State::kFailed) wishes_.add(node, work);
  path_.pop_back();
}

Cost Growth::cost_of(const Edge& edge) {
  const Node& child = graph_[edge.child];
  if (child.state == State::kFailed) return kHopeless;
  return child.cost > 0 ? child.cost : edge.estimate;
}

// Whether the goal allows every cycle that a move from the path's end to an assumed node closes.
bool Growth::may_lean_on(const Visit& visit, NodeId id, bool by_calm_move) {
  if (graph_[id].order < visit.barrier) return false;
  return by_calm_move || !forces_a_return(visit, id, graph_.new_stamp());
}

// Whether a line with no calm move leads from an assumed node to the path's last forcing stretch.
bool Growth::forces_a_return(const Visit& visit, NodeId id, std::uint32_t stamp) {
  Node& node = graph_[id];
  if (!node.order || node.state != State::kOpen || node.seen == stamp) return false;
  if (node.on_path) return node.order >= visit.calm_from;
  node.seen = stamp;
  if (node.attacker_moves) {
    Edge& edge = *graph_.edge_of(node, node.move);
    return !graph_.is_calm(node, edge) && forces_a_return(visit, edge.child, stamp);
  }
  for (const Edge& edge : graph_.edges(node))
    if (forces_a_return(visit, edge.child, stamp)) return true;
  return false;
}

}  // namespace xq::cycles

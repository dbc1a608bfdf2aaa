#include "cycles/growth.h"

#include <algorithm>
#include <cmath>

namespace xq::cycles {
namespace {

// The numbers here were fitted on side lines of draw studies outside the benchmark's sample.

// A move is followed until it costs this many times the next best.
constexpr float kPatience = 1.3f;
// What a move's cost is multiplied by if it leaves the printed line, or else takes nothing. Without
// the second, checks that lead nowhere look cheap for ever, and take most of the search.
constexpr float kOffHint = 16;
constexpr float kOffHintToWin = 4;
constexpr float kNoProgress = 2;
constexpr float kNoProgressToWin = 1.5f;
// The discount for the move that met the previous reply, and the power of earlier successes.
constexpr float kLastAnswer = 0.4f;
constexpr float kHistory = 0.2f;
// A closure is for a defender with at most so many placements. For each of them, a first try has
// this cost and these nodes, and each further try so many times more.
constexpr float kMostPlacements = 4000;
constexpr float kClosureCost = 0.5f;
constexpr float kClosureNodes = 100;
constexpr float kClosureGrowth = 4;
// It is also tried once this many times its cost has been spent in vain.
constexpr float kWorkBeforeClosure = 30;
// A root gets this dear only if all its lines fail, or run into forbidden cycles.
constexpr Cost kGivenUp = 1e24f;

float weight(const Node& node, Move move, Goal goal) {
  if (node.hint == move) return 1;
  if (node.hint) return goal == Goal::kWin ? kOffHintToWin : kOffHint;
  if (node.in_check || node.board.at(target(move))) return 1;
  return goal == Goal::kWin ? kNoProgressToWin : kNoProgress;
}

bool may_close(const Node& node) { return node.avoided != Daring::kAnything; }

float closure_growth(const Node& node) {
  return std::pow(kClosureGrowth, float(node.closures_tried));
}

}  // namespace

void Growth::prove(NodeId root) {
  try {
    while (graph_[root].state == State::kOpen && graph_[root].cost < kGivenUp) {
      enter(root, 4 * graph_[root].cost + 1, false, true);
      while (!visits_.empty()) {
        graph_.charge(2);
        const Visit visit = visits_.back();
        Node& node = graph_[visit.id];
        if (node.state == State::kProved)
          leave_closed();
        else if (node.state == State::kFailed)
          leave_open(kHopeless);
        else if (node.attacker_moves)
          choose(visit, node);
        else
          answer(visit, node);
      }
    }
  } catch (...) {
    while (!visits_.empty()) leave_open(graph_[visits_.back().id].cost);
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
  Visit visit{id, limit, graph_.nodes(), new_material};
  visit.within_closure = !visits_.empty() && visits_.back().within_closure;
  const bool is_holder = graph_.goal() == Goal::kHold && node.attacker_moves;
  if (is_holder && !visit.within_closure && may_close(node)) {
    const Board b = node.board.unpacked();
    if (const float size = placements(b, kDefender); size <= kMostPlacements) {
      visit.closure_cost = kClosureCost * size * Forces(b).cost(Goal::kHold);
      visit.within_closure = true;
    }
  }
  visits_.push_back(visit);
  path_.push(id, by_calm_move);
}

// Most replies change little, so what met one of them tends to meet the next.
void Growth::recall_answers(Node& node) {
  const Move last_answer = visits_.empty() ? kNoMove : visits_.back().last_answer;
  for (Edge& edge : graph_.edges(node)) {
    if (edge.move == last_answer) edge.estimate *= kLastAnswer;
    if (const float uses = successes(node, edge.move); uses > 0)
      edge.estimate *= std::pow(1 + uses, -kHistory);
  }
}

// The attacker follows its cheapest move, for as long as that is not much dearer than the next.
void Growth::choose(const Visit& visit, Node& node) {
  for (const Edge& edge : graph_.edges(node)) {
    if (graph_[edge.child].state != State::kProved) continue;
    node.move = edge.move;
    node.state = State::kProved;
    return;
  }
  Edge* best = nullptr;
  Cost least = kHopeless, second = kHopeless, by_another_path = kHopeless;
  for (Edge& edge : graph_.edges(node)) {
    if (Path::holds(graph_[edge.child])) {
      if (path_.lean_on(edge.child, graph_.is_calm(node, edge))) {
        node.move = edge.move;
        return leave_closed();
      }
      by_another_path = kPatience * visit.limit;
      continue;
    }
    const Cost cost = std::min(cost_of(edge) * weight(node, edge.move, graph_.goal()), kHopeless);
    second = std::min(second, std::max(least, cost));
    if (cost < least) {
      least = cost;
      best = &edge;
    }
  }
  if (!best && by_another_path == kHopeless) {
    node.state = State::kFailed;
    return;
  }
  if (visit.closure_cost < kHopeless && may_close(node)) {
    const Cost cost = visit.closure_cost * closure_growth(node);
    const bool is_cheapest = cost < least && cost <= visit.limit;
    if (is_cheapest || node.work > kWorkBeforeClosure * cost) return try_closure(visit.id);
    second = std::min(second, std::max(least, cost));
    least = std::min(least, cost);
  }
  if (least > visit.limit) return leave_open(std::min(least, by_another_path));
  node.cost = least;
  const Cost limit = std::min(visit.limit, kPatience * second);
  descend(node, *best, limit / weight(node, best->move, graph_.goal()));
}

// Every reply needs an answer. The dearest comes first, since it is the likeliest to have none.
void Growth::answer(const Visit& visit, Node& node) {
  Edge* dearest = nullptr;
  Cost most = 0, sum = 0;
  for (Edge& edge : graph_.edges(node)) {
    const Node& child = graph_[edge.child];
    if (child.state == State::kProved) continue;
    if (child.state == State::kFailed) {
      node.state = State::kFailed;
      return;
    }
    if (Path::holds(child)) {
      if (!path_.lean_on(edge.child, false)) return leave_open(kPatience * visit.limit);
      continue;
    }
    const Cost cost = cost_of(edge);
    sum += cost;
    if (!dearest || cost > most) {
      most = cost;
      dearest = &edge;
    }
  }
  if (!dearest) return leave_closed();
  if (sum > visit.limit) return leave_open(sum);
  node.cost = sum;
  // A little slack, so that rounding cannot send the search in and straight out again for ever.
  descend(node, *dearest, std::max(visit.limit - (sum - most), most) * 1.01f);
}

void Growth::try_closure(NodeId id) {
  Node& node = graph_[id];
  const float size = placements(node.board.unpacked(), kDefender);
  const bool has_failed = node.avoided == Daring::kKeepMaterial;
  closure_.prove(id, kClosureNodes * size * closure_growth(node),
                 has_failed ? Daring::kAnything : Daring::kKeepMaterial);
  ++node.closures_tried;
}

void Growth::leave_closed() {
  const Node& node = leave();
  path_.pop_closed();
  if (!node.move) return;
  ++successes(node, node.move);
  if (!visits_.empty()) visits_.back().last_answer = node.move;
}

void Growth::leave_open(Cost cost) {
  Node& node = leave();
  path_.pop_open();
  node.cost = std::min(cost, kHopeless / 2);
}

Node& Growth::leave() {
  const Visit visit = visits_.back();
  visits_.pop_back();
  Node& node = graph_[visit.id];
  const auto work = float(graph_.nodes() - visit.entered);
  node.work += work;
  if (visit.new_material && node.state != State::kFailed) wishes_.add(node, work);
  return node;
}

Cost Growth::cost_of(const Edge& edge) {
  const Node& child = graph_[edge.child];
  if (child.state == State::kFailed) return kHopeless;
  return child.cost > 0 ? child.cost : edge.estimate;
}

float& Growth::successes(const Node& node, Move move) {
  const Square from = origin(move);
  return successes_[std::size_t((kind_of(node.board.at(from)) * kSquares + from) * kSquares +
                                target(move))];
}

}  // namespace xq::cycles

#include "cycles/path.h"

#include <algorithm>

namespace xq::cycles {
namespace {

// What was assumed once is likely to close again at once.
constexpr Cost kAlmostClosed = 1;

}  // namespace

void Path::push(NodeId id, bool by_calm_move) {
  Node& node = graph_[id];
  const auto order = std::uint32_t(assumed_.size() + 1);
  Step step{id, order, 0, order};
  if (!steps_.empty()) {
    step.calm_from = by_calm_move ? order : steps_.back().calm_from;
    step.barrier = follows_a_quiet_defence(node) ? order : steps_.back().barrier;
  }
  assumed_.push_back(id);
  steps_.push_back(step);
  node.order = order;
  node.on_path = true;
}

bool Path::lean_on(NodeId id, bool by_calm_move) {
  const Node& node = graph_[id];
  Step& last = steps_.back();
  if (node.order < last.barrier || follows_a_quiet_defence(node)) return false;
  if (!by_calm_move && forces_a_return(id, graph_.new_stamp())) return false;
  last.leans_on = std::min(last.leans_on, node.order);
  return true;
}

void Path::pop_closed() {
  const Step step = pop();
  const std::uint32_t first = graph_[step.id].order;
  if (step.leans_on < first) {
    steps_.back().leans_on = std::min(steps_.back().leans_on, step.leans_on);
    return;
  }
  for (; assumed_.size() >= first; assumed_.pop_back()) {
    Node& closed = graph_[assumed_.back()];
    closed.state = State::kProved;
    closed.order = 0;
  }
}

void Path::pop_open() {
  const std::uint32_t first = graph_[pop().id].order;
  for (; assumed_.size() >= first; assumed_.pop_back()) {
    Node& reopened = graph_[assumed_.back()];
    reopened.cost = kAlmostClosed;
    reopened.order = 0;
  }
}

// Whether the goal is a win, and the moves to this node are defences that give no check.
bool Path::follows_a_quiet_defence(const Node& node) const {
  return graph_.goal() == Goal::kWin && node.attacker_moves && !node.in_check;
}

// Whether a line with no calm move leads from a node to the path's last stretch without one.
bool Path::forces_a_return(NodeId id, std::uint32_t stamp) {
  Node& node = graph_[id];
  if (!holds(node) || node.seen == stamp) return false;
  if (node.on_path) return node.order >= steps_.back().calm_from;
  node.seen = stamp;
  if (node.attacker_moves) {
    Edge& edge = *graph_.edge_of(node, node.move);
    return !graph_.is_calm(node, edge) && forces_a_return(edge.child, stamp);
  }
  for (const Edge& edge : graph_.edges(node))
    if (forces_a_return(edge.child, stamp)) return true;
  return false;
}

Path::Step Path::pop() {
  const Step step = steps_.back();
  steps_.pop_back();
  graph_[step.id].on_path = false;
  return step;
}

}  // namespace xq::cycles

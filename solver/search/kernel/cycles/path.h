// The path of a depth-first search in which a cycle can be a success.
//
// A move back to a node on the path closes its line, if the goal allows that cycle. A node that is
// closed in this way is only *assumed*: it waits on a stack, as in Tarjan's algorithm for
// components. When the first node that it leans on is closed too, they are all proved together.
// When a node is left open instead, all that was assumed below it is taken back.
//
// The goal allows a cycle if the attacker makes a calm move on it (see `Graph::is_calm`). For a
// win, the defender must also check with every move on it. Every cycle is tested at the latest
// when its last node is closed, since all its other moves are fixed by then.
#pragma once

#include "cycles/graph.h"

namespace xq::cycles {

class Path {
 public:
  explicit Path(Graph& graph) : graph_(graph) {}

  // Whether a node is on the path or assumed. A move to it can be leant on, but not followed.
  static bool holds(const Node& node) { return node.order && node.state == State::kOpen; }

  void push(NodeId id, bool by_calm_move);
  // Lets the last node rest on a move to one that the path holds, if the goal allows every cycle
  // that this closes.
  bool lean_on(NodeId id, bool by_calm_move);
  // Every line from the last node is proved, or leant on.
  void pop_closed();
  void pop_open();

 private:
  // The numbers are places on `assumed_`, as `Node::order` is.
  struct Step {
    NodeId id;
    std::uint32_t calm_from;  // the path has no calm move from here on
    std::uint32_t barrier;    // no cycle may reach back before here
    std::uint32_t leans_on;   // the first node that something from here on was assumed on
  };

  bool follows_a_quiet_defence(const Node& node) const;
  bool forces_a_return(NodeId id, std::uint32_t stamp);
  Step pop();

  Graph& graph_;
  std::vector<Step> steps_;
  std::vector<NodeId> assumed_;  // the path's nodes too
};

}  // namespace xq::cycles

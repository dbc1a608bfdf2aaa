// Growing a graph where a proof looks cheapest, until it closes.
//
// This is a depth-first search on proof numbers alone, in which a cycle can be a success. A move
// back to a node on the path costs nothing, if the goal allows the cycle that it closes. A node
// that is closed in this way is only *assumed*: it waits on `assumed_`, as in Tarjan's algorithm
// for components. When the first node that it leans on is closed too, they are all proved
// together. When a node is left open instead, all that was assumed below it is taken back.
//
// The goal allows a cycle if the attacker makes a calm move on it (see `Graph::is_calm`). For a
// win, the defender must also check with every move on it.
//
// Costs depend on the path by which they were found. That can only delay a proof or miss it: no
// failure here is ever reported.
#pragma once

#include "cycles/closure.h"
#include "cycles/wishes.h"

namespace xq::cycles {

class Growth {
 public:
  Growth(Graph& graph, Wishes& wishes) : graph_(graph), wishes_(wishes), closure_(graph) {}

  // Returns once the root is settled or hopeless, or throws `Stopped` or `Full`.
  void prove(NodeId root);
  Closure& closure() { return closure_; }

 private:
  // A node on the path. The numbers are places in `assumed_`, as in `Node::order`.
  struct Visit {
    NodeId id;
    Cost limit;               // it is left open once it costs more
    std::uint32_t calm_from;  // the path has no calm move from here on
    std::uint32_t barrier;    // no cycle may reach back before here
    std::uint64_t entered;    // the work done by then
    Cost closure_cost;        // of its first closure, or kHopeless
    bool within_closure;      // it or a node before it has a closure cost
    bool new_material;        // it needs another table than the node before it
    std::uint32_t leans_on;   // the first node that something below it was assumed on
  };

  void descend(Node& parent, Edge& edge, Cost limit);
  void enter(NodeId id, Cost limit, bool by_calm_move, bool new_material);
  void choose(Visit& visit, Node& node);
  void answer(Visit& visit, Node& node);
  void recall_answers(Node& node);
  void try_closure(Node& node);
  void leave_closed();
  void leave_open(Cost cost);
  void leave();

  Cost cost_of(const Edge& edge);
  bool may_lean_on(const Visit& visit, NodeId id, bool by_calm_move);
  bool forces_a_return(const Visit& visit, NodeId id, std::uint32_t stamp);

  Graph& graph_;
  Wishes& wishes_;
  Closure closure_;
  float successes_[8][kSquares][kSquares] = {};
  std::vector<Visit> path_;
  std::vector<NodeId> assumed_;  // the path's nodes too
};

}  // namespace xq::cycles

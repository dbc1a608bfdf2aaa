// Growing a graph where a proof looks cheapest, until it closes.
//
// This is a depth-first search on proof numbers alone; `Path` deals with its cycles. Costs depend
// on the path by which they were found. That can only delay a proof or miss it: no failure here is
// ever reported.
#pragma once

#include "cycles/closure.h"
#include "cycles/path.h"
#include "cycles/wishes.h"

namespace xq::cycles {

class Growth {
 public:
  Growth(Graph& graph, Wishes& wishes)
      : graph_(graph), wishes_(wishes), path_(graph), closure_(graph) {}

  // Returns once the root is settled or hopeless, or throws `Stopped` or `Full`.
  void prove(NodeId root);
  Closure& closure() { return closure_; }

 private:
  // A node on the path.
  struct Visit {
    NodeId id;
    Cost limit;                     // it is left open once it costs more
    std::uint64_t entered;          // the work done by then
    bool new_material;              // it needs another table than the node before it
    bool within_closure = false;    // it or a node before it may start a closure
    Cost closure_cost = kHopeless;  // if it may: that of the first try
    Move last_answer = kNoMove;     // for the defender: what met the reply before
  };

  void descend(Node& parent, Edge& edge, Cost limit);
  void enter(NodeId id, Cost limit, bool by_calm_move, bool new_material);
  void recall_answers(Node& node);
  void choose(const Visit& visit, Node& node);
  void answer(const Visit& visit, Node& node);
  void try_closure(NodeId id);
  void leave_closed();
  void leave_open(Cost cost);
  Node& leave();
  Cost cost_of(const Edge& edge);
  float& successes(const Node& node, Move move);

  Graph& graph_;
  Wishes& wishes_;
  Path path_;
  Closure closure_;
  std::vector<Visit> visits_;
  // By the kind, origin and target of an attacker's move: how often it has closed a node.
  std::vector<float> successes_ = std::vector<float>((kSoldier + 1) * kSquares * kSquares);
};

}  // namespace xq::cycles

// Proving a fortress: where the defender's pieces can stand in few ways, visit them all.
//
// Proof numbers are no guide there, since every move leads to as many positions as every other.
// So the attacker keeps to one move until it is refuted, and prefers set-ups that it has used
// before. The result is the greatest fixed point: what is left when nothing more is refuted.
#pragma once

#include <algorithm>
#include <unordered_map>

#include "cycles/graph.h"

namespace xq::cycles {

class Closure {
 public:
  explicit Closure(Graph& graph) : graph_(graph) {}

  // Tries to prove that the attacker holds, for about `nodes`. Called again, it carries on.
  void prove(NodeId root, double nodes, Daring daring);

 private:
  bool gather(NodeId root, std::size_t most_new);
  bool withdraw_refuted();
  bool object_to_forcing_cycles();

  bool is_lost(const Node& node) const;
  void avoid(Node& node) const { node.avoided = std::max(node.avoided, daring_); }
  bool is_refuted(const Edge& edge);
  Edge* choose(Node& node);
  Edge* favourite(Node& node);
  bool admit(Node& node);

  Graph& graph_;
  Daring daring_ = Daring::kNone;
  Cost dearest_ = 0;  // the replies that it may allow
  // The open nodes that the present choices reach, nearest first.
  std::vector<NodeId> reached_;
  // How often the attacker has chosen each way for its own pieces to stand.
  std::unordered_map<std::uint64_t, int> set_ups_;
};

}  // namespace xq::cycles

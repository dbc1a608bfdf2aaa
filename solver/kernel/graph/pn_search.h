// Depth-first proof-number search of the graph, for holding and for winning.
//
// It has no disproof numbers; `Path` deals with the cycles. Costs depend on the path by which they
// were found. That can only delay a proof or miss it: no failure here is ever reported. At the
// attacker's turn it may hand the position to a leaf solver: to df-pn, or to a fortress search.
#pragma once

#include "graph/fortress.h"
#include "graph/replay.h"
#include "graph/table_candidates.h"

namespace xq::graph {

// One thread's search.
class ProofNumberSearch {
 public:
  ProofNumberSearch(Graph& graph, Worker& worker, std::size_t fortress_bytes)
      : context(graph, worker), fortress(context, evaluator, fortress_bytes) {}

  // For the position on the board. Returns once its claim is settled or given up, or throws
  // `Stopped` or `GraphFull`.
  void prove(Side to_move);

  GraphContext context;
  Evaluator evaluator{graph_network};
  FortressSearch fortress;
  TableCandidates candidates;
  Observer* observer = nullptr;

 private:
  struct Child {
    Key node;  // `Keys::of_node`
    Cost cost;
    Move move;
    std::uint8_t penalty;  // as df-pn's
    bool is_evaluated;     // else its cost comes from its parent's policy alone
  };
  using Children = MoveStack<Child>::List;
  class Visit;

  template <Side Us>
  Cost search(const Keys& keys, Cost limit, Move arrival, bool is_new_material);
  Cost choose_attack(Visit& visit, const Children& attacks, Cost limit);
  Cost answer_replies(Visit& visit, const Children& replies, Cost limit);
  template <Side Us>
  void descend(const Visit& visit, Child& child, Cost limit);
  template <Side Us>
  void list_children(const Keys& keys, Cost limit, Children& children);
  template <Side Us>
  Cost evaluate(const Keys& keys);
  void evaluate_replies(const Keys& keys, const Children& replies, Cost enough);
  template <Side Us>
  void refresh(const Children& children);
  Cost cost_by_dfpn(const Visit& visit);
  Cost run_dfpn(const Visit& visit, Cost limit);
  void try_fortress(Visit& visit);
  bool must_return() const;

  Path path_{context, Offences::kAll};
  Replay replay_{context};
  MoveStack<Child> children_;
  // When the meter gets here, a fortress search is due at a node of the path.
  std::uint64_t fortress_due_ = UINT64_MAX;
};

}  // namespace xq::graph

// One thread's state in a search of the graph, which the search shares with its leaf solvers.
#pragma once

#include "graph/graph.h"
#include "graph/keys.h"
#include "graph/leaves.h"
#include "mate/parallel_search.h"
#include "referee/referee.h"

namespace xq::graph {

// What a win by rule may rest on. Perpetual check loses under both sets of rules.
enum class Offences { kChecks, kAll };

class GraphContext {
 public:
  GraphContext(Graph& shared, Worker& worker) : graph(shared), c(worker.c), dfpn(worker.dfpn) {}

  Entry find(const Keys& keys, Side to_move) const {
    return graph.find(keys.of_node(to_move), to_move, leaves.goal);
  }
  Entry find_or_add(const Keys& keys, Side to_move) const {
    return graph.find_or_add(keys.of_node(to_move), to_move, leaves.goal);
  }

  // Settles the claim of a position if it is a leaf.
  Status settle_leaf(Board& b, Entry entry);
  // The same, or if the side to move has a short mate by checks. That is sought again, and further,
  // once the work below the node has made it worth it.
  Status settle(Board& b, Entry entry);
  // The side to move has a mate by checks, which the certificate's writer finds again.
  void note_short_mate(Entry entry, bool is_in_one);

  // Whether an attacker's move makes every cycle through it acceptable for the goal. It must be
  // idle, or against perpetual check just give no check.
  bool is_non_forcing(Board& b, Move attack, Offences counted);
  // As `Referee::offences`.
  Bitboard offences(Board& b, Move defence, Offences counted);

  Graph& graph;
  Context& c;
  Dfpn& dfpn;
  Leaves leaves{Goal::kHold};

 private:
  static constexpr long kNodesForThreats = 500;

  template <class Ask>
  auto ask_referee(Ask&& ask);

  Referee referee_{kNodesForThreats};
};

}  // namespace xq::graph

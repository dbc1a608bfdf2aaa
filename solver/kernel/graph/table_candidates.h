// Which endgame tables would save the most work, were they built.
#pragma once

#include <unordered_map>
#include <vector>

#include "board/packed_board.h"
#include "graph/leaves.h"

namespace xq::graph {

struct TableCandidate {
  PackedBoard board;  // one position of the table
  Side to_move;
  Goal goal;
  float size;       // an estimate of the fewest positions that a bitbase has
  float work;       // the nodes spent in it so far, or in the tables below it
  float most_work;  // of those, below `board`
};

struct CandidateLimits {
  std::size_t most;
  float largest, per_node;  // in positions: of any table, and for each node of its work
};

class TableCandidates {
 public:
  // The search leaves this position open, having come to it from another table.
  void add(const Board& b, Entry entry, std::uint64_t work);
  // Adds another thread's, which then has none.
  void take_over(TableCandidates& others);
  // Those with the most work, and whose claim the tables do not settle yet.
  std::vector<TableCandidate> best(const tables::Tablebase* tables, Rules rules,
                                   CandidateLimits limits);

 private:
  template <class Make>
  void add(std::uint64_t key, float work, float most_work, Make&& make);

  // By the goal, the material, and the ranks of the soldiers.
  std::unordered_map<std::uint64_t, TableCandidate> candidates_;
};

}  // namespace xq::graph

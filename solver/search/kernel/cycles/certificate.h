// Writing a proved node out as a certificate. Nothing here is trusted: the checker comes next.
#pragma once

#include <optional>
#include <vector>

#include "cycles/growth.h"

namespace xq::cycles {

// The words of a certificate are its nodes in order, each a kind, a move (or kNoMove), and then:
//   kPlayed: the number of replies, and for each its move and its node;
//   kTable:  the material of each side, four bits for each kind, once the move is played;
//            and the attacker's moves to mate, or 0.
// If the defender moves first, the first entry is no node: it lists those moves as its replies.
enum Entry : std::uint32_t { kPlayed, kTable };

enum class Detail : int {
  kShortest,  // a move into a table is a table node too; only our own checker reads this
  kTableNodes,
  kWhole,  // no table nodes
};

// What works out the tables' results, which give no moves but for mates.
struct Unfolding {
  Unfolding(Leaves leaves, std::size_t bytes, Meter& meter);

  Graph graph;
  Wishes wishes;
  Growth growth{graph, wishes};
};

// None if it would take more than `most_nodes`. `unfolding` is needed for Detail::kWhole.
std::optional<std::vector<std::uint32_t>> write_certificate(Graph& graph, Unfolding* unfolding,
                                                            const Board& root, Side to_move,
                                                            Detail detail, std::size_t most_nodes);

}  // namespace xq::cycles

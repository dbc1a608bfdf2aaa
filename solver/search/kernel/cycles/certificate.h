// Writing a proved node out as a certificate. Nothing here is trusted: the checker comes next.
#pragma once

#include <optional>
#include <unordered_map>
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

// The attacker's moves in a win that another search has proved, by each position's `Key::main`.
using GivenMoves = std::unordered_map<std::uint64_t, Move>;

struct Form {
  Detail detail;
  std::size_t most_nodes;
  // Unless it is empty, these are followed in place of the graph's own.
  GivenMoves given;
};

// None if it would take too many nodes. `unfolding` is needed for Detail::kWhole.
std::optional<std::vector<std::uint32_t>> write_certificate(Graph& graph, Unfolding* unfolding,
                                                            const Board& root, Side to_move,
                                                            const Form& form);

}  // namespace xq::cycles

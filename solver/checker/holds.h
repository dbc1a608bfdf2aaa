// The claim that a side holds: it is never mated, and makes an idle move on every cycle.
#pragma once

#include "chinese.h"
#include "cycles.h"

namespace checker {

inline int followed(int point, Move move) { return point == move.from ? move.to : point; }

// Rejects a cycle on which the claimant chases one piece with every move, in Fairy-Stockfish's
// reading. A vertex is a node with one of its victims.
inline void require_no_fairy_perpetual(const Walk& walk, const Nodes& nodes) {
  Nodes pairs;
  for (const std::uint32_t node : nodes) {
    const Points victims = chased(walk.board(node), walk.move(node), Protection::kFairy);
    for (int victim = 0; victim < kPoints && victims.any(); ++victim)
      if (victims[victim]) pairs.push_back(node * kPoints + victim);
  }
  static_assert(kMostNodes * kPoints < UINT32_MAX);
  Graph graph;
  for (const std::uint32_t pair : pairs) {
    for (const Reply& reply : walk.replies(pair / kPoints)) {
      const std::uint32_t next = reply.node * kPoints + followed(pair % kPoints, reply.move);
      if (const auto place = place_among(pairs, next)) graph.targets.push_back(*place);
    }
    graph.end_vertex();
  }
  const std::vector<Nodes> found = components(graph);
  if (!found.empty()) throw Rejected{"no-idle-move", pairs[found[0][0]] / kPoints};
}

// The walk has shown that the side always has a move. What is left is its own offences.
inline void check_holds(const Walk& walk, int rules, const Host& host) {
  Nodes nodes;
  for (const Nodes& component : all_cycles(walk))
    nodes.insert(nodes.end(), component.begin(), component.end());
  std::sort(nodes.begin(), nodes.end());
  if (rules & kChinese) {
    Certain certain(host);
    const auto offences = cycles_among(walk, nodes, [&](std::uint32_t node) {
      const Board board = walk.board(node);
      return !is_step_back(board, walk.move(node)) && !certain.is_idle(board, walk.move(node));
    });
    if (!offences.empty()) certain.fail("no-idle-move", offences[0][0]);
  }
  if (rules & kWxf) {
    const auto offends = [&](std::uint32_t node) {
      return !is_idle(walk.board(node), walk.move(node), false);
    };
    require_none(cycles_among(walk, nodes, offends), "no-idle-move");
    require_no_fairy_perpetual(walk, nodes);
  }
}

}  // namespace checker

// The claim of a mate: no line can go on for ever, or for longer than is claimed.
#pragma once

#include "walk.h"

namespace checker {

// The nodes that are reached, each after all that it leads to. Throws if there is a cycle.
inline Nodes children_first(const Walk& walk) {
  enum State : std::uint8_t { kNew, kOnThePath, kDone };
  std::vector<State> states(walk.strategy.nodes.size(), kNew);
  Nodes order, pending = walk.roots;
  order.reserve(walk.reached.size());
  while (!pending.empty()) {
    const std::uint32_t node = pending.back();
    if (states[node] == kNew) {
      states[node] = kOnThePath;
      for (const Reply& reply : walk.replies(node)) {
        require(states[reply.node] != kOnThePath, "cycle", node);
        if (states[reply.node] == kNew) pending.push_back(reply.node);
      }
      continue;
    }
    if (states[node] == kOnThePath) order.push_back(node);
    states[node] = kDone;
    pending.pop_back();
  }
  return order;
}

// The moves on the longest line. `heights` has those of the table nodes.
inline std::size_t longest_line(const Walk& walk, const Nodes& order, Nodes heights,
                                bool checks_only) {
  for (const std::uint32_t node : order) {
    if (walk.is_table(node)) continue;
    require(!checks_only || walk.gives_check(node), "quiet-move", node);
    for (const Reply& reply : walk.replies(node))
      heights[node] = std::max(heights[node], heights[reply.node]);
    ++heights[node];
  }
  std::uint32_t longest = 0;
  for (const std::uint32_t root : walk.roots) longest = std::max(longest, heights[root]);
  return longest;
}

}  // namespace checker

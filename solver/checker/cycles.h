// Which nodes of a graph lie on a cycle.
#pragma once

#include <iterator>

#include "walk.h"

namespace checker {

// Its vertices are 0, 1, 2 and so on, and each has a list of those that it leads to.
struct Graph {
  Nodes starts = {0}, targets;

  void end_vertex() { starts.push_back(std::uint32_t(targets.size())); }
  std::size_t size() const { return starts.size() - 1; }
};

// The sets of two or more vertices that can all reach each other, each in order. A move and a
// reply always change the board, so none leads to itself. This is Gabow's path-based search.
inline std::vector<Nodes> components(const Graph& graph) {
  constexpr std::uint32_t kNew = UINT32_MAX, kDone = UINT32_MAX - 1;
  std::vector<Nodes> found;
  Nodes places(graph.size(), kNew), next(graph.starts), stack, beginnings, path;
  const auto push = [&](std::uint32_t vertex) {
    places[vertex] = std::uint32_t(stack.size());
    beginnings.push_back(places[vertex]);
    stack.push_back(vertex);
    path.push_back(vertex);
  };
  for (std::uint32_t root = 0; root < graph.size(); ++root) {
    if (places[root] == kNew) push(root);
    while (!path.empty()) {
      const std::uint32_t vertex = path.back();
      if (next[vertex] < graph.starts[vertex + 1]) {
        const std::uint32_t target = graph.targets[next[vertex]++];
        if (places[target] == kNew) push(target);
        while (beginnings.back() > places[target]) beginnings.pop_back();
        continue;
      }
      path.pop_back();
      if (beginnings.back() != places[vertex]) continue;
      Nodes members(stack.begin() + beginnings.back(), stack.end());
      stack.resize(beginnings.back());
      beginnings.pop_back();
      for (const std::uint32_t member : members) places[member] = kDone;
      std::sort(members.begin(), members.end());
      if (members.size() > 1) found.push_back(std::move(members));
    }
  }
  std::sort(found.begin(), found.end());
  return found;
}

// The place of `node` among nodes that are in order, if it is one of them.
inline std::optional<std::uint32_t> place_among(const Nodes& nodes, std::uint32_t node) {
  const auto found = std::lower_bound(nodes.begin(), nodes.end(), node);
  if (found == nodes.end() || *found != node) return std::nullopt;
  return std::uint32_t(found - nodes.begin());
}

// The components of those of the walk's `nodes`, which are in order, that pass a test.
template <class Test>
std::vector<Nodes> cycles_among(const Walk& walk, const Nodes& nodes, Test&& is_kept) {
  Nodes kept;
  std::copy_if(nodes.begin(), nodes.end(), std::back_inserter(kept), is_kept);
  Graph graph;
  for (const std::uint32_t node : kept) {
    for (const Reply& reply : walk.replies(node))
      if (const auto place = place_among(kept, reply.node)) graph.targets.push_back(*place);
    graph.end_vertex();
  }
  std::vector<Nodes> found = components(graph);
  for (Nodes& component : found)
    for (std::uint32_t& member : component) member = kept[member];
  return found;
}

inline std::vector<Nodes> all_cycles(const Walk& walk) {
  Graph graph;
  for (std::size_t node = 0; node < walk.strategy.nodes.size(); ++node) {
    if (walk.has(node))
      for (const Reply& reply : walk.replies(node)) graph.targets.push_back(reply.node);
    graph.end_vertex();
  }
  return components(graph);
}

inline void require_none(const std::vector<Nodes>& cycles, const char* code) {
  if (!cycles.empty()) throw Rejected{code, cycles[0][0]};
}

}  // namespace checker

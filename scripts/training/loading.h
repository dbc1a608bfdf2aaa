// The arguments that `playing.py` passes, as the kernel's types.
#pragma once

#include <fstream>
#include <iterator>
#include <memory>
#include <sstream>
#include <string>
#include <vector>

#include "board/letters.h"
#include "provers.h"

namespace xq::training {

struct Start {
  Board board;
  Goal goal;
};

// `text` holds boards, each followed by its goal: `mate`, `win` or `hold`.
inline std::vector<Start> read_starts(const char* text) {
  std::vector<Start> starts;
  std::istringstream words(text);
  for (std::string points, goal; words >> points >> goal;)
    starts.push_back({board_of(points), goal == "mate"  ? Goal::kMate
                                        : goal == "win" ? Goal::kWin
                                                        : Goal::kHold});
  return starts;
}

inline void load_weights(Network& network, const char* path) {
  std::ifstream file(path, std::ios::binary);
  const std::string weights(std::istreambuf_iterator<char>(file), {});
  if (!weights.empty()) network.load(weights.data(), weights.size());
}

// The graph if that has weights, and else df-pn. A process may load weights only once.
inline std::unique_ptr<Prover> load_prover(const char* mate_weights, const char* graph_weights,
                                           const tables::Tablebase* tables) {
  load_weights(mate_network, mate_weights);
  if (!graph_weights) return std::make_unique<MateProver>();
  load_weights(graph_network, graph_weights);
  return std::make_unique<GraphProver>(tables);
}

}  // namespace xq::training

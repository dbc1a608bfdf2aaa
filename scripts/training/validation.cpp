// Counts the nodes that a search takes to prove each of some boards, to compare weights by.
#include "loading.h"
#include "node_limit.h"

using namespace xq;

// Each of the `starts` gets `nodes`. `counts` gets what each took, or 0 if it was not proved.
extern "C" void validate(const char* mate_weights, const char* graph_weights,
                         const tables::Tablebase* tables, const char* starts, std::uint64_t nodes,
                         std::uint64_t* counts) {
  const auto prover = training::load_prover(mate_weights, graph_weights, tables);
  Context& context = prover->worker.c;
  training::NodeLimit limit(context.meter);
  prover->watch(limit);
  for (const auto& [board, goal] : training::read_starts(starts)) {
    prover->restart(goal);
    context.board = board;
    limit.allow(nodes);
    const std::uint64_t before = context.meter.nodes();
    *counts++ = prover->search(kNoMove) ? context.meter.nodes() - before + 1 : 0;
  }
}

// Counts the nodes that a search takes to prove each of some boards, to compare weights by.
#include "loading.h"

namespace {

using namespace xq;

class NodeLimit final : public Observer {
 public:
  explicit NodeLimit(const Context& context) : context_(context) {}

  void allow(std::uint64_t nodes) { last_node_ = context_.meter.nodes() + nodes; }

 private:
  void evaluated(Key, Side, ProofNumbers&) override {}
  void searched(Key, Side, std::uint64_t, ProofNumbers) override {}
  bool should_stop() const override { return context_.meter.nodes() >= last_node_; }

  const Context& context_;
  std::uint64_t last_node_ = 0;
};

}  // namespace

// Each of the `starts` gets `nodes`. `counts` gets what each took, or 0 if it was not proved.
extern "C" void validate(const char* mate_weights, const char* graph_weights,
                         const tables::Tablebase* tables, const char* starts, std::uint64_t nodes,
                         std::uint64_t* counts) {
  const auto prover = training::load_prover(mate_weights, graph_weights, tables);
  Context& context = prover->worker.c;
  NodeLimit limit(context);
  prover->watch(limit);
  for (const auto& [board, goal] : training::read_starts(starts)) {
    prover->restart(goal);
    context.board = board;
    limit.allow(nodes);
    const std::uint64_t before = context.meter.nodes();
    *counts++ = prover->search(kNoMove) ? context.meter.nodes() - before + 1 : 0;
  }
}

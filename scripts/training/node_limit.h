// Stops a search after so many nodes, and does nothing else.
#pragma once

#include "mate/context.h"
#include "mate/dfpn/observer.h"

namespace xq::training {

class NodeLimit : public Observer {
 public:
  explicit NodeLimit(const Meter& meter) : meter_(meter) {}

  void allow(std::uint64_t nodes) { last_node_ = meter_.nodes() + nodes; }

 private:
  void evaluated(Key, Side, ProofNumbers&) override {}
  void searched(Key, Side, std::uint64_t, ProofNumbers) override {}
  bool should_stop() const override { return meter_.nodes() >= last_node_; }

  const Meter& meter_;
  std::uint64_t last_node_ = 0;
};

}  // namespace xq::training

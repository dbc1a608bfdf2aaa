// Counting work, and ending a query when its budget does.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>

#include "base/compiler.h"

namespace xq {

// Thrown through a search or a build to end it. Nothing is stored on the way out, so no unfinished
// result can enter a table.
struct Stopped {};

class Meter {
 public:
  std::uint64_t nodes() const { return nodes_; }
  void reset() { nodes_ = 0; }

  // Allows `nodes` more, and asks `must_stop` every few thousand.
  void allow(std::uint64_t nodes, std::function<bool()> must_stop) {
    last_ = nodes_ + nodes;
    next_poll_ = std::min(last_, nodes_ + kPollNodes);
    must_stop_ = std::move(must_stop);
  }

  // Work that takes as long as several nodes is counted as several.
  void count(std::uint64_t nodes = 1) {
    if (nodes_ + nodes > next_poll_) poll(nodes);
    nodes_ += nodes;
  }

 private:
  static constexpr std::uint64_t kPollNodes = 2048;

  XQ_NOINLINE void poll(std::uint64_t nodes) {
    // Work that does not fit uses up what is left, or the caller would offer that again for ever.
    const bool fits = nodes_ + nodes <= last_;
    if (!fits) nodes_ = last_;
    if (!fits || must_stop_()) throw Stopped{};
    next_poll_ = std::min(last_, nodes_ + kPollNodes);
  }

  std::uint64_t nodes_ = 0, next_poll_ = 0, last_ = 0;
  std::function<bool()> must_stop_;
};

}  // namespace xq

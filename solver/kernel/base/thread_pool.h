// A parallel loop over independent tasks. Its threads start when needed, and last with the pool.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "base/meter.h"

namespace xq {

class ThreadPool {
 public:
  using Task = std::function<void(std::size_t task, int thread)>;

  // `must_stop` is only ever asked on the calling thread.
  ThreadPool(int threads, std::function<bool()> must_stop);
  ~ThreadPool();

  int threads() const { return threads_; }

  void check_stop() const {
    if (must_stop_()) throw Stopped{};
  }

  // Runs tasks 0 to `tasks` - 1. `work_units` estimates their total cost, in visits to a table's
  // row. The first exception of any task ends them all and is rethrown here.
  void run(std::size_t tasks, std::size_t work_units, const Task& task) const;

 private:
  class Helpers;

  const int threads_;
  const std::function<bool()> must_stop_;
  const std::unique_ptr<Helpers> helpers_;
};

}  // namespace xq

// Divides independent tasks among threads.
#pragma once

#include <cstddef>
#include <functional>

namespace xq::endgame {

// Thrown when the caller has asked for the work to stop.
struct Cancelled {};

class Crew {
 public:
  using Task = std::function<void(std::size_t task, int hand)>;

  // `must_stop` is only ever asked on the calling thread.
  Crew(int hands, std::function<bool()> must_stop)
      : hands_(hands), must_stop_(std::move(must_stop)) {}

  int hands() const { return hands_; }

  void check_stop() const {
    if (must_stop_()) throw Cancelled{};
  }

  // Runs tasks 0 to `tasks` - 1, which visit about `rows` rows in all. The first exception of any
  // task ends them and is thrown here.
  void run(std::size_t tasks, std::size_t rows, const Task& task) const;

 private:
  const int hands_;
  const std::function<bool()> must_stop_;
};

}  // namespace xq::endgame

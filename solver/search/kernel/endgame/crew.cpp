#include "endgame/crew.h"

#include <algorithm>
#include <atomic>
#include <deque>
#include <exception>
#include <mutex>

#include "platform/platform.h"

namespace xq::endgame {
namespace {

// Less than this is not worth a thread, nor a look at the clock.
constexpr std::size_t kRowsPerBatch = 2048;

}  // namespace

void Crew::run(std::size_t tasks, std::size_t rows, const Task& task) const {
  const std::size_t batch = std::max<std::size_t>(1, tasks * kRowsPerBatch / (rows + 1));
  std::atomic<std::size_t> next{0};
  std::exception_ptr failure;
  std::mutex mutex;
  const auto work = [&](int hand) {
    try {
      for (std::size_t first; (first = next.fetch_add(batch)) < tasks;) {
        if (hand == 0) check_stop();
        for (std::size_t at = first; at < std::min(first + batch, tasks); ++at) task(at, hand);
      }
    } catch (...) {
      next = tasks;
      const std::lock_guard<std::mutex> lock(mutex);
      if (!failure) failure = std::current_exception();
    }
  };
  {
    std::deque<RoomyThread> helpers;
    const int wanted = int(std::min<std::size_t>(hands_, tasks / batch));
    for (int hand = 1; hand < wanted; ++hand) helpers.emplace_back([&work, hand] { work(hand); });
    work(0);
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace xq::endgame

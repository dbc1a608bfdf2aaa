#include "base/thread_pool.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "base/platform.h"

namespace xq {
namespace {

// Threads take tasks in chunks of about this much work. Less does not pay for a second thread.
constexpr std::size_t kWorkPerChunk = 512;
// Waking a thread takes as long as many a loop does, so it stays awake for this long.
constexpr std::chrono::microseconds kTimeAwake{500};

// The tasks from `next` to `end` are not yet taken. It has a cache line to itself.
struct alignas(64) Share {
  std::atomic<std::size_t> next;
  std::size_t end;
};

}  // namespace

// The threads besides the caller's. One that comes late to a loop is not waited for.
class ThreadPool::Helpers {
 public:
  using Work = std::function<void(int thread)>;

  ~Helpers() {
    is_ending_ = true;
    wake();
  }

  // `work` must not throw, and must be complete however few threads call it.
  void run(int threads, const Work& work) {
    for (int thread = int(threads_.size()) + 1; thread < threads; ++thread)
      threads_.emplace_back([this, thread] { serve(thread); });
    work_ = &work;
    ++runs_;
    wake();
    work(0);
    work_ = nullptr;
    wait_for([this] { return working_ == 0; });
  }

 private:
  void serve(int thread) {
    for (std::uint64_t seen = 0;;) {
      wait_for([&] { return is_ending_ || runs_ != seen; });
      if (is_ending_) return;
      seen = runs_;
      // It counts itself first, so that `run` cannot return while this has its work.
      ++working_;
      if (const Work* work = work_) (*work)(thread);
      --working_;
      wake();
    }
  }

  template <class Condition>
  void wait_for(Condition&& holds) {
    const auto until = std::chrono::steady_clock::now() + kTimeAwake;
    while (std::chrono::steady_clock::now() < until) {
      if (holds()) return;
      std::this_thread::yield();
    }
    std::unique_lock<std::mutex> lock(mutex_);
    ++sleeping_;
    // A plain `wait` would need the C++ library of GCC 12 at run time.
    while (!holds())
      changed_.wait_until(lock, std::chrono::system_clock::now() + std::chrono::hours(1));
    --sleeping_;
  }

  void wake() {
    if (sleeping_ == 0) return;
    const std::lock_guard<std::mutex> lock(mutex_);
    changed_.notify_all();
  }

  std::atomic<const Work*> work_{nullptr};
  std::atomic<std::uint64_t> runs_{0};
  std::atomic<int> working_{0}, sleeping_{0};
  std::atomic<bool> is_ending_{false};
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<NativeThread> threads_;  // last, so that they end before the rest does
};

ThreadPool::ThreadPool(int threads, std::function<bool()> must_stop)
    : threads_(threads), must_stop_(std::move(must_stop)), helpers_(std::make_unique<Helpers>()) {}

ThreadPool::~ThreadPool() = default;

// Each thread begins with the same share of every loop, whose data is then in its cache. After that
// it helps with the others' shares.
void ThreadPool::run(std::size_t tasks, std::size_t work_units, const Task& task) const {
  const std::size_t chunk = std::max<std::size_t>(1, tasks * kWorkPerChunk / (work_units + 1));
  const std::size_t wanted = std::clamp<std::size_t>(tasks / chunk, 1, std::size_t(threads_));
  std::vector<Share> shares(wanted);
  for (std::size_t at = 0; at < wanted; ++at) {
    shares[at].next = at * tasks / wanted;
    shares[at].end = (at + 1) * tasks / wanted;
  }
  std::exception_ptr failure;
  std::mutex mutex;
  const auto take = [&](Share& share, int thread) {
    for (std::size_t first; (first = share.next.fetch_add(chunk)) < share.end;) {
      if (thread == 0) check_stop();
      for (std::size_t at = first; at < std::min(first + chunk, share.end); ++at) task(at, thread);
    }
  };
  const auto work = [&](int thread) {
    try {
      for (std::size_t at = 0; at < wanted; ++at) take(shares[(thread + at) % wanted], thread);
    } catch (...) {
      for (Share& share : shares) share.next = share.end;
      const std::lock_guard<std::mutex> lock(mutex);
      if (!failure) failure = std::current_exception();
    }
  };
  if (wanted > 1)
    helpers_->run(int(wanted), work);
  else
    work(0);
  if (failure) std::rethrow_exception(failure);
}

}  // namespace xq

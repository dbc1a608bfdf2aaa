#include "mate/parallel_search.h"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <list>
#include <mutex>

#include "base/platform.h"

namespace xq {
namespace {

// Less work than this is over before another thread could start.
constexpr std::uint64_t kSingleThreadNodes = 1024;
// A thread makes about so many entries between two polls.
constexpr std::uint64_t kEntriesPerPoll = 2048;
// The caller's stack may be small. This many plies take about 150 KB of it.
constexpr int kPliesOnCallersStack = 128;
constexpr int kPliesOnOwnStack = 1 << 20;
constexpr std::chrono::milliseconds kPollInterval{2};

std::optional<Bounds> unless_stopped(Worker& w, const Board& board, const Limit& limit, int plies,
                                     const ParallelSearch::Job& job) {
  w.c.board = board;
  w.c.plies_left = plies;
  w.c.meter.allow(limit.nodes, limit.must_stop);
  try {
    return job(w);
  } catch (const Stopped&) {
    return std::nullopt;
  }
}

// The outcome of threads that all do one job.
class FirstResult {
 public:
  bool over() const { return over_; }
  void end() { over_ = true; }

  void finish(std::optional<Bounds> result, std::exception_ptr failure) {
    const std::lock_guard<std::mutex> lock(mutex_);
    if (!result_) result_ = result;
    if (!failure_) failure_ = failure;
    over_ = true;
    finished_.notify_one();
  }

  void wait(const std::function<bool()>& must_stop) {
    for (;;) {
      std::unique_lock<std::mutex> lock(mutex_);
      const auto until = std::chrono::system_clock::now() + kPollInterval;
      if (finished_.wait_until(lock, until, [this] { return over(); })) return;
      lock.unlock();
      if (must_stop()) return end();
    }
  }

  // Call it once the threads have ended.
  std::optional<Bounds> result() const {
    if (failure_) std::rethrow_exception(failure_);
    return result_;
  }

 private:
  std::atomic<bool> over_{false};
  std::mutex mutex_;
  std::condition_variable finished_;
  std::optional<Bounds> result_;
  std::exception_ptr failure_;
};

}  // namespace

// Two thirds go to proved bounds, and the rest to proof numbers.
ParallelSearch::ParallelSearch(std::size_t table_bytes, int threads)
    : table_(table_bytes / 3 * 2), numbers_(table_bytes / 3) {
  for (int i = 0; i < threads; ++i)
    workers_.push_back(std::make_unique<Worker>(table_, numbers_, i));
}

void ParallelSearch::restart(Mode mode) {
  table_.restart(mode);
  numbers_.storage().restart();
  deep_ = false;
  use_tables(nullptr);
  for (const auto& worker : workers_) {
    worker->c.meter.reset();
    worker->c.ordering.clear();
    worker->dfpn.corrections.clear();
  }
}

void ParallelSearch::use_tables(const TableProbe* tablebase) {
  for (const auto& worker : workers_)
    worker->c.tablebase = table_.mode() == kAnyMove && !table_.has_barred() ? tablebase : nullptr;
}

std::uint64_t ParallelSearch::nodes() const {
  std::uint64_t total = 0;
  for (const auto& worker : workers_) total += worker->c.meter.nodes();
  return total;
}

std::optional<Bounds> ParallelSearch::run(const Board& board, const Limit& limit, const Job& job) {
  if (workers_.size() == 1 || limit.nodes <= 2 * kSingleThreadNodes)
    return run_alone(board, limit, job);
  const std::uint64_t last_node = nodes() + limit.nodes;
  auto found = run_alone(board, {kSingleThreadNodes, limit.must_stop}, job);
  // The tables can grow only while no threads share them, so the threads pause for that.
  HashTable* const tables[] = {&table_.storage(), &numbers_.storage()};
  bool is_paused = true;
  const auto must_pause_or_stop = [&] {
    is_paused = tables[0]->should_grow() || tables[1]->should_grow();
    return is_paused || limit.must_stop();
  };
  while (!found && is_paused && nodes() < last_node && !limit.must_stop()) {
    is_paused = false;
    for (HashTable* table : tables) table->begin_sharing(kEntriesPerPoll * workers_.size());
    found = run_on_threads(workers_.size(), board, {last_node - nodes(), must_pause_or_stop}, job);
    for (HashTable* table : tables) table->end_sharing();
  }
  return found;
}

// Most jobs are too short to pay for a thread, and stay near the top of the stack. One that goes
// deep is begun again on a thread of its own, where it finds its work so far in the tables.
std::optional<Bounds> ParallelSearch::run_alone(const Board& board, const Limit& limit,
                                                const Job& job) {
  const std::uint64_t started = nodes();
  if (!deep_) {
    try {
      return unless_stopped(*workers_[0], board, limit, kPliesOnCallersStack, job);
    } catch (const TooDeep&) {
      deep_ = true;
    }
  }
  return run_on_threads(1, board, {limit.nodes - (nodes() - started), limit.must_stop}, job);
}

std::optional<Bounds> ParallelSearch::run_on_threads(std::size_t threads, const Board& board,
                                                     const Limit& limit, const Job& job) {
  FirstResult first;
  const Limit each{limit.nodes / threads, [&first] { return first.over(); }};
  const auto work = [&](Worker& w) {
    w.c.busy = threads > 1 ? &busy_ : nullptr;
    try {
      first.finish(unless_stopped(w, board, each, kPliesOnOwnStack, job), nullptr);
    } catch (...) {
      first.finish(std::nullopt, std::current_exception());
    }
    w.c.busy = nullptr;
  };

  {
    std::list<NativeThread> running;
    try {
      for (std::size_t i = 0; i < threads; ++i)
        running.emplace_back([&work, &w = *workers_[i]] { work(w); });
    } catch (const std::bad_alloc&) {
      // Any one thread can do the whole job, so go on with those that started.
      if (running.empty()) throw;
    }
    first.wait(limit.must_stop);
  }
  return first.result();
}

}  // namespace xq

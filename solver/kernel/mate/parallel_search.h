// Runs one job on one thread, or on several that share the transposition tables (lazy SMP).
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "mate/dfpn/dfpn.h"
#include "mate/search_tables.h"

namespace xq {

// One thread's searches.
struct Worker {
  Worker(BoundsTable& bounds, DfpnTable& numbers, int index = 0)
      : thread(index), c(bounds), dfpn(c, numbers) {}

  const int thread;  // from 0
  Context c;
  Dfpn dfpn;
};

// When a job must give up.
struct Limit {
  std::uint64_t nodes;
  std::function<bool()> must_stop;  // called on the calling thread only
};

class ParallelSearch {
 public:
  // A job may be cut short by an exception at any node, and begun again.
  using Job = std::function<Bounds(Worker&)>;

  ParallelSearch(std::size_t table_bytes, int threads);

  // Forgets everything.
  void restart(Mode mode);
  void bar(Key key) { table_.bar(key); }
  // Null for none. A puzzle by checks has no use for one.
  void use_tables(const TableProbe* tablebase);
  std::uint64_t nodes() const;
  const BoundsTable& table() const { return table_; }
  SearchTables tables() { return {table_, numbers_}; }

  // Every worker does the whole job through the shared tables, and the first to finish ends it.
  std::optional<Bounds> run(const Board& board, const Limit& limit, const Job& job);
  // The same with the first worker alone.
  std::optional<Bounds> run_alone(const Board& board, const Limit& limit, const Job& job);

 private:
  std::optional<Bounds> run_on_threads(std::size_t threads, const Board& board, const Limit& limit,
                                       const Job& job);

  BoundsTable table_;
  DfpnTable numbers_;
  BusyTable busy_;
  std::vector<std::unique_ptr<Worker>> workers_;
  bool deep_ = false;  // this puzzle has gone deeper than the caller's stack may
};

}  // namespace xq

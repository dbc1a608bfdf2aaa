// The kernel's queries, run on one thread or several.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "mate/certificate.h"

namespace xq {

struct Query {
  Board board;
  int moves_left;  // from 1 to kMaxMate, counted as in Bounds
  Mode mode;
  std::uint64_t nodes;
  std::function<bool()> must_stop;  // called on the calling thread only
};

struct Keys {
  std::vector<Move> moves;
  bool complete;
};

// A query that runs out of budget returns what is known, which does not settle it.
class Searcher {
 public:
  Searcher(std::size_t table_bytes, int threads);

  // Begins a new puzzle, as if newly made.
  void restart();
  std::uint64_t nodes() const;

  Bounds attack(const Query& q);
  Bounds defend(const Query& q);
  Bounds hunt(const Query& q);
  Keys keys(const Query& q);
  std::optional<Certificate> certificate(const Query& q, std::size_t max_nodes);

 private:
  struct Worker {
    Worker(BoundsTable& table, int thread, std::size_t bytes)
        : c(table, thread), hunter(c, bytes) {}
    Context c;
    Hunter hunter;
  };
  using Job = std::function<Bounds(Worker&)>;

  std::optional<Bounds> run(const Query& q, const Job& job);
  std::optional<Bounds> run_together(const Query& q, std::uint64_t nodes, const Job& job);

  BoundsTable table_;
  Claims claims_;
  std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace xq

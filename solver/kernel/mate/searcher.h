// The kernel's queries about mate.
#pragma once

#include <atomic>
#include <optional>
#include <vector>

#include "mate/certificate.h"
#include "mate/parallel_search.h"

namespace xq {

struct Query {
  Board board;
  int moves_left;  // from 1 to kMaxMate, counted as in Bounds
  Mode mode;       // the attacking moves to try
  Limit limit;
  std::vector<Move> among = {};  // if not empty, the attacker must begin with one of these
  const TableProbe* tablebase = nullptr;
  bool table_nodes = false;  // see CertificateLimits
};

struct Keys {
  std::vector<Move> moves;
  bool complete;
};

// A query that runs out of budget returns what is known, which does not settle it. One that is made
// while another runs, or that tries quiet moves in a puzzle by checks, throws.
class Searcher {
 public:
  Searcher(std::size_t table_bytes, std::size_t certificate_nodes, int threads);

  // Begins a new puzzle, as if newly made. Every mate reported from now on is a mate in `mode`.
  void restart(Mode mode);
  // The same in the present mode, for the mates that never reach `board`. A query about `board`
  // itself must limit its first moves. No tablebase is read, since its mates may go anywhere.
  void bar(const Board& board);
  std::uint64_t nodes() const { return nodes_; }
  SearchTables tables() { return parallel_.tables(); }

  Bounds attack(const Query& q);
  Bounds defend(const Query& q);
  Bounds dfpn(const Query& q);
  // Best play by both sides, where the shortest mate is in `moves_left`. Empty if the budget ends.
  std::vector<Move> best_line(const Query& q);
  Keys keys(const Query& q);
  std::optional<Certificate> certificate(const Query& q);
  // See `extract_refutation`. `among` are the keys.
  std::optional<std::vector<Move>> refutation(const Query& q);
  // Lends the threads and the tables to another search. With `alone`, only the first thread.
  void run(const Query& q, const ParallelSearch::Job& job, bool alone);

 private:
  class QueryLock;

  Bounds known(const Query& q) const;

  ParallelSearch parallel_;
  const std::size_t certificate_nodes_;
  std::atomic<bool> busy_{false};
  std::atomic<std::uint64_t> nodes_{0};  // as of the last query
};

}  // namespace xq

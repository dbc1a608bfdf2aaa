// The kernel's queries about who wins. They share one graph, and borrow the threads and the
// transposition tables of a mate searcher.
#pragma once

#include <memory>

#include "graph/certificate.h"
#include "mate/searcher.h"

namespace xq::graph {

struct Query {
  xq::Query mates;  // the board, the limit, and df-pn's way to the tables
  Side to_move;
  Leaves leaves;
};

class GraphSearcher {
 public:
  // `mates` must outlive it, and be for any moves.
  GraphSearcher(Searcher& mates, int threads, std::size_t bytes);

  // The claim's cost: 0 once it is proved, and kInfinite if more nodes would not help.
  Cost prove(const Query& q);
  Written certificate(const Query& q, const CertificateOptions& options);
  std::vector<TableCandidate> table_candidates(const tables::Tablebase* tables, Rules rules,
                                               CandidateLimits limits);

  Graph graph;

 private:
  ProofNumberSearch& search_of(Worker& worker);

  Searcher& mates_;
  const std::size_t fortress_bytes_;
  std::vector<std::unique_ptr<ProofNumberSearch>> searches_;  // by thread
};

}  // namespace xq::graph

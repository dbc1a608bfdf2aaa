#include "graph/searcher.h"

namespace xq::graph {
namespace {

// The fortress searches get this fraction of the memory.
constexpr std::size_t kFortressDivisor = 3;

}  // namespace

GraphSearcher::GraphSearcher(Searcher& mates, int threads, std::size_t bytes)
    : graph(bytes - bytes / kFortressDivisor),
      mates_(mates),
      fortress_bytes_(bytes / kFortressDivisor / std::size_t(threads)),
      searches_(std::size_t(threads)) {}

ProofNumberSearch& GraphSearcher::search_of(Worker& worker) {
  std::unique_ptr<ProofNumberSearch>& search = searches_.at(std::size_t(worker.thread));
  if (!search) search = std::make_unique<ProofNumberSearch>(graph, worker, fortress_bytes_);
  return *search;
}

Cost GraphSearcher::prove(const Query& q) {
  std::atomic<bool> is_full;
  const ParallelSearch::Job job = [&](Worker& worker) {
    ProofNumberSearch& search = search_of(worker);
    search.context.leaves = q.leaves;
    try {
      search.prove(q.to_move);
    } catch (const GraphFull&) {
      is_full = true;
    }
    return Bounds{};
  };
  const std::uint64_t last_node = mates_.nodes() + q.mates.limit.nodes;
  xq::Query rest = q.mates;
  do {
    is_full = false;
    rest.limit.nodes = last_node - mates_.nodes();
    mates_.run(rest, job, false);
    if (is_full && !graph.make_room()) return kInfinite;
  } while (is_full);

  const Key key = Keys::of(q.mates.board, q.to_move).of_node(q.to_move);
  const Claim claim = graph.find(key, q.to_move, q.leaves.goal).get();
  if (claim.status() == Status::kProved) return 0;
  if (claim.status() == Status::kFailed || claim.cost() >= kMaxCost) return kInfinite;
  return std::max<Cost>(claim.cost(), 1);
}

Written GraphSearcher::certificate(const Query& q, const CertificateOptions& options) {
  Written written;
  const ParallelSearch::Job job = [&](Worker& worker) {
    written = write_certificate(graph, worker, q.leaves, q.to_move, options);
    return Bounds{};
  };
  mates_.run(q.mates, job, true);
  return written;
}

std::vector<TableCandidate> GraphSearcher::table_candidates(const tables::Tablebase* tables,
                                                            Rules rules, CandidateLimits limits) {
  if (!searches_[0]) return {};
  TableCandidates& all = searches_[0]->candidates;
  for (std::size_t thread = 1; thread < searches_.size(); ++thread)
    if (searches_[thread]) all.take_over(searches_[thread]->candidates);
  return all.best(tables, rules, limits);
}

}  // namespace xq::graph

#include "mate/searcher.h"

#include <stdexcept>

#include "mate/exhaustive.h"
#include "mate/refutation.h"

namespace xq {

// Keeps the searcher to one caller for the length of a scope.
class Searcher::QueryLock {
 public:
  explicit QueryLock(Searcher& searcher) : searcher_(searcher) {
    if (searcher.busy_.exchange(true)) throw std::runtime_error("two queries at once");
  }
  QueryLock(Searcher& searcher, const Query& q) : QueryLock(searcher) {
    if (!searcher.parallel_.table().admits(q.mode))
      throw std::invalid_argument("a search by checks may not try quiet moves");
    searcher.parallel_.use_tables(q.tablebase);
  }
  ~QueryLock() {
    searcher_.nodes_ = searcher_.parallel_.nodes();
    searcher_.busy_ = false;
  }

 private:
  Searcher& searcher_;
};

Searcher::Searcher(std::size_t table_bytes, std::size_t certificate_nodes, int threads)
    : parallel_(table_bytes, threads), certificate_nodes_(certificate_nodes) {
  restart(kAnyMove);
}

void Searcher::restart(Mode mode) {
  const QueryLock lock(*this);
  parallel_.restart(mode);
}

void Searcher::bar(const Board& board) {
  const QueryLock lock(*this);
  parallel_.restart(parallel_.table().mode());
  parallel_.bar(board.key(kAttacker));
}

// What the table holds may be about a first move that this query does not allow.
Bounds Searcher::known(const Query& q) const {
  if (!q.among.empty()) return {};
  const Bounds found = parallel_.table().find(q.board.key(kAttacker), q.mode).without_rule();
  return found.move ? found : Bounds::no_mate(found.lo);
}

Bounds Searcher::attack(const Query& q) {
  const QueryLock lock(*this, q);
  const Key key = q.board.key(kAttacker);
  const auto found = parallel_.run(q.board, q.limit, [&](Worker& w) {
    return with_move(w.c, attack_among(w.c, key, q.moves_left, q.mode, q.among));
  });
  return found ? *found : known(q);
}

Bounds Searcher::defend(const Query& q) {
  const QueryLock lock(*this, q);
  const Key key = q.board.key(kDefender);
  const ParallelSearch::Job job = [&](Worker& w) {
    return defend_in(w.c, key, q.moves_left, q.mode);
  };
  return parallel_.run(q.board, q.limit, job).value_or(Bounds{});
}

Bounds Searcher::dfpn(const Query& q) {
  const QueryLock lock(*this, q);
  const Key key = q.board.key(kAttacker);
  const ParallelSearch::Job job = [&](Worker& w) {
    return with_move(w.c, w.dfpn.search(key, q.moves_left, q.mode, q.among));
  };
  const auto found = parallel_.run(q.board, q.limit, job);
  return found ? *found : known(q);
}

void Searcher::run(const Query& q, const ParallelSearch::Job& job, bool alone) {
  const QueryLock lock(*this, q);
  if (alone)
    parallel_.run_alone(q.board, q.limit, job);
  else
    parallel_.run(q.board, q.limit, job);
}

// Any move that mates in time is best. A defence is best if it holds for one move less.
std::vector<Move> Searcher::best_line(const Query& q) {
  constexpr char kContradiction[] = "the search contradicts what it proved before";
  std::vector<Move> line;
  for (Query step = q;;) {
    const Bounds mate = attack(step);
    if (mate.lo >= step.moves_left) throw std::logic_error(kContradiction);
    if (mate.hi > step.moves_left) return {};
    line.push_back(mate.move);
    if (--step.moves_left == 0) return line;
    step.board.make<kAttacker>(mate.move);
    step.among.clear();

    const Bounds defence = defend(step);
    if (!defence.settles(step.moves_left)) return {};
    if (defence.hi <= step.moves_left || !defence.move) throw std::logic_error(kContradiction);
    line.push_back(defence.move);
    step.board.make<kDefender>(defence.move);
  }
}

Keys Searcher::keys(const Query& q) {
  const QueryLock lock(*this, q);
  const std::vector<Move> moves = first_moves(q.board, q.mode, q.among);
  enum Result { kOpen, kKey, kFails };
  std::vector<std::atomic<Result>> results(moves.size());
  const Key key = q.board.key(kAttacker);
  const auto finished = parallel_.run(q.board, q.limit, [&](Worker& w) {
    // First the moves that no other thread has taken; then help with those that are left.
    for (const bool helping : {false, true}) {
      for (std::size_t i = 0; i < moves.size(); ++i) {
        const Key next = w.c.board.key_after(key, moves[i]);
        if (results[i] != kOpen || (!helping && w.c.busy && w.c.busy->contains(next))) continue;
        const BusyTable::Scope mark(w.c.busy, next);
        const ScopedMove<kAttacker> played(w.c.board, moves[i]);
        const Bounds reply = defend_in(w.c, next, q.moves_left, q.mode);
        results[i] = reply.hi <= q.moves_left ? kKey : kFails;
      }
    }
    return Bounds{};
  });
  Keys found{{}, finished.has_value()};
  for (std::size_t i = 0; i < moves.size(); ++i)
    if (results[i] == kKey) found.moves.push_back(moves[i]);
  return found;
}

std::optional<Certificate> Searcher::certificate(const Query& q) {
  const QueryLock lock(*this, q);
  std::optional<Certificate> written;
  const CertificateLimits limits{certificate_nodes_, q.table_nodes};
  parallel_.run_alone(q.board, q.limit, [&](Worker& w) {
    written = extract_certificate(w.c, w.dfpn, q.moves_left, q.among, limits);
    return Bounds{};
  });
  return written;
}

std::optional<std::vector<Move>> Searcher::refutation(const Query& q) {
  constexpr std::size_t kMostThatCheckersTake = 16'000'000;
  const QueryLock lock(*this, q);
  std::optional<std::vector<Move>> written;
  parallel_.run_alone(q.board, q.limit, [&](Worker& w) {
    // Python never reads its positions, so the same memory holds more of them.
    const std::size_t most_nodes = std::min(certificate_nodes_ / 2 * 3, kMostThatCheckersTake);
    written = extract_refutation(w.c, w.dfpn, q.moves_left, q.among, most_nodes);
    return Bounds{};
  });
  return written;
}

}  // namespace xq

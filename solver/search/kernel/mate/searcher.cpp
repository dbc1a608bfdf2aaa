#include "mate/searcher.h"

#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>

#include "board/checks.h"
#include "mate/exhaustive.h"

namespace xq {
namespace {

// Less work than this is over before another thread could start.
constexpr std::uint64_t kSoloNodes = 1024;
constexpr std::uint64_t kShortestSpell = 64 * kSoloNodes;
// About one node in this many makes a table entry.
constexpr std::uint64_t kNodesPerEntry = 8;

template <class Work>
auto unless_stopped(Context& c, const Board& board, std::uint64_t nodes,
                    std::function<bool()> must_stop, Work&& work)
    -> std::optional<decltype(work())> {
  c.board = board;
  c.meter.allow(nodes, std::move(must_stop));
  try {
    return work();
  } catch (const Stopped&) {
    return std::nullopt;
  }
}

}  // namespace

// Two thirds go to proved bounds, and the rest to the threads that hunt: every other one.
Searcher::Searcher(std::size_t table_bytes, int threads) : table_(table_bytes / 3 * 2) {
  const std::size_t each = table_bytes / 3 / std::size_t((threads + 1) / 2);
  for (int i = 0; i < threads; ++i)
    workers_.push_back(std::make_unique<Worker>(table_, i, i % 2 ? 0 : each));
  restart();
}

void Searcher::restart() {
  table_.storage().restart();
  for (const auto& worker : workers_) {
    worker->c.meter.reset();
    worker->c.experience.forget();
    worker->hunter.restart();
  }
}

std::uint64_t Searcher::nodes() const {
  std::uint64_t total = 0;
  for (const auto& worker : workers_) total += worker->c.meter.nodes();
  return total;
}

Bounds Searcher::attack(const Query& q) {
  const Key key = q.board.key(kAttacker);
  const auto found = run(q, [&](Worker& w) { return attack_in(w.c, key, q.moves_left, q.mode); });
  return found ? *found : table_.find(key, q.mode);
}

Bounds Searcher::defend(const Query& q) {
  const Key key = q.board.key(kDefender);
  const Job job = [&](Worker& w) { return defend_in(w.c, key, q.moves_left, q.mode); };
  return run(q, job).value_or(Bounds{});
}

Bounds Searcher::hunt(const Query& q) {
  const Key key = q.board.key(kAttacker);
  const auto found = run(q, [&](Worker& w) {
    if (w.c.thread % 2 == 0) return w.hunter.hunt(key, q.moves_left, q.mode);
    // Two hunts mostly repeat each other. Raising the lower bound meanwhile is worth more.
    Bounds known = table_.find(key, q.mode);
    while (!known.settles(q.moves_left)) known = attack_in(w.c, key, known.lo + 1, q.mode);
    return known;
  });
  return found ? *found : table_.find(key, q.mode);
}

Keys Searcher::keys(const Query& q) {
  Move moves[kMaxMoves];
  const int size = q.mode == kAnyMove
                       ? legal_moves<kAttacker>(q.board, siege<kAttacker>(q.board), moves)
                       : checking_moves<kAttacker>(q.board, moves);
  enum Verdict { kOpen, kKey, kFails };
  std::vector<std::atomic<Verdict>> verdicts(static_cast<std::size_t>(size));
  const Key key = q.board.key(kAttacker);
  const auto finished = run(q, [&](Worker& w) {
    // First the moves that no other thread has taken; then help with those that are left.
    for (int n = 0; n < 2 * size; ++n) {
      const int i = n % size;
      const Key next = w.c.board.key_after(key, moves[i]);
      if (verdicts[i] != kOpen || (n < size && claims_.held(next))) continue;
      const Claims::Scope claim(w.c.claims, next);
      const Played<kAttacker> played(w.c.board, moves[i]);
      const Bounds reply = defend_in(w.c, next, q.moves_left, q.mode);
      verdicts[i] = reply.hi <= q.moves_left ? kKey : kFails;
    }
    return Bounds{};
  });
  Keys found{{}, finished.has_value()};
  for (int i = 0; i < size; ++i)
    if (verdicts[i] == kKey) found.moves.push_back(moves[i]);
  return found;
}

std::optional<Certificate> Searcher::certificate(const Query& q, std::size_t max_nodes) {
  Worker& w = *workers_[0];
  return unless_stopped(w.c, q.board, q.nodes, q.must_stop, [&] {
    const Key key = q.board.key(kAttacker);
    return extract_certificate(w.c, w.hunter, key, q.moves_left, q.mode, max_nodes);
  });
}

std::optional<Bounds> Searcher::run(const Query& q, const Job& job) {
  Worker& main = *workers_[0];
  const bool alone = workers_.size() == 1 || q.nodes <= 2 * kSoloNodes;
  const std::uint64_t started = nodes();
  auto found = unless_stopped(main.c, q.board, alone ? q.nodes : kSoloNodes, q.must_stop,
                              [&] { return job(main); });
  // The table can grow only between spells of work together. Each spell may be as long as all the
  // work before it, so that the table keeps in step with the search.
  while (!found && !alone && !q.must_stop()) {
    const std::uint64_t before = nodes(), left = q.nodes - (before - started);
    const std::uint64_t spell = std::min(left, before + kShortestSpell);
    table_.storage().freeze(spell / kNodesPerEntry);
    found = run_together(q, spell, job);
    table_.storage().thaw((nodes() - before) / kNodesPerEntry);
    if (spell == left) break;
  }
  return found;
}

// Every thread works on the whole job through the shared table, and the first to finish ends it.
std::optional<Bounds> Searcher::run_together(const Query& q, std::uint64_t nodes, const Job& job) {
  std::atomic<bool> over{false};
  std::mutex mutex;
  std::optional<Bounds> result;
  std::exception_ptr failure;
  const auto work = [&](Worker& w) {
    w.c.claims = &claims_;
    try {
      const auto must_stop = [&] { return over || (w.c.thread == 0 && q.must_stop()); };
      const auto found =
          unless_stopped(w.c, q.board, nodes / workers_.size(), must_stop, [&] { return job(w); });
      const std::lock_guard<std::mutex> lock(mutex);
      if (!result) result = found;
    } catch (...) {
      const std::lock_guard<std::mutex> lock(mutex);
      failure = std::current_exception();
    }
    w.c.claims = nullptr;
    over = true;
  };

  std::vector<std::thread> helpers;
  helpers.reserve(workers_.size());
  try {
    for (std::size_t i = 1; i < workers_.size(); ++i)
      helpers.emplace_back(work, std::ref(*workers_[i]));
  } catch (const std::system_error&) {
    // Any one thread can do the whole job, so go on with those that started.
  }
  work(*workers_[0]);
  for (std::thread& helper : helpers) helper.join();
  if (failure) std::rethrow_exception(failure);
  return result;
}

}  // namespace xq

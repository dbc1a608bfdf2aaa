// What a search did in each position that it met.
#pragma once

#include <random>
#include <vector>

#include "node_limit.h"
#include "provers.h"

namespace xq::training {

inline std::mt19937_64 rng;
inline float chance() { return float(rng() >> 40) / (1 << 24); }

struct PositionLog {
  Key key;
  bool live = true;
  bool won = false, lost = false;
  bool wanted = false;      // as a sample, however little work it took
  std::uint64_t nodes = 0;  // 0 unless it was searched
  float estimate = 0;       // the network's
  // For the labeller.
  enum { kUnlabelled, kOnPath, kLabelled } state = kUnlabelled;
  float size = 0;
  int idle_moves_before = 0;  // on the path
};

class SearchLog : public NodeLimit {
 public:
  struct Position {
    Board board;
    Side to_move;
  };

  explicit SearchLog(Prover& prover)
      : NodeLimit(prover.worker.c.meter), prover_(prover), w_(prover.worker) {}

  void restart() {
    entries_.truncate(0);
    sampled_positions.clear();
  }

  // Null for a position that was not met. It lasts until another is.
  PositionLog* find(Key key) {
    const int index = entries_.find(key);
    return index == entries_.kNotFound ? nullptr : &entries_[index];
  }

  // A few of the positions that were searched, at random.
  std::vector<Position> sampled_positions;

 private:
  static constexpr unsigned kSearchedPerSample = 250;

  void evaluated(Key key, Side to_move, ProofNumbers& numbers) override {
    record(open(key, to_move), numbers);
    if (!numbers.decided()) numbers.pn += numbers.pn * (rng() % 8) / 16 - numbers.pn / 5;
  }

  void searched(Key key, Side to_move, std::uint64_t nodes, ProofNumbers numbers) override {
    PositionLog& entry = open(key, to_move);
    if (!entry.nodes && rng() % kSearchedPerSample == 0)
      sampled_positions.push_back({w_.c.board, to_move});
    entry.nodes += nodes + 1;
    record(entry, numbers);
  }

  PositionLog& open(Key key, Side to_move) {
    if (PositionLog* known = find(key)) return *known;
    Evaluator& evaluator = prover_.evaluator();
    const Evaluation seen = to_move == kAttacker
                                ? evaluator.evaluate<kAttacker>(w_.c.board, key, prover_.goal)
                                : evaluator.evaluate<kDefender>(w_.c.board, key, prover_.goal);
    PositionLog entry{key};
    entry.estimate = float(seen.proof_size.mean) / kLogUnit;
    entries_.push(entry);
    return entries_[entries_.size() - 1];
  }

  // What holds only on one path says nothing of the position.
  static void record(PositionLog& entry, ProofNumbers numbers) {
    entry.won |= !numbers.pn && !numbers.assumed;
    entry.lost |= !numbers.dn && !numbers.conditional;
  }

  Prover& prover_;
  Worker& w_;
  PositionStack<PositionLog> entries_;
};

}  // namespace xq::training

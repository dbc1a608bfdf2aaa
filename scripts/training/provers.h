// The two searches that training plays with, behind one interface.
#pragma once

#include "graph/pn_search.h"
#include "python/table_probes.h"

namespace xq::training {

class Prover {
 public:
  Prover() {
    worker.c.plies_left = 8 * kMaxMate;
    worker.c.meter.allow(UINT64_MAX / 2, [] { return false; });
    worker.c.ordering.clear();
  }
  virtual ~Prover() = default;

  virtual Evaluator& evaluator() = 0;
  virtual void watch(Observer& observer) = 0;
  // Forgets everything.
  virtual void restart(Goal new_goal) {
    goal = new_goal;
    bounds.restart(kAnyMove);
    numbers.storage().restart();
    worker.dfpn.corrections.clear();
  }
  // With the attacker to move on the board, until the observer stops it. True if it is proved.
  virtual bool search(Move first_move) = 0;
  // For a proved position with the attacker to move: its move, or kNoMove where the proof ends.
  virtual std::optional<Move> proof_move(Key key) = 0;
  // Whether a proof may end in an endgame table, and what those say of the position on the board.
  virtual bool uses_tables() const { return false; }
  virtual std::optional<bool> table_result(Side) const { return std::nullopt; }
  virtual bool is_doubtful(Side) const { return false; }

  BoundsTable bounds{32 << 20};
  DfpnTable numbers{32 << 20};
  Worker worker{bounds, numbers};
  Goal goal = Goal::kMate;
};

class MateProver final : public Prover {
 public:
  Evaluator& evaluator() override { return worker.dfpn.evaluator; }
  void watch(Observer& observer) override { worker.dfpn.observer = &observer; }

  bool search(Move first_move) override {
    const Key key = worker.c.board.key(kAttacker);
    const std::vector<Move> among(first_move != kNoMove, first_move);
    if (goal == Goal::kWin) return !worker.dfpn.search_for_win(key, {}, among).pn;
    return worker.dfpn.search(key, kMaxMate, kAnyMove, among).hi < kNever;
  }

  std::optional<Move> proof_move(Key key) override {
    const Bounds found = worker.c.probe(key, kAnyMove);
    return found.hi < kNever ? std::optional(found.move) : std::nullopt;
  }
};

class GraphProver final : public Prover {
 public:
  explicit GraphProver(const tables::Tablebase* tables) : for_dfpn_(tables) {
    search_.context.leaves.tables = tables;
    worker.c.tablebase = tables ? &for_dfpn_ : nullptr;
  }

  Evaluator& evaluator() override { return search_.evaluator; }
  void watch(Observer& observer) override { search_.observer = &observer; }

  void restart(Goal new_goal) override {
    Prover::restart(new_goal);
    graph_.clear();
    search_.context.leaves.goal = goal;
  }

  bool search(Move first_move) override {
    Board& b = worker.c.board;
    if (first_move) b.make<kAttacker>(first_move);
    const Side to_move = first_move ? kDefender : kAttacker;
    for (bool is_over = false; !is_over;) {
      try {
        search_.prove(to_move);
        is_over = true;
      } catch (const graph::GraphFull&) {
        is_over = !graph_.make_room();
      }
    }
    const graph::Entry entry = search_.context.find(graph::Keys::of(b, to_move), to_move);
    return entry.status() == graph::Status::kProved;
  }

  std::optional<Move> proof_move(Key key) override {
    const graph::Claim claim = graph_.find(key, kAttacker, goal).get();
    if (claim.status() != graph::Status::kProved) return std::nullopt;
    return Move(claim.move);
  }

  bool uses_tables() const override { return true; }
  std::optional<bool> table_result(Side to_move) const override {
    const graph::Status status = search_.context.leaves.status(worker.c.board, to_move);
    if (status == graph::Status::kOpen) return std::nullopt;
    return status == graph::Status::kProved;
  }
  bool is_doubtful(Side to_move) const override {
    return search_.context.leaves.is_doubtful(worker.c.board, to_move);
  }

 private:
  const WinProbe for_dfpn_;
  graph::Graph graph_{256 << 20};
  graph::ProofNumberSearch search_{graph_, worker, 128 << 20};
};

}  // namespace xq::training

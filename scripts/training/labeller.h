// Works out, from the leaves up, the size of the proof in each position that a search went through,
// and writes some of those positions as samples.
//
// A proved position has the size of its proof, written out as a tree. Any other has that of its
// best attack, or of all its defences, and the network's estimates stand in where the search ended.
#pragma once

#include <cstdio>
#include <optional>

#include "graph/placements.h"
#include "referee/wxf.h"
#include "sample.h"
#include "search_log.h"

namespace xq::training {

class Labeller {
 public:
  Labeller(Prover& prover, SearchLog& log, std::FILE* out)
      : prover_(prover),
        c_(prover.worker.c),
        evaluator_(prover.evaluator()),
        log_(log),
        goal_(prover.goal),
        out_(out) {}

  void write_samples(const Board& start) {
    c_.board = start;
    label<kAttacker>(start.key(kAttacker));
  }

 private:
  // The defences' sizes are added as a p-norm with this p, since their proofs share positions.
  static constexpr float kSharing = 1.25f;
  // Labels above this size shrink a little. They are built on the network's own estimates, so its
  // errors would otherwise accumulate from one generation to the next.
  static constexpr float kShrinkFrom = 24, kShrink = 0.96f;
  // Going back to a position on the path is worse than that position by this much. For a holder it
  // is no worse after an idle move, and far worse without one.
  static constexpr float kRepetition = 3, kPerpetual = 7;
  // A table could settle a position. Its size then counts as this power of its placements, with an
  // offset and a limit; and where the table is there, as the second power.
  static constexpr float kTablePower = 0.7f, kTableOffset = 2, kLargestTable = 36;
  static constexpr float kInTablePower = 0.55f, kChanceInTable = 0.004f;
  // Where a restricted bitbase has failed, and for a move that leaves its restriction.
  static constexpr float kDoubtfulSize = 37, kOutsideTable = 4;
  // What is left of a danger to the holder one move earlier, and what a move adds that makes no
  // progress: a holder's check, or any move towards a win.
  static constexpr float kDiscount = 0.92f, kPerCheck = 0.8f, kPerMoveToWin = 0.5f;
  // In choosing the best attack, what counts against an estimate that the search did not follow up.
  static constexpr float kUnsearched = 1.5f;
  // An open position's proof is taken to be no smaller than this share of the work spent on it.
  static constexpr float kWorkShare = 1.f / 16;
  // A position that took this many nodes is always kept, and a cheaper one less often.
  static constexpr float kWorkToKeep = 1500, kWorkPower = 0.9f;
  // Sizes above this hardly matter, and there are many of them.
  static constexpr float kHuge = 26, kHugeKept = 0.4f;

  struct Label {
    float size;
    bool searched;
  };
  struct Proof {
    Key key;
    bool live;
    float size;
  };

  template <Side Us>
  std::optional<Label> label(Key key) {
    PositionLog* const entry = log_.find(key);
    const bool proved = Us == kAttacker && prover_.proof_move(key);
    if (!entry || !entry->nodes) {
      if (entry && prover_.uses_tables() && chance() < kChanceInTable) write_from_table<Us>();
      if (proved) return Label{proof_size(key), true};
      if (!entry) return std::nullopt;
      if (entry->won || entry->lost) return Label{entry->won ? 0 : kNoProofSize, true};
      return Label{entry->estimate, false};
    }
    if (entry->state == PositionLog::kOnPath)
      return Label{proved ? proof_size(key) : entry->estimate + repetition(*entry), true};
    if (entry->state == PositionLog::kUnlabelled) {
      entry->state = PositionLog::kOnPath;
      entry->idle_moves_before = idle_moves_;
      entry->size = label_searched<Us>(key, *entry, proved);
      entry->state = PositionLog::kLabelled;
    }
    return Label{entry->size, true};
  }

  float repetition(const PositionLog& entry) const {
    if (goal_ != Goal::kHold) return kRepetition;
    return idle_moves_ > entry.idle_moves_before ? 0 : kPerpetual;
  }

  template <Side Us>
  float label_searched(Key key, const PositionLog& entry, bool proved) {
    Board& b = c_.board;
    Move moves[kMaxMoves];
    const int size = legal_moves<Us>(b, check_info<Us>(b), moves);
    if (!size) return Us == kAttacker ? kNoProofSize : 0;
    const bool is_sample = size <= Sample::kMaxMoves && is_drawn(entry);
    std::vector<std::optional<Label>> after(std::size_t(size), std::nullopt);
    for (int i = 0; i < size; ++i) {
      const Key next = b.key_after(key, moves[i]);
      const bool known = Us == kDefender || log_.find(next);
      if (!known && !is_sample) continue;
      const bool idle =
          Us == kAttacker && goal_ == Goal::kHold && known && wxf::is_idle(b, moves[i]);
      const ScopedMove<Us> played(b, moves[i]);
      idle_moves_ += idle;
      after[i] = label<other(Us)>(next);
      idle_moves_ -= idle;
      if (!after[i] && is_sample) after[i] = estimated<other(Us)>(next);
    }

    float value = Us == kAttacker ? best_attack(after, entry) : all_defences(key, after, entry);
    if (proved)
      value = proof_size(key);
    else if (entry.lost)
      value = kNoProofSize;
    else if (!entry.won && prover_.is_doubtful(Us))
      value = std::max(value, kDoubtfulSize);
    else if (!entry.won)
      value = std::max(value, std::log2(float(entry.nodes) * kWorkShare));
    value = std::clamp(value, 0.f, kNoProofSize);
    if (is_sample) write(Us, value, moves, after, proved ? *prover_.proof_move(key) : kNoMove);
    return value;
  }

  template <Side Us>
  Label estimated(Key key) {
    if (const auto known = prover_.table_result(Us)) return {*known ? 0 : kNoProofSize, true};
    if (prover_.is_doubtful(Us)) return {kDoubtfulSize, true};
    const Evaluation seen = evaluator_.evaluate<Us>(c_.board, key, goal_);
    if (seen.mate == ImmediateMate::kNone) return {float(seen.proof_size.mean) / kLogUnit, false};
    const bool attacker_wins = (seen.mate == ImmediateMate::kMoverMates) == (Us == kAttacker);
    return {attacker_wins ? 0 : kNoProofSize, true};
  }

  static float penalised_size(Label label) {
    return label.size + (label.searched ? 0 : kUnsearched);
  }

  static float best_attack(const std::vector<std::optional<Label>>& after,
                           const PositionLog& entry) {
    std::optional<Label> best;
    for (const auto& label : after)
      if (label && (!best || penalised_size(*label) < penalised_size(*best))) best = label;
    return best ? best->size : entry.estimate;
  }

  float all_defences(Key key, const std::vector<std::optional<Label>>& after,
                     const PositionLog& entry) {
    const Policy& policy = evaluator_.policy_for<kDefender>(c_.board, key, goal_);
    double total = 0;
    float hardest = 0;
    for (std::size_t i = 0; i < after.size(); ++i) {
      const float unseen = entry.won ? 0 : entry.estimate - float(policy.gap(int(i))) / kLogUnit;
      const float size = after[i] ? after[i]->size : std::max(unseen, 0.f);
      total += std::exp2(kSharing * size);
      hardest = std::max(hardest, size);
    }
    float size = with_own_move(total);
    if (prover_.uses_tables()) size = std::min(size, by_table(hardest));
    if (goal_ == Goal::kHold || size <= kShrinkFrom) return size;
    return kShrinkFrom + (size - kShrinkFrom) * kShrink;
  }

  // Sums of defences grow without end in a level ending, which would then look like a lost one. But
  // a table would settle it, unless the `hardest` defence shows that the claim is false.
  float by_table(float hardest) const {
    const float logarithm = std::log2(graph::placements(c_.board));
    const float table = std::min(kTableOffset + kTablePower * logarithm, kLargestTable);
    if (goal_ == Goal::kWin) return std::max(table, hardest + kPerMoveToWin);
    const float danger = std::max(hardest - table, 0.f);
    return table + kDiscount * danger + (in_check<kDefender>(c_.board) ? kPerCheck : 0);
  }

  // The tables label the position on the board and all its moves, if they hold it.
  template <Side Us>
  void write_from_table() {
    Board& b = c_.board;
    const auto size_of = [&](Side to_move) -> std::optional<Label> {
      const auto known = prover_.table_result(to_move);
      if (!known && prover_.is_doubtful(to_move)) return Label{kDoubtfulSize, true};
      if (!known) return std::nullopt;
      return Label{*known ? kInTablePower * std::log2(graph::placements(b)) : kNoProofSize, true};
    };
    const auto own = size_of(Us);
    Move moves[kMaxMoves];
    const int size = legal_moves<Us>(b, check_info<Us>(b), moves);
    if (!own || size > Sample::kMaxMoves) return;
    std::vector<std::optional<Label>> after;
    for (int i = 0; i < size; ++i) {
      const ScopedMove<Us> played(b, moves[i]);
      after.push_back(size_of(other(Us)).value_or(Label{own->size + kOutsideTable, true}));
    }
    write(Us, own->size, moves, after, kNoMove);
  }

  static float with_own_move(double shared_total) {
    return float(std::log2(1 + std::pow(shared_total, 1 / kSharing)));
  }

  // For a position on the board that is won, with the attacker to move.
  float proof_size(Key key) {
    if (const int known = proofs_.find(key); known != proofs_.kNotFound) return proofs_[known].size;
    const Move move = prover_.proof_move(key).value_or(kNoMove);
    if (!move) return 0;  // a mate in one is seldom stored
    const int index = proofs_.size();
    proofs_.push({key, true, 0});
    Board& b = c_.board;
    const Key after = b.key_after(key, move);
    const ScopedMove<kAttacker> played(b, move);
    Move replies[kMaxMoves];
    double total = 0;
    for (int i = legal_moves<kDefender>(b, check_info<kDefender>(b), replies); i--;) {
      const Key next = b.key_after(after, replies[i]);
      const ScopedMove<kDefender> answered(b, replies[i]);
      total += std::exp2(kSharing * proof_size(next));
    }
    // A proof with cycles would be endless as a tree, so it counts as the positions that it has.
    const float most = goal_ == Goal::kHold ? std::log2(float(proofs_.size())) + 2 : kNoProofSize;
    return proofs_[index].size = std::min(with_own_move(total), most);
  }

  static bool is_drawn(const PositionLog& entry) {
    const float by_work = std::pow(float(entry.nodes) / kWorkToKeep, kWorkPower);
    const float odds = entry.wanted ? 1 : std::min(by_work, 1.f);
    return chance() < (entry.estimate > kHuge ? odds * kHugeKept : odds);
  }

  // A move that is proved to win is taught as the best, whatever is estimated of the others.
  void write(Side to_move, float value, const Move* moves,
             const std::vector<std::optional<Label>>& after, Move winning) const {
    Sample sample{};
    for (Square s = 0; s < kSquares; ++s) sample.points[s] = c_.board.at(s);
    sample.size = value;
    sample.to_move = std::uint8_t(to_move);
    sample.to_win = goal_ == Goal::kWin;
    sample.moves = std::uint8_t(after.size());
    for (int i = 0; i < sample.moves; ++i) {
      float size = to_move == kAttacker ? penalised_size(*after[i]) : after[i]->size;
      if (winning && moves[i] == winning) size = value;
      if (winning && !after[i]->searched && moves[i] != winning) size = std::max(size, value + 1);
      sample.set_size_after(i, size);
    }
    std::fwrite(&sample, sizeof sample, 1, out_);
  }

  Prover& prover_;
  Context& c_;
  Evaluator& evaluator_;
  SearchLog& log_;
  const Goal goal_;
  std::FILE* const out_;
  int idle_moves_ = 0;  // the holder's, on the path
  PositionStack<Proof> proofs_;
};

}  // namespace xq::training

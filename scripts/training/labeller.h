// Works out, from the leaves up, the size of the proof in each position that a search went through,
// and writes some of those positions as samples.
//
// A proved position has the size of its proof, written out as a tree. Any other has that of its
// best attack, or of all its defences, and the network's guesses stand in where the search ended.
#pragma once

#include <cstdio>
#include <optional>

#include "ledger.h"
#include "mate/last_move.h"
#include "sample.h"

namespace xq::training {

class Labeller {
 public:
  Labeller(Worker& worker, Ledger& ledger, Goal goal)
      : c_(worker.c), guide_(worker.dfpn.guide), ledger_(ledger), goal_(goal) {}

  void write_samples(const Board& start) {
    c_.board = start;
    label<kAttacker>(start.key(kAttacker));
  }

 private:
  // Defences add up to less than their sum, since their proofs share positions.
  static constexpr float kSharing = 1.25f;
  // Above this size a label is drawn back a little, or errors that add up would never fade.
  static constexpr float kShrinkFrom = 24, kShrink = 0.96f;
  // Going back to a position on the path is worse than that position by this much.
  static constexpr float kRepetition = 3;
  // In choosing the best attack, what counts against a guess that the search did not follow up.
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
    Account* const account = ledger_.find(key);
    const bool proved = Us == kAttacker && c_.recall(key, kAnyMove).hi < kNever;
    if (!account || !account->nodes) {
      if (proved) return Label{proof_size(key), true};
      if (!account) return std::nullopt;
      if (account->won || account->lost) return Label{account->won ? 0 : kHopeless, true};
      return Label{account->guess, false};
    }
    if (account->state == Account::kOnPath)
      return Label{proved ? proof_size(key) : account->guess + kRepetition, true};
    if (account->state == Account::kUnlabelled) {
      account->state = Account::kOnPath;
      account->size = label_searched<Us>(key, *account, proved);
      account->state = Account::kLabelled;
    }
    return Label{account->size, true};
  }

  template <Side Us>
  float label_searched(Key key, const Account& account, bool proved) {
    Board& b = c_.board;
    Move moves[kMaxMoves];
    const int size = legal_moves<Us>(b, siege<Us>(b), moves);
    if (!size) return Us == kAttacker ? kHopeless : 0;
    const bool is_sample = size <= Sample::kMostMoves && is_drawn(account);
    std::vector<std::optional<Label>> after(std::size_t(size), std::nullopt);
    for (int i = 0; i < size; ++i) {
      const Key next = b.key_after(key, moves[i]);
      const bool known = Us == kDefender || ledger_.find(next);
      if (!known && !is_sample) continue;
      const Played<Us> played(b, moves[i]);
      after[i] = label<other(Us)>(next);
      if (!after[i] && is_sample) after[i] = guessed<other(Us)>(next);
    }

    float value = Us == kAttacker ? best_attack(after, account) : all_defences(key, after, account);
    if (proved)
      value = proof_size(key);
    else if (account.lost)
      value = kHopeless;
    else if (!account.won)
      value = std::max(value, std::log2(float(account.nodes) * kWorkShare));
    value = std::clamp(value, 0.f, kHopeless);
    if (is_sample) write(Us, value, moves, after, proved ? c_.recall(key, kAnyMove).move : kNoMove);
    return value;
  }

  template <Side Us>
  Label guessed(Key key) {
    const Appraisal seen = guide_.appraise<Us>(c_.board, key, goal_);
    if (seen.sighting == Sighting::kNothing) return {float(seen.costs.mean) / kCostUnit, false};
    const bool attacker_wins = (seen.sighting == Sighting::kMoverMates) == (Us == kAttacker);
    return {attacker_wins ? 0 : kHopeless, true};
  }

  static float doubted(Label label) { return label.size + (label.searched ? 0 : kUnsearched); }

  static float best_attack(const std::vector<std::optional<Label>>& after, const Account& account) {
    std::optional<Label> best;
    for (const auto& label : after)
      if (label && (!best || doubted(*label) < doubted(*best))) best = label;
    return best ? best->size : account.guess;
  }

  float all_defences(Key key, const std::vector<std::optional<Label>>& after,
                     const Account& account) {
    const Advice& advice = guide_.advise<kDefender>(c_.board, key, goal_);
    double total = 0;
    for (std::size_t i = 0; i < after.size(); ++i) {
      const float unseen = account.won ? 0 : account.guess - float(advice.gap(int(i))) / kCostUnit;
      total += std::exp2(kSharing * (after[i] ? after[i]->size : std::max(unseen, 0.f)));
    }
    const float size = with_own_move(total);
    return size > kShrinkFrom ? kShrinkFrom + (size - kShrinkFrom) * kShrink : size;
  }

  static float with_own_move(double shared_total) {
    return float(std::log2(1 + std::pow(shared_total, 1 / kSharing)));
  }

  // For a position on the board that is won, with the attacker to move.
  float proof_size(Key key) {
    if (const int known = proofs_.find(key); known != proofs_.kNowhere) return proofs_[known].size;
    const Bounds found = c_.recall(key, kAnyMove);
    if (found.hi == 1 || found.hi == kNever) return 0;  // a mate in one is seldom stored
    const int place = proofs_.size();
    proofs_.push({key, true, 0});
    Board& b = c_.board;
    const Key after = b.key_after(key, found.move);
    const Played<kAttacker> played(b, found.move);
    Move replies[kMaxMoves];
    double total = 0;
    for (int i = legal_moves<kDefender>(b, siege<kDefender>(b), replies); i--;) {
      const Key next = b.key_after(after, replies[i]);
      const Played<kDefender> answered(b, replies[i]);
      total += std::exp2(kSharing * proof_size(next));
    }
    return proofs_[place].size = with_own_move(total);
  }

  static bool is_drawn(const Account& account) {
    const float by_work = std::pow(float(account.nodes) / kWorkToKeep, kWorkPower);
    const float odds = account.wanted ? 1 : std::min(by_work, 1.f);
    return chance() < (account.guess > kHuge ? odds * kHugeKept : odds);
  }

  // A move that is proved to win is taught as the best, whatever is guessed of the others.
  void write(Side to_move, float value, const Move* moves,
             const std::vector<std::optional<Label>>& after, Move winning) const {
    Sample sample{};
    for (Square s = 0; s < kSquares; ++s) sample.points[s] = c_.board.at(s);
    sample.size = value;
    sample.to_move = std::uint8_t(to_move);
    sample.goal = std::uint8_t(goal_);
    sample.moves = std::uint8_t(after.size());
    for (int i = 0; i < sample.moves; ++i) {
      float size = to_move == kAttacker ? doubted(*after[i]) : after[i]->size;
      if (winning && moves[i] == winning) size = value;
      if (winning && !after[i]->searched && moves[i] != winning) size = std::max(size, value + 1);
      sample.set_size_after(i, size);
    }
    std::fwrite(&sample, sizeof sample, 1, stdout);
  }

  Context& c_;
  Guide& guide_;
  Ledger& ledger_;
  const Goal goal_;
  PositionStack<Proof> proofs_;
};

}  // namespace xq::training

// What this puzzle's search has learnt about the network's errors.
//
// The network errs alike in like positions: it may take a whole ending for an easy win. So each
// sort of position has a lesson, which says by how much its proofs have turned out larger than
// guessed. That is added to the next guess. A sort that has not been tried keeps its hopeful guess,
// so the search leaves a sort in which it gets nowhere. Like any guess, a lesson only orders the
// search.
#pragma once

#include "board/attacks.h"
#include "guide/logarithms.h"

namespace xq {

// In sixteenths: how much of the mean error is added to a guess.
constexpr int kTrustInLessons = 13;
// A small guess is seldom far out, so one below this is corrected in proportion.
constexpr int kFullyCorrected = 128;
// A search that ends without a win counts as so much worse than it found the position to be.
constexpr int kForFailing = 72;
// The bounds of an error. A win counts as the least.
constexpr int kLeastError = -36;
constexpr int kMostError = 146;

class Lesson {
 public:
  Costs corrected(Costs guess) const {
    const int error = errors_ / (weight_ + kWeightOfNoError) * kTrustInLessons / 16;
    const int shift = error * std::clamp(guess.hopeful, 0, kFullyCorrected) / kFullyCorrected;
    return {guess.hopeful + shift, guess.mean + shift};
  }

  // After `nodes` of search, the proof seems `error` larger than the hopeful guess.
  void note_failure(int error, std::uint64_t nodes) { note(error + kForFailing, nodes); }
  void note_win(std::uint64_t nodes) { note(kLeastError, nodes); }

 private:
  // A search weighs as this power, in sixteenths, of its nodes. Past the most, older ones fade.
  static constexpr int kWorkPower = 10, kWeightOfNoError = 8, kMostWeight = 400;

  void note(int error, std::uint64_t nodes) {
    const auto root = power(logarithm(nodes + 1) * kWorkPower / 16);
    const int weight = int(std::min<std::uint64_t>(root, 16 * kMostWeight));
    errors_ += std::clamp(error, kLeastError, kMostError) * weight;
    weight_ += weight;
    if (weight_ <= kMostWeight) return;
    errors_ = int(std::int64_t(errors_) * kMostWeight / weight_);
    weight_ = kMostWeight;
  }

  int errors_ = 0, weight_ = 0;  // sums, the first of them weighted
};

class Lessons {
 public:
  void forget() {
    if (used_) std::fill(std::begin(lessons_), std::end(lessons_), Lesson{});
    used_ = false;
  }

  // Positions are of one sort if they have the same material, the defending general on the same
  // point, and the same side to move, in check or not. Sorts may share a lesson by chance.
  template <Side ToMove>
  XQ_INLINE Lesson& about(const Board& b, Goal goal) {
    constexpr std::uint64_t kOdd = 0x9e3779b97f4a7c15;
    const int rest = b.general(kDefender) * 8 + in_check<ToMove>(b) * 4 + goal * 2 + ToMove;
    const std::uint64_t sort = b.material() + std::uint64_t(rest);
    used_ = true;
    return lessons_[sort * kOdd >> (64 - kPlaceBits)];
  }

 private:
  static constexpr int kPlaceBits = 15;

  Lesson lessons_[1 << kPlaceBits];
  bool used_ = false;
};

}  // namespace xq

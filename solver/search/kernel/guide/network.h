// A small network that guesses how large a proof will be, and ranks the moves. It only orders the
// search.
//
// It is all integers, so every machine counts the same nodes. scripts/training makes the weights.
#pragma once

#include <cstddef>
#include <mutex>

#include "guide/features.h"
#include "guide/move_features.h"

namespace xq {

// Sizes and odds are given as logarithms, with this many units to a doubling.
constexpr int kCostUnit = 16;

// Two guesses at the size of a proof.
struct Costs {
  int hopeful;  // weighs the chance that it is small far more than the risk that it is large
  int mean;
};

// Without the special instructions, it computes what a processor that lacks them does.
enum class Instructions { kBest, kPortable };

class Network {
 public:
  static constexpr int kWidth = 256, kHidden = kWidth / 2, kHeadWidth = 32;
  // What 1.0 is stored as: in the rows for moves, and everywhere else.
  static constexpr int kMoveOne = 64, kOne = 256;
  // In doublings, what the network adds its guesses to.
  static constexpr int kUsualCost = 20;

  // The first layer's sum over some features.
  struct Sum {
    std::int16_t lanes[kWidth];
  };
  // Each lane in a sum's first half, times its fellow in the second.
  struct Hidden {
    std::int16_t lanes[kHidden];
  };

  struct Layer {
    // By pair of hidden lanes, by unit, and by lane of the pair. Half of all pairs are zero, and
    // their rows are not read.
    std::int16_t weights[kHidden / 2][kHeadWidth][2];
    std::int16_t bias[kHeadWidth];
  };
  // As in the file, which is little-endian.
  struct Weights {
    std::int8_t first[feature::kAll][kWidth];
    std::int8_t moves[move_feature::kAll][kHeadWidth];
    struct Head {
      Layer for_costs, for_moves;
      std::int16_t hopeful[kHeadWidth], mean[kHeadWidth];
    } by_side[2];
  };

  // Until this is called, every guess is the same. Only the first call counts, so the weights never
  // change under a search. Throws std::invalid_argument on a wrong size.
  void load(const char* bytes, std::size_t size);

  // Adds some features to `sum`, and takes others away.
  void change(Sum& sum, const Features& added, const Features& removed,
              Instructions = Instructions::kBest) const;
  // The guesses for the position with the features of `sum` and those `added`. Fills in `hidden`.
  Costs costs(const Sum& sum, const Features& added, Side to_move, Hidden& hidden,
              Instructions = Instructions::kBest) const;
  // For each move, the logarithm of its odds of being the best, give or take a constant.
  void odds(const Hidden& hidden, Side to_move, const MoveFeatures* moves, int size, int* out,
            Instructions = Instructions::kBest) const;

 private:
  alignas(64) Weights weights_;
  std::mutex loading_;
  bool loaded_ = false;
};

extern Network network;

}  // namespace xq

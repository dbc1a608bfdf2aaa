// A small network that guesses how many nodes a mate will take to prove. It only orders the search.
//
// It is all integers, so every machine counts the same nodes. scripts/training makes the weights.
#pragma once

#include <cstddef>
#include <mutex>

#include "guide/features.h"

namespace xq {

// A guess at the logarithm of a number of nodes, with kCostUnit to a doubling.
constexpr int kCostUnit = 16;

class Network {
 public:
  static constexpr int kWidth = 64, kSecondWidth = 16;

  // The first layer's sum over some features.
  struct Sum {
    std::int16_t lanes[kWidth];
  };

  // Until this is called, every guess is the same. Only the first call counts, so the weights never
  // change under a search. Throws std::invalid_argument on a wrong size.
  void load(const char* bytes, std::size_t size);

  // `sum`, with the features `added` and without those `removed`.
  Sum changed(const Sum& sum, const Features& added, const Features& removed) const;
  // The guess for the position whose features are those of `changed`.
  int cost(const Sum& sum, const Features& added, const Features& removed, Side to_move) const;

  // The same without special instructions, as a processor that lacks them computes it.
  int portable_cost(const Sum& sum, const Features& added, const Features& removed,
                    Side to_move) const;

  // As in the file: little-endian, and scaled by 256.
  struct Weights {
    Sum first[feature::kAll];
    struct Head {
      std::int16_t second[kSecondWidth][kWidth];
      std::int16_t second_bias[kSecondWidth];
      std::int16_t last[kSecondWidth];
    } by_side[2];
  };

 private:
  alignas(64) Weights weights_;
  std::mutex loading_;
  bool loaded_ = false;
};

extern Network network;

}  // namespace xq

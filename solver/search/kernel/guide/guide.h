// One thread's use of the network. What it remembers saves time, and changes no answer.
#pragma once

#include <memory>

#include "guide/network.h"

namespace xq {

struct Appraisal {
  Sighting sighting;
  Costs costs;  // where nothing was sighted
};

// A position's costs, and how those of its moves compare.
class alignas(64) Advice {
 public:
  Costs costs() const { return {hopeful_, mean_}; }
  // For the move that `each_legal` gives in this place. An attack's odds are so much worse than the
  // best one's. A defence's proof is so much smaller than that of all the defences together.
  int gap(int index) const { return (index < kRoom ? gaps_[index] : kWidestGap) * kGapUnit; }

 private:
  friend class Guide;
  static constexpr int kRoom = 116, kGapUnit = kCostUnit / 8, kWidestGap = 255;

  std::uint64_t name_;
  std::int16_t hopeful_, mean_;
  std::uint8_t gaps_[kRoom];
};

// In each call `key` is that of the board, which is put back.
class Guide {
 public:
  Guide();

  template <Side ToMove>
  Appraisal appraise(Board& b, Key key, Goal goal);
  // The result lasts until the next call.
  template <Side ToMove>
  const Advice& advise(Board& b, Key key, Goal goal);

 private:
  static constexpr int kAdviceKept = 1 << 14, kStudiesKept = 128, kPalacePoints = 9;

  // The sum over the pieces of the last position that had the generals on the same points.
  struct Placement {
    Network::Sum sum;
    Board::Points points;
  };
  // What has been worked out about a position. Advice on it is often wanted soon afterwards.
  struct Study {
    std::uint64_t name;
    Appraisal appraisal;
    Survey survey;
    Network::Hidden hidden;
  };
  struct Memory {
    Advice advice[kAdviceKept];
    Study studies[kStudiesKept];
    Placement placements[kPalacePoints][kPalacePoints];
  };
  struct Release {
    void operator()(Memory* memory) const;
  };

  template <Side ToMove>
  const Study& study(Board& b, Key key, Goal goal);
  const Network::Sum& sum_of_pieces(const Board& b, const View& view);

  const std::unique_ptr<Memory, Release> memory_;
};

}  // namespace xq

#include "guide/network.h"

#include <cstring>
#include <stdexcept>
#include <utility>

#include "guide/arithmetic.h"

namespace xq {
namespace {

using Weights = Network::Weights;

constexpr int kOne = Network::kOne;
// This keeps every total within 32 bits.
constexpr int kMostUnit = 16 * kOne;

#ifdef XQ_AVX2
using Best = Avx2;
const bool kHasBest = Avx2::is_available();
#define XQ_BEST XQ_AVX2 __attribute__((flatten))
#else
using Best = Portable;
const bool kHasBest = false;
#define XQ_BEST
#endif

bool may_use_best(Instructions instructions) {
  return kHasBest && instructions == Instructions::kBest;
}

template <class Arithmetic>
XQ_INLINE void apply(const Network::Layer& layer, const Network::Hidden& in, int least,
                     Units& out) {
  Totals totals;
  Arithmetic::multiply(layer, in, totals);
  for (int i = 0; i < Network::kHeadWidth; ++i)
    out[i] = std::int16_t(std::clamp(totals[i] / kOne + layer.bias[i], least, kMostUnit));
}

XQ_INLINE int cost_of(const Units& units, const Units& weights) {
  int total = 0;
  for (int i = 0; i < Network::kHeadWidth; ++i) total += units[i] * weights[i];
  return Network::kUsualCost * kCostUnit + total / (kOne * kOne / kCostUnit);
}

template <class Arithmetic>
XQ_INLINE Costs costs_with(const Weights& w, const Network::Sum& before, const Features& added,
                           Side to_move, Network::Hidden& hidden) {
  Network::Sum sum;
  Features none;
  Arithmetic::change(w, before, added, none, sum);
  const auto clipped = [&](int i) {
    return std::uint16_t(std::clamp<std::int16_t>(sum.lanes[i], 0, kOne - 1));
  };
  for (int i = 0; i < Network::kHidden; ++i)
    hidden.lanes[i] = std::uint16_t(clipped(i) * clipped(Network::kHidden + i)) / kOne;
  const Weights::Head& head = w.by_side[to_move];
  Units units;
  apply<Arithmetic>(head.for_costs, hidden, 0, units);
  return {cost_of(units, head.hopeful), cost_of(units, head.mean)};
}

template <class Arithmetic>
XQ_INLINE void odds_with(const Weights& w, const Network::Hidden& hidden, Side to_move,
                         const MoveFeatures* moves, int size, int* out) {
  Units wanted;
  apply<Arithmetic>(w.by_side[to_move].for_moves, hidden, -kMostUnit, wanted);
  for (int i = 0; i < size; ++i)
    out[i] = Arithmetic::weigh(w, moves[i], wanted) / (kOne * Network::kMoveOne / kCostUnit);
}

// Here the plain loops between the inner ones get the special instructions too.
XQ_BEST Costs best_costs(const Weights& w, const Network::Sum& before, const Features& added,
                         Side to_move, Network::Hidden& hidden) {
  return costs_with<Best>(w, before, added, to_move, hidden);
}

XQ_BEST void best_odds(const Weights& w, const Network::Hidden& hidden, Side to_move,
                       const MoveFeatures* moves, int size, int* out) {
  odds_with<Best>(w, hidden, to_move, moves, size, out);
}

}  // namespace

Network network;

void Network::load(const char* bytes, std::size_t size) {
  if (size != sizeof weights_) throw std::invalid_argument("the weights do not fit the network");
  const std::lock_guard<std::mutex> lock(loading_);
  if (std::exchange(loaded_, true)) return;
  constexpr std::size_t kSingleBytes = offsetof(Weights, by_side);
  std::memcpy(&weights_, bytes, kSingleBytes);
  auto* word = reinterpret_cast<std::int16_t*>(&weights_.by_side);
  for (std::size_t i = kSingleBytes; i < size; i += 2)
    *word++ = std::int16_t(std::uint8_t(bytes[i]) | std::uint8_t(bytes[i + 1]) << 8);
}

void Network::change(Sum& sum, const Features& added, const Features& removed,
                     Instructions instructions) const {
  const auto run = may_use_best(instructions) ? Best::change : Portable::change;
  run(weights_, sum, added, removed, sum);
}

Costs Network::costs(const Sum& sum, const Features& added, Side to_move, Hidden& hidden,
                     Instructions instructions) const {
  const auto run = may_use_best(instructions) ? best_costs : costs_with<Portable>;
  return run(weights_, sum, added, to_move, hidden);
}

void Network::odds(const Hidden& hidden, Side to_move, const MoveFeatures* moves, int size,
                   int* out, Instructions instructions) const {
  const auto run = may_use_best(instructions) ? best_odds : odds_with<Portable>;
  run(weights_, hidden, to_move, moves, size, out);
}

}  // namespace xq

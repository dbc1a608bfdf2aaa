// The first numbers of a position that df-pn has not met before (df-pn+).
//
// A decided result is proved. An open one is a guess, which steers the search and nothing more.
#pragma once

#include "dfpn/lessons.h"
#include "dfpn/proof_numbers.h"
#include "guide/guide.h"
#include "guide/logarithms.h"
#include "mate/context.h"

namespace xq {

// In sixteenths, the powers of the guessed size that make the numbers. The guesses are rough, and a
// search that trusts them fully follows their errors.
constexpr int kPnPower = 7;
constexpr int kDnPower = 5;
constexpr int kDnDoublings = 20;
// Every proof number is so many doublings larger, or the smallest would be rounded too coarsely.
constexpr int kPnDoublings = 2;
// In sixteenths of the advice's gap, how much larger a proof is after a less likely attack.
constexpr int kAttackGap = 18;
// The advice knows things that the guesses below do not, so an unlikely attack keeps a handicap:
// this power of its odds, in sixteenths, up to the widest gap.
constexpr int kHandicapPower = 2;
constexpr int kWidestHandicap = 300;

// The hopeful guess makes the proof number, since one lucky line is enough for a proof. The larger
// the mean, the sooner the mate may be disproved. `shift` is added to both.
XQ_INLINE Numbers from_costs(Costs costs, int shift = 0) {
  return Numbers::open(power(kPnDoublings * kCostUnit + (costs.hopeful + shift) * kPnPower / 16),
                       power(kDnDoublings * kCostUnit - (costs.mean + shift) * kDnPower / 16));
}

// The hopeful guess that would have given the proof number `pn`.
XQ_INLINE int cost_of(Number pn) {
  return (logarithm(pn) - kPnDoublings * kCostUnit) * 16 / kPnPower;
}

// For a child of a position with these `costs`, in which `Us` is to move.
template <Side Us>
XQ_INLINE Numbers from_gap(Costs costs, int gap) {
  return from_costs(costs, Us == kAttacker ? gap * kAttackGap / 16 : -gap);
}

// In sixteenths, for an attack.
XQ_INLINE std::uint8_t handicap_for(int gap) {
  return std::uint8_t(power(4 * kCostUnit + std::min(gap, kWidestHandicap) * kHandicapPower / 16));
}

// For the position on the board, by the network and what has been learnt of its errors.
template <Side ToMove>
Numbers appraised(Context& c, Guide& guide, Lessons& lessons, Key key, Goal goal);

// For the position on the board, by the number of choices. By checks alone, or with one move left,
// that is guess enough.
template <Side ToMove>
Numbers counted(Context& c, int left, Mode mode);

}  // namespace xq

// The first numbers of a position that df-pn has not met before (df-pn+).
//
// A decided result is proved. An open one is a guess, which steers the search and nothing more.
#pragma once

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
// In sixteenths of the advice's gap, how much larger a proof is after a less likely attack.
constexpr int kAttackGap = 22;

// The hopeful guess makes the proof number, since one lucky line is enough for a proof. The larger
// the mean, the sooner the mate may be disproved. `shift` is added to both.
XQ_INLINE Numbers from_costs(Costs costs, int shift = 0) {
  return Numbers::open(power((costs.hopeful + shift) * kPnPower / 16),
                       power(kDnDoublings * kCostUnit - (costs.mean + shift) * kDnPower / 16));
}

// For the child in place `index` of a position in which `Us` is to move.
template <Side Us>
XQ_INLINE Numbers from_advice(const Advice& advice, int index) {
  const int gap = advice.gap(index);
  return from_costs(advice.costs(), Us == kAttacker ? gap * kAttackGap / 16 : -gap);
}

// For the position on the board, by the network.
template <Side ToMove>
Numbers appraised(Context& c, Guide& guide, Key key, Goal goal);

// For the position on the board, by the number of choices. By checks alone, or with one move left,
// that is guess enough.
template <Side ToMove>
Numbers counted(Context& c, int left, Mode mode);

}  // namespace xq

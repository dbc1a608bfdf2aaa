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
// In sixteenths, how far each number's guess lies from the hopeful one towards the mean.
constexpr int kPnSobriety = 0;
constexpr int kDnSobriety = 16;
// In sixteenths of the advice's gap, how much a child's size differs from its parent's.
constexpr int kAttackGap = 22;
constexpr int kDefenceGap = 16;
// Added to the size of every child that only its parent's advice has judged.
constexpr int kUnseenAttack = 0;
constexpr int kUnseenDefence = 0;
constexpr int kUnseenDefenceDn = 0;
constexpr int kUnseenAttackDn = 0;

// The larger a proof, the sooner the mate may be disproved. `shift` is added to both costs.
XQ_INLINE Numbers from_costs(Costs costs, int shift = 0, int dn_shift = 0) {
  const int doubt = costs.mean - costs.hopeful, hopeful = costs.hopeful + shift;
  const int for_pn = hopeful + doubt * kPnSobriety / 16, for_dn = hopeful + dn_shift + doubt * kDnSobriety / 16;
  return Numbers::open(power(for_pn * kPnPower / 16),
                       power(kDnDoublings * kCostUnit - for_dn * kDnPower / 16));
}

// For the child in place `index` of a position in which `Us` is to move.
template <Side Us>
XQ_INLINE Numbers from_advice(const Advice& advice, int index) {
  const int gap = advice.gap(index);
  const int shift = Us == kAttacker ? kUnseenAttack + gap * kAttackGap / 16
                                    : kUnseenDefence - gap * kDefenceGap / 16;
  return from_costs(advice.costs(), shift, Us == kAttacker ? kUnseenAttackDn : kUnseenDefenceDn);
}

// For the position on the board, by the network.
template <Side ToMove>
Numbers appraised(Context& c, Guide& guide, Key key, Goal goal);

// For the position on the board, by the number of choices. By checks alone, or with one move left,
// that is guess enough.
template <Side ToMove>
Numbers counted(Context& c, int left, Mode mode);

}  // namespace xq

// Powers and logarithms of two, in integers, so that every machine gets the same.
#pragma once

#include <algorithm>

#include "guide/network.h"

namespace xq {

// Two to the power of `logarithm` / kCostUnit, nearly, and at least 1.
XQ_INLINE std::uint64_t power(int logarithm) {
  const unsigned bounded = unsigned(std::clamp(logarithm, 0, 44 * kCostUnit));
  return std::uint64_t(kCostUnit + bounded % kCostUnit) << (bounded / kCostUnit) >> 4;
}

// The inverse, for a number above 0.
XQ_INLINE int logarithm(std::uint64_t number) {
  const int whole = 63 - __builtin_clzll(number);
  return whole * kCostUnit + int((number << 4 >> whole) - kCostUnit);
}

}  // namespace xq

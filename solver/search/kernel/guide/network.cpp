#include "guide/network.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

// GCC for Windows does not align the stack as these instructions need.
#if defined(__x86_64__) && !defined(_WIN32)
#define XQ_AVX2 __attribute__((target("avx2")))
#include <immintrin.h>
#endif

namespace xq {
namespace {

using Sum = Network::Sum;
using Weights = Network::Weights;

constexpr int kOne = 256;
// What the network adds its output to.
constexpr int kUsualCost = 14 * kCostUnit;

constexpr int kMostSecond = 16 * kOne;

XQ_INLINE Sum apply(const Weights& w, const Sum& before, const Features& added,
                    const Features& removed) {
  Sum sum = before;
  for (const int feature : added)
    for (int i = 0; i < Network::kWidth; ++i) sum.lanes[i] += w.first[feature].lanes[i];
  for (const int feature : removed)
    for (int i = 0; i < Network::kWidth; ++i) sum.lanes[i] -= w.first[feature].lanes[i];
  return sum;
}

XQ_INLINE int output(const Weights::Head& head, const int (&totals)[Network::kSecondWidth]) {
  int total = 0;
  for (int unit = 0; unit < Network::kSecondWidth; ++unit) {
    const int second = std::clamp(totals[unit] / kOne + head.second_bias[unit], 0, kMostSecond);
    total += second * head.last[unit];
  }
  return kUsualCost + total / (kOne * kOne / kCostUnit);
}

int infer(const Weights& w, const Sum& before, const Features& added, const Features& removed,
          Side to_move) {
  Sum sum = apply(w, before, added, removed);
  for (std::int16_t& lane : sum.lanes) lane = std::clamp<std::int16_t>(lane, 0, kOne);
  const Weights::Head& head = w.by_side[to_move];
  int totals[Network::kSecondWidth] = {};
  for (int unit = 0; unit < Network::kSecondWidth; ++unit)
    for (int i = 0; i < Network::kWidth; ++i) totals[unit] += sum.lanes[i] * head.second[unit][i];
  return output(head, totals);
}

#ifdef XQ_AVX2
XQ_AVX2 XQ_INLINE __m256i sixteen(const std::int16_t* lanes, int part) {
  return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(lanes) + part);
}

XQ_AVX2 Sum apply_with_avx2(const Weights& w, const Sum& before, const Features& added,
                            const Features& removed) {
  constexpr int kParts = Network::kWidth / 16;
  __m256i parts[kParts];
  for (int i = 0; i < kParts; ++i) parts[i] = sixteen(before.lanes, i);
  for (const int feature : added)
    for (int i = 0; i < kParts; ++i)
      parts[i] = _mm256_add_epi16(parts[i], sixteen(w.first[feature].lanes, i));
  for (const int feature : removed)
    for (int i = 0; i < kParts; ++i)
      parts[i] = _mm256_sub_epi16(parts[i], sixteen(w.first[feature].lanes, i));
  Sum sum;
  for (int i = 0; i < kParts; ++i)
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(sum.lanes) + i, parts[i]);
  return sum;
}

XQ_AVX2 int infer_with_avx2(const Weights& w, const Sum& before, const Features& added,
                            const Features& removed, Side to_move) {
  constexpr int kParts = Network::kWidth / 16;
  const Sum sum = apply_with_avx2(w, before, added, removed);
  __m256i parts[kParts];
  for (int i = 0; i < kParts; ++i) {
    const __m256i positive = _mm256_max_epi16(sixteen(sum.lanes, i), _mm256_setzero_si256());
    parts[i] = _mm256_min_epi16(positive, _mm256_set1_epi16(kOne));
  }
  const Weights::Head& head = w.by_side[to_move];
  int totals[Network::kSecondWidth];
  for (int unit = 0; unit < Network::kSecondWidth; unit += 4) {
    __m256i products[4] = {};
    for (int k = 0; k < 4; ++k)
      for (int i = 0; i < kParts; ++i)
        products[k] = _mm256_add_epi32(
            products[k], _mm256_madd_epi16(parts[i], sixteen(head.second[unit + k], i)));
    // Each half of this holds a part of each of the four totals.
    const __m256i halves = _mm256_hadd_epi32(_mm256_hadd_epi32(products[0], products[1]),
                                             _mm256_hadd_epi32(products[2], products[3]));
    const __m128i four =
        _mm_add_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1));
    _mm_storeu_si128(reinterpret_cast<__m128i*>(totals + unit), four);
  }
  return output(head, totals);
}

bool has_avx2() {
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx2");
}

const bool kHasAvx2 = has_avx2();
#endif

}  // namespace

Network network;

void Network::load(const char* bytes, std::size_t size) {
  if (size != sizeof weights_) throw std::invalid_argument("the weights do not fit the network");
  const std::lock_guard<std::mutex> lock(loading_);
  if (std::exchange(loaded_, true)) return;
  auto* words = reinterpret_cast<std::int16_t*>(&weights_);
  for (std::size_t i = 0; i < size / 2; ++i)
    words[i] = std::int16_t(std::uint8_t(bytes[2 * i]) | std::uint8_t(bytes[2 * i + 1]) << 8);
}

Sum Network::changed(const Sum& sum, const Features& added, const Features& removed) const {
#ifdef XQ_AVX2
  if (kHasAvx2) return apply_with_avx2(weights_, sum, added, removed);
#endif
  return apply(weights_, sum, added, removed);
}

int Network::cost(const Sum& sum, const Features& added, const Features& removed,
                  Side to_move) const {
#ifdef XQ_AVX2
  if (kHasAvx2) return infer_with_avx2(weights_, sum, added, removed, to_move);
#endif
  return portable_cost(sum, added, removed, to_move);
}

int Network::portable_cost(const Sum& sum, const Features& added, const Features& removed,
                           Side to_move) const {
  return infer(weights_, sum, added, removed, to_move);
}

}  // namespace xq

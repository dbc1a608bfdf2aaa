// Dividing the passes over a part's rows among the threads.
#pragma once

#include <atomic>

#include "bitbases/strips.h"

namespace xq::bitbases {

// Less work than this, in rows, is not worth dividing.
constexpr std::size_t kLeastWorkToDivide = 1024;
// More than one, since some ranges have much more work than others.
constexpr std::size_t kRangesPerThread = 2;

// Calls each `pass(strip)` in turn with a range of a strip's tiles. Returns the rows that were
// sent.
template <class L, class... Passes>
XQ_NOINLINE std::size_t on_range(const Part& part, Side side, std::size_t number, TileRange range,
                                 int thread, Passes&... passes) {
  std::size_t sent = 0;
  L::run([&] {
    Strip<L> strip(part, side, number, range, thread);
    (passes(strip), ...);
    sent = strip.sent;
  });
  return sent;
}

// Each thread takes whole strips. The passes take about as long as `cost` rows in all. Returns the
// number of rows that were sent.
template <class L, class... Passes>
std::size_t each_strip(const Part& part, Side side, std::size_t cost, Passes&&... passes) {
  std::atomic<std::size_t> sent{0};
  const TileRange whole{0, part.strips(other(side))};
  part.pool.run(part.strips(side), cost, [&](std::size_t number, int thread) {
    sent += on_range<L>(part, side, number, whole, thread, passes...);
  });
  return sent;
}

// The same, but where the strips are too few for the threads, these share each of them. So a pass
// may change only the rows of its range, and read no others that it changes. A pass over a strip
// ends before the next begins.
template <class L, class... Passes>
std::size_t each_range(const Part& part, Side side, std::size_t cost, Passes&&... passes) {
  const std::size_t strips = part.strips(side), tiles = part.strips(other(side));
  const std::size_t threads = std::size_t(part.pool.threads());
  if (strips >= std::min(threads, tiles) || cost < kLeastWorkToDivide * strips)
    return each_strip<L>(part, side, cost, passes...);
  const std::size_t ranges = std::min(tiles, kRangesPerThread * threads);
  std::atomic<std::size_t> sent{0};
  for (std::size_t number = 0; number < strips; ++number) {
    const auto share = [&](auto& pass) {
      part.pool.run(ranges, cost / strips, [&](std::size_t at, int thread) {
        const TileRange range{at * tiles / ranges, (at + 1) * tiles / ranges};
        sent += on_range<L>(part, side, number, range, thread, pass);
      });
    };
    (share(passes), ...);
  }
  return sent;
}

// The same, for passes that look at every row.
template <class L, class... Passes>
std::size_t over_all_rows(const Part& part, Side side, Passes&&... passes) {
  return each_range<L>(part, side, part.lines(side), passes...);
}

}  // namespace xq::bitbases

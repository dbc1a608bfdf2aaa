// Remembers, for each row, the next length at which one of its exits comes into play.
#pragma once

#include <atomic>
#include <cstring>

#include "endgame/pages.h"
#include "endgame/sweeper.h"

namespace xq::endgame {

// Lengths are kept modulo 256. A row that is woken too early finds nothing to do, and books again.
class Calendar {
 public:
  explicit Calendar(const Layout& layout)
      : layout_(layout), rows_(layout.rows()), sheets_(kDays * layout.sheets()) {}

  void book(const Row& row, int length) {
    rows_[row.number()] = std::uint8_t(length);
    sheets_on(length)[row.sheet.number] = true;
    int last = last_.load(std::memory_order_relaxed);
    while (length > last && !last_.compare_exchange_weak(last, length)) continue;
  }

  // Wakes the sheets that have rows booked for a length. False if none is booked from then on.
  bool wake(int length, Sweeper& sweeper) const {
    if (length > last_) return false;
    each_equal(sheets_on(length), layout_.sheets(), true,
               [&](std::uint32_t sheet) { sweeper.wake(sheet); });
    return true;
  }

  template <class Visit>
  void each_due(const Sheet& sheet, int length, Visit&& visit) {
    if (length > last_ || !sheets_on(length)[sheet.number]) return;
    sheets_on(length)[sheet.number] = false;
    each_equal(&rows_[sheet.first_row], layout_.rows_per_sheet(), std::uint8_t(length), visit);
  }

 private:
  static constexpr int kDays = 256;

  std::uint8_t* sheets_on(int length) const { return &sheets_[length % kDays * layout_.sheets()]; }

  template <class Visit>
  static void each_equal(const std::uint8_t* bytes, std::size_t size, std::uint8_t wanted,
                         Visit&& visit) {
    for (const std::uint8_t* at = bytes; at < bytes + size; ++at) {
      at = static_cast<const std::uint8_t*>(std::memchr(at, wanted, bytes + size - at));
      if (!at) break;
      visit(std::uint32_t(at - bytes));
    }
  }

  const Layout& layout_;
  Pages<std::uint8_t> rows_;    // each one's day
  Pages<std::uint8_t> sheets_;  // by day and sheet: whether it has a row booked
  std::atomic<int> last_{0};
};

}  // namespace xq::endgame

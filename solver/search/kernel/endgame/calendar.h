// Remembers, for each row, the next length at which one of its exits comes into play.
#pragma once

#include <bitset>
#include <cstring>

#include "endgame/pages.h"
#include "endgame/sweeper.h"

namespace xq::endgame {

// Lengths are kept modulo 256. A row that is woken too early finds nothing to do, and books again.
class Calendar {
 public:
  explicit Calendar(const Layout& layout)
      : rows_per_sheet_(layout.rows_per_sheet()), rows_(layout.rows()), sheets_(layout.sheets()) {}

  void book(const Row& row, int length) {
    rows_[row.number()] = std::uint8_t(length);
    sheets_[row.sheet.number][std::uint8_t(length)] = true;
  }

  // Wakes the sheets that have rows booked for a length. False if none has any, for any length.
  bool wake(int length, Sweeper& sweeper) const {
    bool any = false;
    for (std::uint32_t sheet = 0; sheet < sheets_.size(); ++sheet) {
      if (sheets_[sheet][std::uint8_t(length)]) sweeper.wake(sheet);
      any = any || sheets_[sheet].any();
    }
    return any;
  }

  template <class Visit>
  void each_due(const Sheet& sheet, int length, Visit&& visit) {
    const std::uint8_t day = std::uint8_t(length);
    if (!sheets_[sheet.number][day]) return;
    sheets_[sheet.number][day] = false;
    const std::uint8_t *first = &rows_[sheet.first_row], *last = first + rows_per_sheet_;
    for (const std::uint8_t* at = first; at < last; ++at) {
      at = static_cast<const std::uint8_t*>(std::memchr(at, day, last - at));
      if (!at) break;
      visit(std::uint32_t(at - first));
    }
  }

 private:
  const std::size_t rows_per_sheet_;
  Pages<std::uint8_t> rows_;
  std::vector<std::bitset<256>> sheets_;
};

}  // namespace xq::endgame

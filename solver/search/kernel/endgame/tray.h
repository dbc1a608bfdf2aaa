// Gathers points for a run of rows, so that each row is then visited once, and in order.
#pragma once

#include <cstring>

#include "endgame/pages.h"
#include "endgame/points.h"

namespace xq::endgame {

// A view of a `TrayStore`, from some row on.
class Tray {
 public:
  // Not a plain byte, since a store of one of those makes the compiler read everything afresh.
  enum class Touched : std::uint8_t { kNo, kYes };
  static constexpr std::size_t kRowsPerWord = 8;

  Tray(Points* points, Touched* touched) : points_(points), touched_(touched) {}

  Tray from(std::size_t row) const { return {points_ + row, touched_ + row}; }

  XQ_INLINE void add(std::size_t row, Points points) const {
    points_[row] |= points;
    touched_[row] = Touched::kYes;
  }

  // Hands `visit` each row with its points, and empties it. `rows` is rounded up to whole words.
  template <class Visit>
  XQ_INLINE void drain(std::size_t rows, Visit&& visit) const {
    for (std::size_t first = 0; first < rows; first += kRowsPerWord) {
      std::uint64_t word;
      std::memcpy(&word, touched_ + first, kRowsPerWord);
      if (!word) continue;
      std::memset(touched_ + first, 0, kRowsPerWord);
      for (; word; word &= word - 1) {
        const std::size_t row = first + __builtin_ctzll(word) / 8;
        const Points points = points_[row];
        points_[row] = kNoPoints;
        visit(std::uint32_t(row), points);
      }
    }
  }

 private:
  Points* const points_;
  Touched* const touched_;
};

class TrayStore {
 public:
  explicit TrayStore(std::size_t rows) : points_(rows), touched_(rows + Tray::kRowsPerWord) {}

  Tray tray() const { return {points_.data(), touched_.data()}; }

 private:
  Pages<Points> points_;
  Pages<Tray::Touched> touched_;
};

}  // namespace xq::endgame

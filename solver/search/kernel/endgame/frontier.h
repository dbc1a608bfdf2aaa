// A sparse set of positions with one side to move, such as those that were just settled.
#pragma once

#include <atomic>
#include <vector>

#include "endgame/atlas.h"

namespace xq::endgame {

class Frontier {
 public:
  struct Entry {
    Points points;
    std::uint32_t offset;
  };

  explicit Frontier(const Atlas& atlas)
      : entries_(atlas.layout().sheets()), sheets_(atlas.layout().sheets()) {}

  // Threads may add at once, each to sheets of its own.
  XQ_INLINE void add(const Row& row, Points points) {
    if (!points.any()) return;
    std::vector<Entry>& entries = entries_[row.sheet.number];
    if (entries.empty()) sheets_[used_++] = row.sheet.number;
    entries.push_back({points, row.offset});
  }

  void clear() {
    for (const std::uint32_t sheet : sheets()) entries_[sheet].clear();
    used_ = 0;
  }

  bool empty() const { return used_ == 0; }
  Span<std::uint32_t> sheets() const { return {sheets_.data(), sheets_.data() + used_}; }
  const std::vector<Entry>& on(std::uint32_t sheet) const { return entries_[sheet]; }

  std::size_t rows() const {
    std::size_t rows = 0;
    for (const std::uint32_t sheet : sheets()) rows += entries_[sheet].size();
    return rows;
  }

 private:
  std::vector<std::vector<Entry>> entries_;
  std::vector<std::uint32_t> sheets_;  // those that have entries
  std::atomic<std::size_t> used_{0};
};

}  // namespace xq::endgame

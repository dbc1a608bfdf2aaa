// A stack of items about positions, in which one can be found by its key.
#pragma once

#include <vector>

#include "board/types.h"

namespace xq {

// An item has a `key`, and is found only while it is `live`.
template <class Item>
class PositionStack {
 public:
  static constexpr int kNowhere = -1;

  int size() const { return int(entries_.size()); }
  Item& operator[](int place) { return entries_[std::size_t(place)].item; }

  void push(const Item& item) {
    int& head = heads_[item.key.main % kSlots];
    entries_.push_back({item, head});
    head = size();
  }

  // The highest place that has the position.
  XQ_INLINE int find(Key key) const {
    int place = heads_[key.main % kSlots] - 1;
    while (place != kNowhere) {
      const Entry& entry = entries_[std::size_t(place)];
      if (entry.item.key == key && entry.item.live) break;
      place = entry.below - 1;
    }
    return place;
  }

  void cut_to(int place) {
    for (; size() > place; entries_.pop_back())
      heads_[entries_.back().item.key.main % kSlots] = entries_.back().below;
  }

 private:
  static constexpr std::size_t kSlots = 1 << 14;

  struct Entry {
    Item item;
    int below;  // the next place down in the same slot, plus 1
  };

  std::vector<Entry> entries_;
  int heads_[kSlots] = {};  // place + 1
};

}  // namespace xq

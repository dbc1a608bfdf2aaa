// Positions that count as failures for the attacker only because of the path that led to them.
//
// A mate never needs to repeat a position, so a line that returns to one on the path fails, and so
// do the positions that have no better line. But reached by another path they may win, so they must
// not enter a table (the graph-history interaction). They wait here, on a stack as in Tarjan's
// algorithm for strong components, until the position they lead back to is left: if it failed too,
// their failure is unconditional; if not, they are forgotten.
#pragma once

#include <algorithm>
#include <vector>

#include "board/types.h"

namespace xq {

class Trail {
 public:
  struct Item {
    Key key;
    int previous;  // the next item down in the same slot
    std::int16_t length;
    bool live, needed;  // needed: some failure rests on this one
  };

  int size() const { return int(items_.size()); }
  bool full() const { return items_.size() > kMostItems; }
  Item& operator[](int index) { return items_[std::size_t(index)]; }

  int push(Key key, int length) {
    int& head = heads_[key.main % kSlots];
    items_.push_back({key, head, std::int16_t(length), true, false});
    head = size();
    return head - 1;
  }

  // The index of a position, or -1.
  int find(Key key) {
    int place = heads_[key.main % kSlots];
    while (place && !((*this)[place - 1].key == key && (*this)[place - 1].live))
      place = (*this)[place - 1].previous;
    return place - 1;
  }

  void cut_to(int index) {
    for (; size() > index; items_.pop_back())
      heads_[items_.back().key.main % kSlots] = items_.back().previous;
  }

 private:
  static constexpr std::size_t kSlots = 1 << 15, kMostItems = 500000;

  std::vector<Item> items_;
  int heads_[kSlots] = {};  // index + 1
};

}  // namespace xq

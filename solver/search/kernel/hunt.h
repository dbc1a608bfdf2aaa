#pragma once

#include "context.h"
#include "trail.h"

namespace xq {

class Hunter {
 public:
  Hunter(Context& context, std::size_t bytes) : c_(context), table_(bytes) {}

  void restart() { table_.restart(); }
  Bounds hunt(Key key, int moves_left, Mode mode);

  struct Numbers {
    std::uint32_t pn, dn;
    std::int16_t length;
    bool tainted;
  };
  struct Child {
    Numbers n;
    Move move;
    Key key;
  };

 private:
  template <Side Us>
  Numbers visit(Key key, int left, std::uint32_t max_pn, std::uint32_t max_dn, Move last);
  template <Side Us>
  bool recall(Key key, int left, Numbers& n);
  template <Side Us>
  Numbers estimate(Key key, int left, Move move);
  void remember(Key key, Numbers n, std::uint64_t work);

  Key slot(Key key) const { return mode_ == kAnyMove ? key : key ^ geo.zobrist[8][0]; }
  Context& c_;
  HashTable table_;
  MoveStack<Child> children_;
  Mode mode_ = kAnyMove;
  Trail trail_;
  int low_ = 0, base_ = 0;
};
}

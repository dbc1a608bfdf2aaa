// Depth-first proof-number search (Nagai's df-pn): finds mates far beyond exhaustive search, but
// not the shortest.
//
// It skips nothing for good: a mate is reported only when every defence is beaten, and "no mate at
// all" only when every attack has run out or repeated. Whatever else it concludes stays in its own
// table.
#pragma once

#include <vector>

#include "dfpn/children.h"
#include "dfpn/observer.h"
#include "dfpn/trail.h"
#include "mate/context.h"

namespace xq {

class Dfpn {
 public:
  Dfpn(Context& context, NumbersTable& shared) : c_(context), table_(shared) {}

  // Seeks a mate within `moves_left`, and returns the bounds known afterwards. They need not
  // settle the question. `among`, unless empty, limits the first move.
  Bounds search(Key key, int moves_left, Mode mode, const std::vector<Move>& among = {});

  Observer* observer = nullptr;

 private:
  // For the side to move, and for the other: the search returns when a number gets this high.
  struct Thresholds {
    Number own, opposing;
  };

  // Won positions whose proofs may serve again, and the nodes that trying one is worth.
  struct Models {
    const Child *latest = nullptr, *longest = nullptr;
    std::uint64_t nodes = 0;
  };

  Bounds search_among(Key key, int left, const std::vector<Move>& among);
  Numbers attack(Key key, int left, Thresholds limit, const Models& models);
  Numbers defend(Key key, int left, Thresholds limit);
  int quick_mate(Key key, int left, const Models& models);
  static Models models_for(const Child& child, const Children& children, const Child* latest,
                           int won);
  template <Side Us>
  Numbers descend(Key key, int left, Thresholds limit, std::uint64_t started, Move& best_move);
  template <Side Us>
  void list_children(Key key, Children& children);
  template <Side Us>
  void number_children(Key key, int left, const Children& children, Number enough);
  void refresh(const Children& children, int left);
  void keep(Key key, int left, Numbers numbers, std::uint64_t started);

  Context& c_;
  NumbersTable& table_;
  MoveStack<Child> children_;
  Trail trail_;
  Mode mode_ = kAnyMove;
  bool unbounded_ = false;
  const std::vector<Move>* first_moves_ = nullptr;  // for the next list of children
};

}  // namespace xq

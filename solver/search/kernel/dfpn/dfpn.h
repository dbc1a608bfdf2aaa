// Depth-first proof-number search (Nagai's df-pn): finds mates far beyond exhaustive search, but
// not the shortest.
//
// It skips nothing for good: a mate is reported only when every defence is beaten, and "no mate at
// all" only when every attack has run out or repeated. Whatever else it concludes stays in its own
// table. Losing an entry there costs time and nothing more.
#pragma once

#include <vector>

#include "dfpn/proof_numbers.h"
#include "dfpn/trail.h"
#include "mate/context.h"

namespace xq {

class Dfpn {
 public:
  Dfpn(Context& context, std::size_t bytes) : c_(context), table_(bytes) {}

  void restart() { table_.restart(); }

  // Seeks a mate within `moves_left`, and returns the bounds known afterwards. They need not
  // settle the question. `among`, unless empty, limits the first move.
  Bounds search(Key key, int moves_left, Mode mode, const std::vector<Move>& among = {});

 private:
  struct Child {
    Key key;
    Numbers numbers;
    Move move;
  };
  using Children = MoveStack<Child>::List;

  // For the side to move, and for the other: the search returns when a number gets this high.
  struct Thresholds {
    std::uint32_t own, opposing;
  };

  // A node's numbers, the child to search next, and the own number of the second best.
  struct Tally {
    Numbers numbers;
    Child* best;
    std::uint32_t second;
  };

  Numbers attack(Key key, int left, Thresholds limit);
  Bounds search_among(Key key, int left, const std::vector<Move>& among);
  Numbers leave_path(int mark, Numbers numbers);
  template <Side Us>
  Numbers descend(Key key, int left, Thresholds limit, Move& best_move);
  template <Side Us>
  void list_children(Key key, int left, Children& children);
  template <Side Us>
  Tally tally(const Children& children) const;
  bool repeats(Key key, int left, Numbers& numbers);
  Numbers guess_for_attacker(Key key, int left);
  Numbers guess_for_defender(int left);

  Context& c_;
  NumbersTable table_;
  MoveStack<Child> children_;
  Estimator estimator_;
  Mode mode_ = kAnyMove;
  const std::vector<Move>* first_moves_ = nullptr;  // for the next list of children
  bool unbounded_ = false;
  Trail trail_;
  int anchor_ = 0;  // the lowest place on the trail that the present subtree has led back to
};

}  // namespace xq

// How training watches a df-pn search. Other searches have no observer.
#pragma once

#include "board/board.h"
#include "dfpn/children.h"

namespace xq {

class Observer {
 public:
  // A position as the search leaves it.
  struct Visit {
    const Board& board;
    Side to_move;
    Key key;
    std::uint64_t nodes;
    Tally tally;
    const Children* children;  // null if it was decided without them
  };

  virtual ~Observer() = default;
  virtual void left(const Visit& visit) = 0;
  // May vary a guess, so that the search explores.
  virtual void vary(Numbers& guess) = 0;
  // Whether the search should return, leaving each position on its path in the usual way.
  virtual bool has_seen_enough() const = 0;
};

}  // namespace xq

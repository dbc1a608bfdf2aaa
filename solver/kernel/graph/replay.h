// Enters a win that is known already into the graph: one that df-pn has found, or, as a proof of
// holding, one of the graph's own.
//
// The known win only suggests the attacker's moves. Every reply is generated again, and `Path`
// tests every cycle. So nothing is lost when df-pn's table later evicts the win, and no win passes
// for holding if its cycles chase.
#pragma once

#include "graph/path.h"

namespace xq::graph {

class Replay {
 public:
  explicit Replay(GraphContext& context) : g_(context), path_(context, Offences::kChecks) {}

  // For the position on the board, with the attacker to move.
  bool prove(const Keys& keys);

 private:
  Move play(const Keys& keys, Entry entry, int left);
  Bounds known_win(Key key, Entry entry, int left);
  template <Side Us>
  bool close(const Keys& keys, Move arrival, int left);
  bool answer_every_reply(const Keys& keys, int left);

  GraphContext& g_;
  Path path_;
};

}  // namespace xq::graph

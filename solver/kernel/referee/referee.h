// What a proof may rest on under one set of rules on repetition: the moves that are surely idle,
// and those that surely offend. `solver/rules/chinese/certain.py` defines the Chinese ones.
#pragma once

#include "referee/threat_search.h"

namespace xq {

// For one thread. A move must be legal, and the board is left as it was.
class Referee {
 public:
  // `most_nodes` limits each search for threats.
  explicit Referee(long most_nodes) : threats_(most_nodes) {}

  // For a move of either side.
  bool is_idle(Board& board, Move move, Rules rules);

  // The attacker's pieces against which a move of the defender's offends. A check counts as against
  // the general. So does every offence under the Chinese rules, where the victim may change.
  //
  // A kill must be new. That is not tested: a proof that the attacker wins shows it.
  Bitboard offences(Board& board, Move defence, Rules rules);

  std::uint64_t nodes() const { return threats_.nodes() + mate_nodes_; }

 private:
  bool is_kill(Board& after);
  bool is_chase(Board& before, Board& after);

  ThreatSearch threats_;
  std::uint64_t mate_nodes_ = 0;
};

}  // namespace xq

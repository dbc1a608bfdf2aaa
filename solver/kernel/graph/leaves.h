// The terminal nodes of a proof: a position in a table, a harmless opponent, or one move before a
// checkmate or either of those.
#pragma once

#include "board/movegen.h"
#include "graph/node.h"
#include "tables/tablebase.h"

namespace xq::graph {

struct Leaves {
  Goal goal;
  const tables::Tablebase* tables = nullptr;
  Rules rules = Rules::kWxf;
  // For writing a table's result out in full: the tables prune moves, and only their mates are
  // leaves.
  bool tables_only_prune = false;
  // With that, for a win that the tables show to stand under both sets of rules.
  bool wins_only_by_checks = false;

  std::optional<tables::Value> probe(const Board& b, Side to_move) const;
  Status status(const Board& b, Side to_move) const;
  // Whether a bitbase with a restricted claimant has failed to prove the claim, or the other rules
  // deny it. That refutes nothing.
  bool is_doubtful(const Board& b, Side to_move) const;
  // With the attacker to move: a capture after which the status is kProved.
  Move finishing_capture(Board& b) const;
  // The same, or a checkmate.
  Move finishing_move(Board& b) const;

 private:
  tables::Bit bit(const Board& b, Side to_move, Rules under) const {
    return tables ? tables->claim(b, to_move, goal, under) : tables::Bit::kAbsent;
  }
  Status status_by_table(const tables::Value& value, Side to_move) const;
  Status status_by_bitbases(const Board& b, Side to_move) const;
  bool is_denied_by_wxf(const Board& b, Side to_move) const;
};

// For a move that was stored, and so may be anything.
inline bool is_legal_attack(const Board& b, Move move) {
  return origin(move) < kSquares && target(move) < kSquares &&
         is_legal<kAttacker>(b, check_info<kAttacker>(b), move);
}

}  // namespace xq::graph

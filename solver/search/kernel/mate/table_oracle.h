// The endgame tables, as the mate searches see them.
#pragma once

#include "endgame/probe.h"
#include "store/oracle.h"

namespace xq {

class TableOracle final : public Oracle {
 public:
  explicit TableOracle(const endgame::Tables* tables) : tables_(tables) {}

  std::optional<Bounds> bounds(const Board& board, Side to_move) const override {
    const auto value = tables_->probe(board, to_move);
    if (!value) return std::nullopt;
    if (to_move == kAttacker ? !value->mates() : !value->is_mated()) return Bounds::no_mate(kNever);
    // With the defender to move, Bounds counts the attacking move just played.
    const int length = to_move == kAttacker ? value->moves : value->moves + 1;
    if (length > kMaxMate) return std::nullopt;
    return Bounds{std::int16_t(length - 1), std::int16_t(length), kNoMove};
  }

 private:
  const endgame::Tables* tables_;
};

// The same for a search for wins. It calls every win one by rule, so that no mate in the table of
// bounds rests on a table: such a mate would be written out in full.
class WinOracle final : public Oracle {
 public:
  explicit WinOracle(const endgame::Tables* tables) : tables_(tables) {}

  std::optional<Bounds> bounds(const Board& board, Side to_move) const override {
    const auto value = tables_->probe(board, to_move);
    if (!value) return std::nullopt;
    const int at_least = to_move == kAttacker ? value->at_least : -value->at_most;
    return at_least == endgame::kWin ? Bounds::by_rule(kNoMove) : Bounds::no_mate(kNever);
  }

 private:
  const endgame::Tables* tables_;
};

}  // namespace xq

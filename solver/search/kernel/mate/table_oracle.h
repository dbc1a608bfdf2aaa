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

}  // namespace xq

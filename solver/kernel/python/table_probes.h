// The two kinds of `TableProbe`, over a `Tablebase`.
#pragma once

#include "mate/table_probe.h"
#include "tables/tablebase.h"

namespace xq {

class MateProbe final : public TableProbe {
 public:
  explicit MateProbe(const tables::Tablebase* tables) : tables_(tables) {}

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
  const tables::Tablebase* tables_;
};

// The same for a search for wins, with the bitbases too. It calls every win one by rule, so that no
// mate in the table of bounds rests on a table: such a mate would be written out in full.
class WinProbe final : public TableProbe {
 public:
  explicit WinProbe(const tables::Tablebase* tables) : tables_(tables) {}

  std::optional<Bounds> bounds(const Board& board, Side to_move) const override {
    const auto value = tables_->probe(board, to_move);
    if (!value) {
      const tables::Bit bit = tables_->claim(board, to_move, Goal::kWin, Rules::kWxf);
      if (bit == tables::Bit::kProved) return Bounds::by_rule(kNoMove);
      if (bit == tables::Bit::kRefuted) return Bounds::no_mate(kNever);
      return std::nullopt;
    }
    const int at_least = to_move == kAttacker ? value->at_least : -value->at_most;
    return at_least == tables::kWin ? Bounds::by_rule(kNoMove) : Bounds::no_mate(kNever);
  }

 private:
  const tables::Tablebase* tables_;
};

}  // namespace xq

// Exact values that need no search: in practice, the endgame tables.
#pragma once

#include <optional>

#include "board/board.h"
#include "store/bounds.h"

namespace xq {

class Oracle {
 public:
  virtual ~Oracle() = default;
  // Bounds with any move that meet, or say kNever or kByRule, and name no move.
  // Any thread may ask.
  virtual std::optional<Bounds> bounds(const Board& board, Side to_move) const = 0;
};

}  // namespace xq

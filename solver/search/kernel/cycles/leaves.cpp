#include "cycles/leaves.h"

#include "cycles/harmless.h"
#include "cycles/short_mates.h"

namespace xq::cycles {

std::optional<endgame::Value> Leaves::probe(const Board& b, Side to_move) const {
  return tables ? tables->probe(b, to_move) : std::nullopt;
}

Verdict Leaves::verdict(const Board& b, Side to_move) const {
  if (goal == Goal::kHold && shuffle(b)) return Verdict::kProved;
  const auto value = probe(b, to_move);
  if (!value) return Verdict::kOpen;
  const int at_least = to_move == kAttacker ? value->at_least : -value->at_most;
  const int needed = goal == Goal::kWin ? 1 : 0;
  // A table has played the same games on every position, so no graph can prove more than it does.
  if (at_least < needed) return Verdict::kFailed;
  if (!tables_only_guide) return Verdict::kProved;
  const bool is_mate = value->mates() || value->is_mated();
  return goal == Goal::kWin && is_mate ? Verdict::kProved : Verdict::kOpen;
}

Move Leaves::finishing_move(Board& b) const {
  Move found = checkmate_in_one<kAttacker>(b);
  if (found) return found;
  each_capture<kAttacker>(b, [&](Move capture) {
    const Played<kAttacker> played(b, capture);
    if (verdict(b, kDefender) == Verdict::kProved) found = capture;
    return found != kNoMove;
  });
  return found;
}

}  // namespace xq::cycles

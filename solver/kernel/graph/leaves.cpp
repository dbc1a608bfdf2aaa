#include "graph/leaves.h"

#include "graph/harmless.h"
#include "mate/short_mates.h"

namespace xq::graph {
namespace {

bool has_attack_piece(const Board& b, Side side) {
  return any(b.pieces(side, kChariot) | b.pieces(side, kCannon) | b.pieces(side, kHorse) |
             b.pieces(side, kSoldier));
}

// A full table's draws are those of the WXF rules. Its wins stand under both sets.
bool is_decisive(const tables::Value& value) {
  return value.at_least == tables::kWin || value.at_most == tables::kLoss;
}

int least_for_attacker(const tables::Value& value, Side to_move) {
  return to_move == kAttacker ? value.at_least : -value.at_most;
}

int most_for_attacker(const tables::Value& value, Side to_move) {
  return -least_for_attacker(value, other(to_move));
}

}  // namespace

std::optional<tables::Value> Leaves::probe(const Board& b, Side to_move) const {
  return tables ? tables->probe(b, to_move) : std::nullopt;
}

Status Leaves::status(const Board& b, Side to_move) const {
  if (goal == Goal::kHold && shuffle(b, rules)) return Status::kProved;
  // Guards alone win only by a stalemate in a composed position, and the search for mates finds
  // that.
  if (goal == Goal::kWin && !has_attack_piece(b, kAttacker) && to_move == kAttacker)
    return Status::kFailed;
  const auto value = probe(b, to_move);
  if (value && (rules == Rules::kWxf || is_decisive(*value)))
    return status_by_table(*value, to_move);
  const Status status = status_by_bitbases(b, to_move);
  if (rules == Rules::kWxf || status != Status::kOpen) return status;
  // The Chinese rules seldom allow more, and guards alone have little to be forbidden.
  const bool follows_wxf = goal == Goal::kHold || !has_attack_piece(b, kDefender);
  return follows_wxf && is_denied_by_wxf(b, to_move) ? Status::kFailed : status;
}

bool Leaves::is_doubtful(const Board& b, Side to_move) const {
  return bit(b, to_move, rules) == tables::Bit::kNotProved ||
         (rules == Rules::kChinese && is_denied_by_wxf(b, to_move));
}

bool Leaves::is_denied_by_wxf(const Board& b, Side to_move) const {
  const auto value = probe(b, to_move);
  if (!value) return bit(b, to_move, Rules::kWxf) == tables::Bit::kRefuted;
  return most_for_attacker(*value, to_move) < (goal == Goal::kWin ? tables::kWin : tables::kDraw);
}

Status Leaves::status_by_table(const tables::Value& value, Side to_move) const {
  if (least_for_attacker(value, to_move) < (goal == Goal::kWin ? tables::kWin : tables::kDraw)) {
    // A search can prove no more than a table says, but for a win against a perpetual chase.
    const bool may_win = goal == Goal::kWin && most_for_attacker(value, to_move) == tables::kWin;
    return may_win && !tables_only_prune ? Status::kOpen : Status::kFailed;
  }
  if (!tables_only_prune) return Status::kProved;
  const bool is_mate = value.mates() || value.is_mated();
  return goal == Goal::kWin && is_mate ? Status::kProved : Status::kOpen;
}

Status Leaves::status_by_bitbases(const Board& b, Side to_move) const {
  const tables::Bit found = bit(b, to_move, rules);
  if (tables_only_prune) return found == tables::Bit::kProved ? Status::kOpen : Status::kFailed;
  if (found == tables::Bit::kProved) return Status::kProved;
  return found == tables::Bit::kRefuted ? Status::kFailed : Status::kOpen;
}

Move Leaves::finishing_capture(Board& b) const {
  Move found = kNoMove;
  each_capture<kAttacker>(b, [&](Move capture) {
    const ScopedMove<kAttacker> played(b, capture);
    if (status(b, kDefender) == Status::kProved) found = capture;
    return found != kNoMove;
  });
  return found;
}

Move Leaves::finishing_move(Board& b) const {
  const Move mate = checkmate_in_one<kAttacker>(b);
  return mate ? mate : finishing_capture(b);
}

}  // namespace xq::graph

// Checking one certificate, by the checkers of its claims. Start reading here.
#pragma once

#include "no_mate.h"
#include "rule_win.h"

namespace checker {

struct Accepted {
  std::size_t longest = 0;  // for a mate, the moves on its longest line
  std::size_t nodes = 0;
};

// The fields that a claim has no use for must be empty, so that none seems to be proved.
inline void require_fitting_fields(const Certificate& c) {
  const bool is_about_mates = c.claim == Claim::kMate || c.claim == Claim::kNoMate;
  const bool is_full = c.refutation.has_value();
  const bool fits =
      (is_about_mates || !(c.checks_only || c.length || is_full)) &&
      (!c.keys || (is_full && c.length && !c.keys->empty())) &&
      (!is_full || (c.red_moves == c.for_red && !c.first && c.length.value_or(0) < kAnyLength)) &&
      (c.claim != Claim::kMate || !is_full || c.length.value_or(0) > 0) &&
      (c.claim != Claim::kNoMate || (is_full && c.strategy.nodes.empty()));
  require(fits, "malformed-certificate");
}

inline Accepted check_strategy(const Certificate& c, const Host& host) {
  const Walk walk(c.strategy, c.for_red, c.board, c.red_moves, c.first, c.keys, host);
  const Nodes order = c.claim == Claim::kMate ? children_first(walk) : Nodes();
  if (c.claim == Claim::kRuleWin) check_rule_win(walk, c, host);
  if (c.claim == Claim::kHolds) check_holds(walk, c.rules ? c.rules : kWxf, host);
  Nodes heights(c.strategy.nodes.size());
  for (const std::uint32_t index : walk.reached) {
    const Strategy::Node& node = c.strategy.nodes[index];
    if (!node.is_table) continue;
    require(!c.checks_only, "quiet-move", index);
    const std::string_view table = c.bytes.substr(node.first, node.count);
    heights[index] = std::uint32_t(host.table(index, walk.board(index), node.move, table));
  }
  if (c.claim != Claim::kMate) return {0, walk.reached.size()};
  const std::size_t longest = longest_line(walk, order, std::move(heights), c.checks_only);
  require(longest <= c.length.value_or(longest), "too-long");
  return {longest, walk.reached.size()};
}

inline std::size_t check_refutation(const Certificate& c, const Host& host) {
  require(is_position(c.board, c.red_moves), "illegal-position");
  Moves keys;
  for (const Reply& key : c.keys.value_or(Replies())) {
    const Move move = key.move;
    keys.push_back(c.for_red ? move : move_of(kPoints - 1 - move.from, kPoints - 1 - move.to));
  }
  const bool is_only_shortest = c.claim == Claim::kMate && !c.keys;
  const auto within = std::uint16_t(c.length.value_or(kAnyLength) - is_only_shortest);
  const Board board = c.for_red ? c.board : turned(c.board);
  return NoMateChecker(board, *c.refutation, c.checks_only).check(within, keys, host);
}

// `bytes` are those after the signature and the length. Throws `Rejected` or `Unchecked`.
inline Accepted check(std::string_view bytes, const Host& host) {
  if (bytes.size() > kMostBytes) throw Unchecked{"too-large"};
  const Certificate certificate = Reader(bytes).certificate();
  require_fitting_fields(certificate);
  Accepted accepted;
  if (certificate.claim != Claim::kNoMate) accepted = check_strategy(certificate, host);
  if (certificate.refutation) accepted.nodes += check_refutation(certificate, host);
  return accepted;
}

}  // namespace checker

// The claim of a win by rule: on every cycle the defender must vary, and the attacker need not.
#pragma once

#include "holds.h"
#include "mate.h"

namespace checker {

constexpr char kQuietDefence[] = "quiet-defence-on-cycle";

// Some reply on a cycle leads to each of its nodes, and the board shows whether that checks.
inline bool defender_always_checks(const Walk& walk, const Nodes& component) {
  return std::all_of(component.begin(), component.end(),
                     [&](std::uint32_t node) { return walk.is_in_check(node); });
}

inline void require_no_mutual_check(const Walk& walk, const Nodes& component) {
  const auto checks = [&](std::uint32_t node) { return walk.gives_check(node); };
  require_none(cycles_among(walk, component, checks), "mutual-check");
}

// Whether every reply within it chases the piece that stands on `victim` in its first node. That
// piece must have one point in each node, so that no like piece takes its place.
inline bool is_chased_throughout(const Walk& walk, const Nodes& component, int victim) {
  std::vector<int> points(component.size(), -1);
  points[0] = victim;
  for (Nodes waiting = {0}; !waiting.empty();) {
    const std::uint32_t node = component[waiting.back()];
    const int moved = followed(points[waiting.back()], walk.move(node));
    const Board board = after(walk.board(node), walk.move(node));
    waiting.pop_back();
    for (const Reply& reply : walk.replies(node)) {
      const auto place = place_among(component, reply.node);
      if (!place) continue;
      if (points[*place] < 0) {
        points[*place] = moved;
        waiting.push_back(*place);
      }
      if (points[*place] != moved || !surely_chased(board, reply.move)[moved]) return false;
    }
  }
  return true;
}

inline void check_perpetual_chase(const Walk& walk, const Nodes& component) {
  const Board board = walk.board(component[0]);
  bool is_chased = false;
  for (int point = 0; point < kPoints && !is_chased; ++point)
    is_chased = board[point] != '.' && is_chased_throughout(walk, component, point);
  require(is_chased, kQuietDefence, component[0]);
  const auto offends = [&](std::uint32_t node) {
    return !is_idle(walk.board(node), walk.move(node), true);
  };
  require_none(cycles_among(walk, component, offends), "mutual-offence");
}

// Every defence must check, kill or chase. Unless all check, the attacker needs an idle move.
inline void check_chinese_offences(const Walk& walk, const Nodes& component, const Nodes& kills,
                                   const Host& host) {
  Certain certain(host);
  for (const std::uint32_t node : component) {
    const Board board = after(walk.board(node), walk.move(node));
    for (const Reply& reply : walk.replies(node)) {
      if (!place_among(component, reply.node) || walk.is_in_check(reply.node)) continue;
      if (place_among(kills, reply.node) && could_be_certain_offence(board, reply.move)) continue;
      if (!certain.is_chase(board, reply.move)) certain.fail(kQuietDefence, reply.node);
    }
  }
  const auto offends = [&](std::uint32_t node) {
    return !certain.is_idle(walk.board(node), walk.move(node));
  };
  for (const Nodes& rest : cycles_among(walk, component, offends)) {
    if (!defender_always_checks(walk, rest)) certain.fail("mutual-offence", rest[0]);
    require_no_mutual_check(walk, rest);
  }
}

// The nodes in which the defender, were it to move again, is shown to mate by checks.
inline Nodes proved_kills(const Walk& walk, const std::vector<Kill>& kills, const Host& host) {
  Nodes proved;
  for (const Kill& kill : kills) {
    if (!walk.has(kill.node)) continue;
    try {
      const Walk mate(kill.mate, !walk.red, walk.board(kill.node), !walk.red, {}, {}, host);
      longest_line(mate, children_first(mate), Nodes(kill.mate.nodes.size()), true);
    } catch (const Rejected&) {
      throw Rejected{"false-kill", kill.node};
    }
    proved.push_back(std::uint32_t(kill.node));
  }
  return proved;
}

inline void check_rule_win(const Walk& walk, const Certificate& certificate, const Host& host) {
  const Nodes kills = proved_kills(walk, certificate.kills, host);
  for (const Nodes& component : all_cycles(walk)) {
    if (defender_always_checks(walk, component)) {
      require_no_mutual_check(walk, component);
      continue;
    }
    require(certificate.rules != 0, kQuietDefence, component[0]);
    if (certificate.rules & kWxf) check_perpetual_chase(walk, component);
    if (certificate.rules & kChinese) check_chinese_offences(walk, component, kills, host);
  }
}

}  // namespace checker

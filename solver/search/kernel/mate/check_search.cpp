#include "mate/check_search.h"

#include <optional>

#include "mate/defences.h"
#include "mate/last_move.h"

namespace xq {
namespace {

// What a defence is worth, against a history of at most Experience::kMaxHistory. Leaving the
// attacker few checks matters most: without that term the search is three times as large.
constexpr int kPerCheckLeft = -800, kPerWorthTaken = 240, kPerMoveHeld = 800;

// Scores the defences, and returns early with one that is known to hold for `left` more moves.
// Not inlined, so that its list of moves is off the stack before the search goes deeper.
XQ_NOINLINE std::optional<Bounds> rank_defences(Context& c, Key key, int left,
                                                const MoveList& replies) {
  Board& b = c.board;
  for (ScoredMove& reply : replies) {
    const Bounds known = c.recall(b.key_after(key, reply.move), kChecksOnly);
    if (known.hi <= left) {
      reply.score = kHopeless;
      continue;
    }
    if (known.lo >= left) return Bounds::refuted(known.lo, reply.move);
    reply.score = known.lo * kPerMoveHeld + victim_worth(b, reply.move) * kPerWorthTaken +
                  c.experience.history(b, reply.move);
    if (known.lo) continue;
    const Played<kDefender> played(b, reply.move);
    Move moves[kMaxMoves];
    const int checks = checking_moves<kAttacker>(b, moves);
    if (!checks) return Bounds::refuted(kNever, reply.move);
    reply.score += checks * kPerCheckLeft;
  }
  return std::nullopt;
}

Bounds expand_checks(Context& c, Key key, int left) {
  Board& b = c.board;
  c.meter.count();
  const std::uint64_t started = c.meter.nodes();
  Bounds result = Bounds::no_mate(kNever);
  if (left == 1) {
    int checks;
    const Move mate = checkmating_move(b, checks);
    result = mate ? Bounds::mate(1, mate) : Bounds::no_mate(checks ? 1 : kNever);
  } else {
    const Context::Ply ply(c);
    MoveList checks(c.moves);
    each_check<kAttacker>(b, siege<kAttacker>(b), siege<kDefender>(b), [&](Move move) {
      checks.push({move, c.experience.history(b, move)});
      return false;
    });
    Claims* const claims = c.claims_for(left, kChecksOnly);
    for (int i = 0; i < checks.size(); ++i) {
      const Move move = (claims ? c.pick_unclaimed(checks, i, key) : checks.pick(i)).move;
      const Key next = b.key_after(key, move);
      Bounds reply;
      {
        const Claims::Scope claim(claims, next);
        const Played<kAttacker> played(b, move);
        reply = defend_against_checks(c, next, left);
      }
      if (reply.hi <= left) {
        result = Bounds::mate(reply.hi, move);
        c.reward(checks, i);
        break;
      }
      result.lo = std::min(result.lo, reply.lo);
    }
  }
  c.record(key, kChecksOnly, result, started);
  return result;
}

}  // namespace

Bounds attack_by_checks(Context& c, Key key, int left) {
  Bounds known = c.look_up(key, kChecksOnly);
  // Deepening by doubles keeps a short mate from being buried under a long search.
  while (!known.settles(left)) known = expand_checks(c, key, std::min(left, 2 * known.lo + 1));
  return known;
}

Bounds defend_against_checks(Context& c, Key key, int left) {
  Board& b = c.board;
  c.meter.count();
  MoveList replies(c.moves);
  each_legal<kDefender>(b, siege<kDefender>(b), [&](Move move) {
    c.prefetch(b.key_after(key, move));
    replies.push({move, 0});
    return false;
  });
  if (!replies.size()) return Bounds::mate(1, kNoMove);
  if (left == 1) return Bounds::no_mate(1, replies[0].move);

  if (replies.size() > 1)
    if (const auto held = rank_defences(c, key, left - 1, replies)) return *held;

  return try_defences<attack_by_checks>(c, key, left, replies, c.claims_for(left - 1, kChecksOnly));
}

}  // namespace xq

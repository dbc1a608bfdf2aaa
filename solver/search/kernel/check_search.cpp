#include "check_search.h"

#include "last_move.h"

namespace xq {
namespace {

Bounds expand(Context& c, Key key, int left) {
  Board& b = c.board;
  c.meter.count();
  const std::uint64_t started = c.meter.nodes();
  Bounds result = Bounds::no_mate(kNever);
  if (left == 1) {
    int checks;
    const Move mate = checkmating_move(b, checks);
    result = mate ? Bounds::mate(1, mate) : Bounds::no_mate(checks ? 1 : kNever);
  } else {
    MoveList checks(c.moves);
    each_check<kAttacker>(b, siege<kAttacker>(b), siege<kDefender>(b), [&](Move move) {
      checks.push({move, c.experience.history(b, move) + c.scatter(key, move)});
      return false;
    });
    for (int i = 0; i < checks.size(); ++i) {
      const Move move = checks.pick(i).move;
      const Key next = b.key_after(key, move);
      Bounds reply;
      {
        const Played<kAttacker> played(b, move);
        reply = defend_against_checks(c, next, left);
      }
      if (reply.hi <= left) {
        result = Bounds::mate(reply.hi, move);
        c.experience.credit(b, move, 32);
        for (int j = 0; j < i; ++j) c.experience.credit(b, checks[j].move, -32);
        break;
      }
      result.lo = std::min(result.lo, reply.lo);
    }
  }
  c.table.add(key, kChecksOnly, result, c.meter.nodes() - started);
  return result;
}

// Deepens from what is known, so that a short mate is not buried under a long search.
Bounds deepen(Context& c, Key key, int left, Bounds known) {
  while (!known.settles(left)) {
    const int step = known.lo * TUNE(IM, 2) + TUNE(IA, 1);
    known = expand(c, key, step + TUNE(IS,0) >= left ? left : step);
  }
  return known;
}

}  // namespace

Bounds attack_by_checks(Context& c, Key key, int left) {
  return deepen(c, key, left, c.table.find(key, kChecksOnly));
}

Bounds defend_against_checks(Context& c, Key key, int left) {
  Board& b = c.board;
  c.meter.count();
  MoveList replies(c.moves);
  each_legal<kDefender>(b, siege<kDefender>(b), [&](Move move) {
    c.table.prefetch(b.key_after(key, move));
    return replies.push({move, 0}), false;
  });
  if (!replies.size()) return Bounds::mate(1, kNoMove);
  if (left == 1) return Bounds::no_mate(1, replies[0].move);

  for (ScoredMove& reply : replies) {
    if (replies.size() == 1) break;
    const Bounds known = c.table.find(b.key_after(key, reply.move), kChecksOnly);
    if (known.hi < left) {
      reply.score = -(1 << 30);
      continue;
    }
    if (known.lo >= left - 1) return Bounds::refuted(known.lo, reply.move);
    reply.score = known.lo * TUNE(WL, 1000) + victim_worth(b, reply.move) * TUNE(WV, 100) + c.experience.history(b, reply.move) * TUNE(WH, 4) / 16;
    if (known.hi < kNever) reply.score -= TUNE(WM, 0);
    if (TUNE(WC, 100) && known.lo <= TUNE(CL, 0)) {
      const Played<kDefender> played(b, reply.move);
      Move moves[kMaxMoves];
      const int checks = checking_moves<kAttacker>(b, moves);
      if (!checks) return Bounds::no_mate(kNever, reply.move);
      reply.score -= checks * TUNE(WC, 100);
    }
  }

  Bounds longest = Bounds::mate(0, kNoMove);
  for (int i = 0; i < replies.size(); ++i) {
    const Move move = replies.pick(i).move;
    const Key next = b.key_after(key, move);
    Bounds attack;
    {
      const Played<kDefender> played(b, move);
      attack = attack_by_checks(c, next, left - 1);
    }
    if (attack.hi >= left) {
      if (i) {
        c.experience.credit(b, move, 32);
        for (int j = 0; j < i; ++j) c.experience.credit(b, replies[j].move, -32);
      }
      return Bounds::refuted(attack.lo, move);
    }
    if (attack.hi >= longest.hi) longest = Bounds::mate(attack.hi + 1, move);
  }
  return longest;
}

}  // namespace xq

#include "graph/replay.h"

#include "mate/mate_in_one.h"
#include "mate/short_mates.h"

namespace xq::graph {
namespace {

constexpr int kDeepestReplay = 2 * kMaxMate, kShortMate = 3;
// What df-pn's table evicts is small. A search for it is given up after so many nodes.
constexpr std::uint64_t kNodesToFindAgain = 200'000;

}  // namespace

// What is found again may come back to a position on the path, and so show a shorter mate there.
// The next pass follows that.
bool Replay::prove(const Keys& keys) {
  constexpr int kPasses = 4;
  for (int pass = 0; pass < kPasses; ++pass)
    if (close<kAttacker>(keys, kNoMove, kByRule)) return true;
  return false;
}

// `left` is the length of mate that the position before relies on, or kByRule if any win will do.
Move Replay::play(const Keys& keys, Entry entry, int left) {
  Board& b = g_.c.board;
  const Bounds win = known_win(keys.attacker, entry, left);
  if (win.hi > left || !is_legal_attack(b, win.move)) return kNoMove;
  const Keys next = keys.after(b, win.move);
  const ScopedMove<kAttacker> played(b, win.move);
  const int left_after = win.hi == kByRule ? kByRule : win.hi - 1;
  return close<kDefender>(next, win.move, left_after) ? win.move : kNoMove;
}

// A mate that was evicted is found again within its length, since mates that get ever shorter form
// no cycle.
Bounds Replay::known_win(Key key, Entry entry, int left) {
  if (const Move move = mate_in_one(g_.c.board, kAnyMove)) return Bounds::mate(1, move);
  Bounds found = g_.c.probe(key, kAnyMove);
  const Claim own = entry.with_goal(Goal::kWin).get();
  if (left == kByRule && found.hi >= kByRule && own.move) return Bounds::by_rule(Move(own.move));
  if (found.hi > left && left > 0)
    found = g_.dfpn.search(key, left == kByRule ? kShortMate : left, kAnyMove);
  if (found.hi > left && left == kByRule &&
      !g_.dfpn.search_for_win(key, {kInfinite, kNodesToFindAgain}).pn)
    found = g_.c.probe(key, kAnyMove);
  return found;
}

template <Side Us>
bool Replay::close(const Keys& keys, Move arrival, int left) {
  const Context::Ply ply(g_.c);
  g_.c.meter.count(2);
  Board& b = g_.c.board;
  const Entry entry = g_.find_or_add(keys, Us);
  if (const Status status = g_.settle_leaf(b, entry); status != Status::kOpen)
    return status == Status::kProved;
  if (const int place = path_.find(keys.attacker); place != Path::kNotFound)
    return path_.assume(place, arrival);
  if (path_.depth() > kDeepestReplay) return false;
  Path::Step step(path_, keys.attacker, entry, arrival);
  Move move = kNoMove;
  if (Us == kAttacker ? !(move = play(keys, entry, left)) : !answer_every_reply(keys, left))
    return false;
  step.close(move);
  return true;
}

bool Replay::answer_every_reply(const Keys& keys, int left) {
  Board& b = g_.c.board;
  MoveList replies(g_.c.moves);
  each_legal<kDefender>(b, check_info<kDefender>(b), [&](Move reply) {
    replies.push({reply, 0});
    return false;
  });
  for (const ScoredMove& reply : replies) {
    const Keys next = keys.after(b, reply.move);
    const ScopedMove<kDefender> played(b, reply.move);
    g_.c.meter.count();
    if (checkmate_in_one<kAttacker>(b)) continue;
    if (!close<kAttacker>(next, reply.move, left)) return false;
  }
  return true;
}

}  // namespace xq::graph

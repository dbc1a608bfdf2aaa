// What one thread's searches have in common.
#pragma once

#include "board/board.h"
#include "board/move_stack.h"
#include "mate/meter.h"
#include "mate/ordering.h"
#include "store/bounds.h"
#include "store/claims.h"

namespace xq {

using MoveList = MoveStack<ScoredMove>::List;

struct Context {
  static constexpr int kDivideAny = 3, kDivideChecks = 7;
  static constexpr int kPutOff = -(1 << 30);

  Context(BoundsTable& shared, int thread_number) : table(shared), thread(thread_number) {}

  // The claims, if other threads are at work and a search of this length is worth dividing.
  Claims* claims_for(int left, Mode mode) const {
    return left >= (mode == kAnyMove ? kDivideAny : kDivideChecks) ? claims : nullptr;
  }

  // Brings the best of the attacks from `index` on to `index`, but those that another thread is
  // searching last of all.
  ScoredMove& pick_unclaimed(const MoveList& attacks, int index, Key key) const {
    for (;;) {
      ScoredMove& best = attacks.pick(index);
      if (best.score == kPutOff || !claims->held(board.key_after(key, best.move))) return best;
      best.score = kPutOff;
    }
  }

  // 20 bits that set one thread's hunt apart from another's; 0 on the first thread.
  int scatter(Key key, Move move) const {
    if (!thread) return 0;
    return int((key.lock + move * 0x9e3779b97f4a7c15) * std::uint64_t(2 * thread + 1) >> 44);
  }

  // Notes that the move at `best` worked where those before it did not.
  void reward(const MoveList& tried, int best) {
    for (int i = 0; i <= best; ++i) experience.credit(board, tried[i].move, i == best ? 32 : -32);
  }

  BoundsTable& table;
  const int thread;
  Claims* claims = nullptr;  // set while threads work together
  Board board;
  Meter meter;
  Experience experience;
  MoveStack<ScoredMove> moves;
};

}  // namespace xq

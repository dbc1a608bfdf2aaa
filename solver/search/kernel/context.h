// What one thread's searches have in common.
#pragma once

#include "board.h"
#include "bounds.h"
#include "meter.h"
#include "move_stack.h"
#include "ordering.h"

namespace xq {

using MoveList = MoveStack<ScoredMove>::List;

struct Context {
  Context(BoundsTable& shared, int thread_number) : table(shared), thread(thread_number) {}

  // Helper threads take the attacker's moves in other orders, and so fill in the table ahead of
  // one another. Returns 20 bits to add to a move's score; 0 on the first thread.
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
  Board board;
  Meter meter;
  Experience experience;
  MoveStack<ScoredMove> moves;
};

}  // namespace xq

// Checks of what orders df-pn's search. A fault here would cost time, and so pass the other checks.
#pragma once

#include "kernel_support.h"

inline Board set_up_afresh(const Board& b) {
  Board fresh;
  for (Square s = 0; s < kSquares; ++s)
    if (b.at(s)) fresh.put(b.at(s), s);
  return fresh;
}

// A lesson reaches the positions with the same material, and seldom any other.
inline void check_lessons(int count) {
  constexpr Costs kGuess{300, 350};
  const auto lessons = std::make_unique<Lessons>();
  const auto guess = [&](const Board& b) {
    return lessons->about<kAttacker>(b, kMate).corrected(kGuess).hopeful;
  };
  int captures = 0, shared = 0;
  for (int i = 0; i < count; ++i) {
    Board b = random_board("RNCPABrncpab", 14);
    if (in_check<kAttacker>(b)) continue;
    lessons->forget();
    require(guess(b) == kGuess.hopeful, "a lesson was not forgotten", b);
    lessons->about<kAttacker>(b, kMate).note_failure(50, 1000);
    const int raised = guess(b);
    require(raised > kGuess.hopeful, "a failure taught nothing", b);
    Move moves[kMaxMoves];
    for (int m = legal_moves<kAttacker>(b, siege<kAttacker>(b), moves); m--;) {
      const bool takes = b.at(target(moves[m]));
      const Played<kAttacker> played(b, moves[m]);
      require(b.material() == set_up_afresh(b).material(), "material", b);
      require(takes || guess(b) == raised, "a quiet move left the lesson behind", b);
      captures += takes;
      shared += takes && guess(b) == raised;
    }
    lessons->about<kAttacker>(b, kMate).note_win(std::uint64_t(1) << 40);
    require(guess(b) < kGuess.hopeful, "a long win did not outweigh the failure", b);
  }
  require(captures > 100 && shared < captures / 50, "captures keep the lesson", {});
}

// A child is searched exactly while its parent wants it to be, or the two would loop for ever.
inline void check_handicaps(int count) {
  for (int i = 0; i < count; ++i) {
    Child child{};
    child.handicap = std::uint8_t(Child::kNoHandicap + rng() % 70);
    const Number limit = 2 + (Number(rng()) << rng() % 20 >> rng() % 32);
    const Number threshold = child.before_handicap(limit);
    child.numbers = Numbers::open(threshold, 1);
    require(child.handicapped<kAttacker>() >= limit, "it returns too soon", {});
    child.numbers = Numbers::open(threshold - 1, 1);
    require(child.handicapped<kAttacker>() < limit, "it returns too late", {});
  }
}

// What one puzzle has taught does not change the next.
inline void check_restart(Searcher& searcher, int count) {
  int long_searches = 0;
  for (int i = 0; i < count; ++i) {
    const Board b = random_board("RNNCCPPncpaab", 12);
    const auto nodes = [&] {
      searcher.restart(kAnyMove);
      return searcher.dfpn(query(b, kMaxMate, kAnyMove, 3000)).hi < kNever ? searcher.nodes() : 0;
    };
    const std::uint64_t first = nodes();
    require(first == nodes(), "the second search differs", b);
    long_searches += first > 200;
  }
  require(long_searches > 3, "no search was long enough to learn", {});
}

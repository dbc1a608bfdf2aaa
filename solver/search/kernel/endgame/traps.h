// The last two stages: what the repetition rules make of the positions with no mate.
//
// Both play one game. Some of the hunter's positions are marked, and the hunter wins if it mates,
// or if from some time on the prey only ever moves to marked positions.
//
// - Marking the checks gives wins by rule. There the hunter must not check for ever as well.
// - Marking also the attacks that may be chases leaves the positions where the prey holds: it can
//   make an idle move again and again. Marks are cheap and too many, so before a trap is believed,
//   each of its moves is put to the exact test.
//
// The hunter's region grows by two steps in turn. It takes in what can be forced into it. Then it
// takes in a trap: positions of the prey's whose every move goes into the region or to a marked
// position from which the hunter can come back into the trap.
#pragma once

#include <functional>

#include "endgame/forward.h"
#include "endgame/ledger.h"
#include "endgame/sweeper.h"

namespace xq::endgame {

class Traps {
 public:
  using Record = std::function<void(std::size_t row, Points points)>;

  enum Goal { kWinByRule, kKeepFromHolding };

  struct Game {
    Goal goal;
    Side hunter;
    Points* unwon;               // the hunter to move
    Defence* defence;            // the prey to move
    const Points* marked;        // the hunter to move
    const Points* prey_checked;  // for kWinByRule
    Record record_won, record_lost;
  };

  explicit Traps(Sweeper& sweeper);

  // `exits` are the hunter's positions that it wins by leaving the part.
  void play(const Game& game, const Frontier& exits);

  // For a `Record`: it rises before each batch of the prey's positions is lost.
  int step() const { return step_; }

 private:
  void win(const Row& row, Points points);
  void lose(const Row& row, Points points);
  void confine(const Row& row, Points points);
  void force();

  void lay_trap();
  void tighten();
  void let_out();
  bool let_out_mutual_checks();
  void let_out_idle_moves();
  void spring();

  Sweeper& sweeper_;
  std::vector<Forward> boards_;  // one for each hand
  Game game_;
  Side hunter_, prey_;
  int step_ = 0;
  Frontier won_, lost_;  // the latest of the hunter's positions, and of the prey's

  // The prey's positions with no move to an unmarked position outside the region; and of those, the
  // ones that have lost a move since the last trap. A new trap must lead to one of these, or it
  // would have been found before.
  Pages<Points> forced_;
  Frontier seeds_;

  // The trap in hand, and all that it has ever held.
  Pages<Points> trap_hunter_, trap_prey_;
  Frontier laid_hunter_, laid_prey_;
};

}  // namespace xq::endgame

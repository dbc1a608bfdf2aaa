// Wins by rule: the defender is mated unless it checks for ever, and that loses.
//
// A "run" is a stretch of the path in which the defender always checks and the attacker never does.
// A defence that leads back to a position of the same run is assumed to lose. Wins that rest on
// such an assumption enter no table. They wait here, on a stack as in Tarjan's algorithm, until the
// position that they lead back to is left. If that is won, all of them are. Otherwise they are
// forgotten.
//
// Why no other cycle can form: an assumed win is used only within its own run, so every cycle among
// those that are stored together is made of a run's moves. Their other replies lead to wins that
// were stored earlier, and a stored win changes its move only for a mate.
#pragma once

#include "dfpn/position_stack.h"
#include "dfpn/proof_numbers.h"
#include "mate/context.h"

namespace xq {

class Perpetual {
 public:
  // What `leave` must be given back.
  struct Mark {
    int place, outer_anchor;
  };

  // For the length of a scope, ends the run if `broken`.
  class Break {
   public:
    Break(Perpetual& p, bool broken) : floor_(p.floor_), outer_floor_(p.floor_) {
      if (broken) floor_ = p.items_.size();
    }
    ~Break() { floor_ = outer_floor_; }

   private:
    int& floor_;
    const int outer_floor_;
  };

  void clear() { items_.cut_to(0); }

  // Adds a position with the attacker to move, and in check, to the run.
  Mark enter(Key key);
  // Takes it off the path, and returns its numbers. An assumed win becomes a plain one if it rests
  // on nothing lower, and the wins that waited for it then go into the table.
  Numbers leave(Mark mark, Numbers numbers, Move move, Context& c);
  // Whether a position may be assumed to be won.
  XQ_INLINE bool assume(Key key) { return floor_ < items_.size() && assume_in_run(key); }

 private:
  struct Item {
    Key key;
    Move move;
    bool live, needed;  // needed: some win rests on this one
  };

  bool assume_in_run(Key key);

  PositionStack<Item> items_;
  int floor_ = 0;   // the first place of the present run
  int anchor_ = 0;  // the lowest place that anything above the present position has led back to
};

}  // namespace xq

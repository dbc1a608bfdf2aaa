// What a bitbase is to cover. `solver/tables/bitbases/scope.py` makes it.
#pragma once

#include <vector>

#include "board/geometry.h"

namespace xq::bitbases {

struct Man {
  Kind kind;
  Bitboard zone;  // where it may stand
  bool may_be_taken;
};

// The claimant is the attacker. It may play only the moves that keep every man within this.
struct Scope {
  Goal goal;  // kWin or kHold
  Rules rules;
  std::vector<Man> men[2];

  // The side that has to make progress. It is the claimant's opponent if the claim is to hold.
  Side aggressor() const { return goal == Goal::kWin ? kAttacker : kDefender; }
  // Whether more than its checks count against the other side. A win under the WXF rules rests on
  // perpetual check alone.
  bool counts_chases() const { return goal == Goal::kHold || rules == Rules::kChinese; }
};

}  // namespace xq::bitbases

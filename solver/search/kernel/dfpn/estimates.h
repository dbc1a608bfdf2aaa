// First guesses at proof and disproof numbers (df-pn+). They steer the search and prove nothing.
#pragma once

#include "board/board.h"

namespace xq {

struct Estimate {
  int pn, dn;
};

class Estimator {
 public:
  // Guesses are relative to the position that the search starts from.
  void start(const Board& root) { base_ = hardness(root); }

  // With the attacker to move. `out_of_checks`: checks alone are known to lead nowhere.
  Estimate for_attacker(const Board& b, bool out_of_checks) const;
  // With the defender to move. `threat`: the attacker would mate at once if allowed to move again.
  Estimate for_defender(const Board& b, int replies, bool check, bool threat) const;

 private:
  static int hardness(const Board& b);

  int base_ = 0;
};

// By checks alone, counting the choices is guess enough.
inline Estimate before_checks(int checks) { return {4, 4 * checks}; }
inline Estimate before_evasions(int replies) { return {4 * replies, 20}; }

}  // namespace xq

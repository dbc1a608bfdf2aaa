// The first numbers of a position that df-pn has not met before (df-pn+).
//
// A decided result is proved. An open one is a guess, which steers the search and nothing more.
#pragma once

#include "dfpn/proof_numbers.h"
#include "guide/appraiser.h"
#include "mate/context.h"

namespace xq {

// Serves the children of the position on the board, in which `Us` is to move. `left` counts the
// attacker's moves from a child on, as Bounds does.
template <Side Us>
class Estimator {
 public:
  Estimator(Context& c, Key key, int left, Mode mode);

  Numbers after(Move move, Key child);

 private:
  Numbers by_counting();
  Numbers before_attack(Move move, Piece victim, Key child);
  Numbers before_defence(Move move, Piece victim);

  Context& c_;
  const int left_;
  const Mode mode_;
  const bool guided_;
  Appraiser appraiser_;
  // The position as if the defender passed, if that is a mate by checks.
  std::optional<Key> threat_;
};

// About how many nodes the network meant by a proof number.
inline double nodes_meant_by(Number pn) { return double(pn) * double(pn); }

}  // namespace xq

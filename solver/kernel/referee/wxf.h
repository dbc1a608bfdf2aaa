// Chases under the WXF rules, in each of the three readings of protection.
//
// `solver/rules/chasing.py` is the definition, and the tests compare this with it. A move must be
// legal, and may be either side's. The board is left as it was.
#pragma once

#include "board/board.h"

namespace xq::wxf {

// Whether a move neither checks, nor chases under any reading. A side that makes one on every cycle
// cannot lose by repetition.
bool is_idle(Board& board, Move move);

// The pieces that a move chases under every reading.
Bitboard surely_chased(Board& board, Move move);

}  // namespace xq::wxf

// A look at the tactics of a position: what each side covers, and which checks it has.
#pragma once

#include "board/checks.h"

namespace xq {

// The points on which a side could capture.
struct Cover {
  Bitboard light;   // by soldiers, advisors and elephants
  Bitboard middle;  // by those, horses and cannons
  Bitboard all;
  Bitboard twice;

  XQ_INLINE void add(Bitboard points) {
    twice |= all & points;
    all |= points;
  }
  // The class of the least piece that covers a point, from 0, or 3 if none does.
  XQ_INLINE int least(Square square) const {
    const Bitboard point = bit(square);
    return !(light & point) + !(middle & point) + !(all & point);
  }
};

// The points that a piece would cover from `square`, with the others where they are.
XQ_INLINE Bitboard covered_from(const Board& b, Piece piece, Square square) {
  switch (kind_of(piece)) {
    case kChariot: return b.seen_from<&LineView::chariot>(square);
    case kCannon: return b.seen_from<&LineView::behind>(square);
    case kHorse: return geo.horse[square][b.blocked_legs(square)];
    default: return geo.reach[piece][square];
  }
}

struct Check {
  static constexpr int kManyEvasions = 3;

  Move move;
  int evasions;  // counted up to kManyEvasions
};

struct Forces {
  static constexpr int kMostChecks = 24, kMostMobile = 8;

  struct Mobility {
    Kind kind;
    int moves;
  };

  Siege siege;  // of its own general
  Cover cover;
  int checks = 0, mobile_pieces = 0;
  Check check[kMostChecks];
  Mobility mobility[kMostMobile];  // of its horses, chariots and cannons
};

// What such a look may happen to prove.
enum class Sighting { kNothing, kMoverHasLost, kMoverMates };

struct Survey {
  Forces of[2];
  int evasions = 0;            // of the side to move, if it is in check
  unsigned evading_takes = 0;  // a bit for each victim's kind, twice over: by the general, or not
};

// Fills in `survey`, unless something is sighted. The board is put back.
template <Side ToMove>
Sighting take_survey(Board& b, Survey& survey);

}  // namespace xq

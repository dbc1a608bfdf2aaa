// The network's guesses for the positions one move from a given one.
#pragma once

#include "guide/network.h"

namespace xq {

struct Appraisal {
  Sighting sighting;
  int cost;  // where nothing was sighted
};

// The pieces of the given position are summed once, and each move changes only a few of them.
class Appraiser {
 public:
  void start(const Board& b) {
    Features pieces;
    add_pieces(b, pieces);
    pieces_ = network.changed({}, pieces, {});
  }

  // `move` has just been played on the starting position, and has taken `victim`, if anything.
  template <Side Mover>
  Appraisal after(Board& b, Move move, Piece victim) const {
    constexpr Side ToMove = other(Mover);
    Features added, removed;
    const Sighting sighting = add_tactics<ToMove>(b, added);
    if (sighting != Sighting::kNothing) return {sighting, 0};
    const Piece mover = b.at(target(move));
    if (kind_of(mover) == kGeneral) {
      add_pieces(b, added);
      return {sighting, network.cost({}, added, removed, ToMove)};
    }
    add_piece(b, mover, target(move), added);
    add_piece(b, mover, origin(move), removed);
    if (victim) {
      add_piece(b, victim, target(move), removed);
      add_count(victim, count(b.pieces(ToMove, kind_of(victim))) + 1, removed);
    }
    return {sighting, network.cost(pieces_, added, removed, ToMove)};
  }

 private:
  Network::Sum pieces_;
};

}  // namespace xq

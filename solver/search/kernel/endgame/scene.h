// One row seen as a board without its runner. Every answer is a set of points for the runner: those
// on which it makes the answer yes. kNowhere is among them if that is so once it has been taken.
#pragma once

#include "endgame/atlas.h"

namespace xq::endgame {

class Scene {
 public:
  XQ_INLINE Scene(const Atlas& atlas, const Row& row)
      : atlas_(atlas), row_(row), occupied_(row.occupied()), lines_(atlas.lines(row)) {}

  const Lines& lines() const { return lines_; }
  Points occupied() const { return occupied_; }
  Point general(Side side) const { return row_.sheet.guards[side][0].point; }

  template <class Visit>
  XQ_INLINE void each_attacker(Side side, Visit&& visit) const {
    const std::vector<Piece>& pieces = atlas_.attackers();
    for (std::size_t i = 0; i < pieces.size(); ++i)
      if (side_of(pieces[i]) == side) visit(Man{pieces[i], row_.array.points[i]});
  }

  // Advisors and elephants.
  template <class Visit>
  XQ_INLINE void each_escort(Side side, Visit&& visit) const {
    for (int i = 1; i < row_.sheet.sizes[side]; ++i) visit(row_.sheet.guards[side][i]);
  }

  // Whether `man` could take an enemy on `target`, pins aside.
  XQ_INLINE Points hits(Man man, Point target) const {
    if (!grid.reach[man.piece][man.point].meets(grid.only[target])) return kNoPoints;
    const Points gate = grid.gate[man.point][target], between = gate & occupied_;
    if (kind_of(man.piece) != kCannon) return between.any() ? kNoPoints : kAllCells - gate;
    if (!between.any()) return gate;
    return between.several() ? kNoPoints : kAllCells - gate;
  }

  // Whether a side's general is attacked, or faces the other.
  XQ_INLINE Points exposed(Side side) const {
    const Side enemy = other(side);
    Points found = hits({piece_of(enemy, kChariot), std::uint8_t(general(enemy))}, general(side));
    each_attacker(enemy, [&](Man man) { found |= hits(man, general(side)); });
    if (side_of(atlas_.runner()) == enemy)
      found |= lines_.attacking(atlas_.runner(), general(side));
    return found;
  }

  // Whether a piece that may chase attacks one of `side`'s that may be chased.
  //
  // Pins, protectors and offers of exchange only ever make an attack harmless, and a chase needs a
  // threat after the move. So a move after which this is false is no chase, under either reading.
  Points harried(Side side) const {
    const Piece runner = atlas_.runner();
    const bool is_own = side_of(runner) == side;
    Points prey = kNoPoints, found = kNoPoints;
    each_attacker(side, [&](Man man) { prey |= grid.only[man.point] & fair_game(man.piece); });
    each_escort(side, [&](Man man) { prey |= grid.only[man.point]; });
    const auto chase = [&](Man man) {
      if (kind_of(man.piece) == kSoldier) return;
      (grid.reach[man.piece][man.point] & prey).each([&](Point at) { found |= hits(man, at); });
      if (is_own) found |= lines_.attacked(man.piece, man.point) & fair_game(runner);
    };
    each_attacker(other(side), chase);
    each_escort(other(side), chase);
    if (!is_own && kind_of(runner) != kSoldier)
      prey.each([&](Point at) { found |= lines_.attacking(runner, at); });
    return found;
  }

 private:
  // A soldier may be chased freely until it has crossed the river.
  static XQ_INLINE Points fair_game(Piece piece) {
    return kind_of(piece) == kSoldier ? grid.half[other(side_of(piece))] : kAllCells;
  }

  const Atlas& atlas_;
  const Row row_;
  const Points occupied_;
  const Lines lines_;
};

}  // namespace xq::endgame

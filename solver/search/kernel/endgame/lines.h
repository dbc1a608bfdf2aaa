// Which points of each rank and file are taken, and so where a piece can go or come from.
#pragma once

#include "board/geometry.h"
#include "endgame/points.h"

namespace xq::endgame {

class Lines {
 public:
  XQ_INLINE void add(Point point) {
    ranks_[grid.row[point] + 1] |= 1 << grid.col[point];
    files_[grid.col[point]] |= 1 << grid.row[point];
  }

  // Where a piece on `from` moves without taking. Some of the points may be occupied.
  XQ_INLINE Points targets(Piece piece, Point from) const {
    if (slides(piece)) return seen_from<&LineView::slide>(from);
    if (kind_of(piece) == kHorse) return grid.horse[from][blocked_legs(from)];
    if (kind_of(piece) == kElephant) return elephant_targets(piece, from);
    return grid.reach[piece][from];
  }

  // Where an attacker stands that moves to `to` without taking.
  XQ_INLINE Points origins(Piece attacker, Point to) const {
    if (slides(attacker)) return seen_from<&LineView::slide>(to);
    if (kind_of(attacker) == kHorse) return grid.horse_origins[to][blocked_corners(to)];
    return grid.soldier_origins[side_of(attacker)][to];
  }

  // The empty points on which a piece on `from` would take an enemy, and perhaps occupied ones.
  XQ_INLINE Points attacked(Piece piece, Point from) const {
    return kind_of(piece) == kCannon ? seen_from<&LineView::behind>(from) : targets(piece, from);
  }

  // The same for the points from which an attacker would take an enemy on `to`.
  XQ_INLINE Points attacking(Piece attacker, Point to) const {
    return kind_of(attacker) == kCannon ? seen_from<&LineView::behind>(to) : origins(attacker, to);
  }

 private:
  static XQ_INLINE bool slides(Piece piece) {
    return kind_of(piece) == kChariot || kind_of(piece) == kCannon;
  }

  template <std::uint16_t LineView::*Set>
  XQ_INLINE Points seen_from(Point point) const {
    const int row = grid.row[point], col = grid.col[point];
    return (grid.on_ranks[geo.along_rank[col][ranks_[row + 1]].*Set] & grid.rank[point]) |
           (grid.on_files[geo.along_file[row][files_[col]].*Set] & grid.file[point]);
  }

  // These two give the same bits as their namesakes in `Board`.
  XQ_INLINE int blocked_legs(Point point) const {
    const int row = grid.row[point], col = grid.col[point];
    return either_side(files_[col], row) | either_side(ranks_[row + 1], col) << 1;
  }

  XQ_INLINE int blocked_corners(Point point) const {
    const int row = grid.row[point], col = grid.col[point];
    return either_side(ranks_[row], col) | either_side(ranks_[row + 2], col) << 1;
  }

  static XQ_INLINE int either_side(int line, int at) { return line << 1 >> at & 5; }

  XQ_INLINE Points elephant_targets(Piece piece, Point from) const {
    return grid.reach[piece][from] & grid.elephant[from][blocked_corners(from)];
  }

  std::uint16_t ranks_[kRows + 2] = {};  // with an empty rank beyond each edge
  std::uint16_t files_[kCols] = {};
};

}  // namespace xq::endgame

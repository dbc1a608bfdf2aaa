// The pieces on the board, with make and unmake. The side to move is the caller's business.
#pragma once

#include "board/geometry.h"

namespace xq {

class Board {
 public:
  // What stands on each point, and room to read them sixteen at a time.
  using Points = Piece[96];

  // Setting up. A board is ready once it is a legal position.
  void put(Piece piece, Square square) {
    at_[square] = piece;
    pieces_[piece] |= bit(square);
    sides_[piece >> 3] |= bit(square);
    material_ += tag_of(piece);
    flip_lines(square);
    if (kind_of(piece) == kGeneral) generals_[piece >> 3] = square;
  }

  // The hash is kept by the search, since most moves are made without needing it.
  Key key(Side to_move) const {
    Key key = to_move == kAttacker ? Key{0, 0} : geo.turn;
    for (Square s = 0; s < kSquares; ++s) key = key ^ geo.zobrist[at_[s]][s];
    return key;
  }

  XQ_INLINE Key key_after(Key key, Move move) const {
    const Square from = origin(move), to = target(move);
    const Key* mover = geo.zobrist[at_[from]];
    return key ^ geo.turn ^ mover[from] ^ mover[to] ^ geo.zobrist[at_[to]][to];
  }

  XQ_INLINE Piece at(Square square) const { return at_[square]; }
  XQ_INLINE Square general(Side side) const { return generals_[side]; }
  XQ_INLINE Bitboard pieces(Side side) const { return sides_[side]; }
  XQ_INLINE Bitboard pieces(Side side, Kind kind) const { return pieces_[piece_of(side, kind)]; }
  XQ_INLINE Bitboard occupied() const { return sides_[kAttacker] | sides_[kDefender]; }
  // A hash of how many pieces of each kind there are.
  XQ_INLINE std::uint64_t material() const { return material_; }

  // The points on which something else stands in `points`.
  XQ_INLINE Bitboard differences_from(const Points& points) const {
    return Bitboard::where_unlike(at_, points);
  }

  // Returns what `unmake` needs: the captured piece, or 0.
  template <Side Us>
  XQ_INLINE Piece make(Move move) {
    const Square from = origin(move), to = target(move);
    const Piece mover = at_[from], captured = at_[to];
    toggle<Us>(mover, captured, from, to);
    if (captured) material_ -= tag_of(captured);
    at_[from] = 0;
    at_[to] = mover;
    if (mover == piece_of(Us, kGeneral)) generals_[Us] = to;
    return captured;
  }

  template <Side Us>
  XQ_INLINE void unmake(Move move, Piece captured) {
    const Square from = origin(move), to = target(move);
    const Piece mover = at_[to];
    toggle<Us>(mover, captured, from, to);
    if (captured) material_ += tag_of(captured);
    at_[from] = mover;
    at_[to] = captured;
    if (mover == piece_of(Us, kGeneral)) generals_[Us] = from;
  }

  // One of a LineView's sets, along both lines through `square`.
  template <std::uint16_t LineView::* Set>
  XQ_INLINE Bitboard seen_from(Square square) const {
    const int row = geo.row[square], col = geo.col[square];
    return (geo.on_ranks[geo.along_rank[col][ranks_[row + 1]].*Set] & geo.rank[square]) |
           (geo.on_files[geo.along_file[row][files_[col]].*Set] & geo.file[square]);
  }

  // Four bits: which straight neighbours of `square` are occupied.
  XQ_INLINE int blocked_legs(Square square) const {
    const int row = geo.row[square], col = geo.col[square];
    return either_side(files_[col], row) | either_side(ranks_[row + 1], col) << 1;
  }

  // Four bits: which diagonal neighbours of `square` are occupied.
  XQ_INLINE int blocked_corners(Square square) const {
    const int row = geo.row[square], col = geo.col[square];
    return either_side(ranks_[row], col) | either_side(ranks_[row + 2], col) << 1;
  }

 private:
  static XQ_INLINE std::uint64_t tag_of(Piece piece) { return geo.zobrist[piece][0].main; }
  static XQ_INLINE int either_side(int line, int at) { return line << 1 >> at & 5; }

  XQ_INLINE void flip_lines(Square square) {
    ranks_[geo.row[square] + 1] ^= geo.col_bit[square];
    files_[geo.col[square]] ^= geo.row_bit[square];
  }

  template <Side Us>
  XQ_INLINE void toggle(Piece mover, Piece captured, Square from, Square to) {
    const Bitboard both = bit(from) | bit(to);
    pieces_[mover] ^= both;
    sides_[Us] ^= both;
    flip_lines(from);
    if (captured) {
      pieces_[captured] ^= bit(to);
      sides_[other(Us)] ^= bit(to);
    } else {
      flip_lines(to);
    }
  }

  Bitboard pieces_[16] = {};
  Bitboard sides_[2] = {};
  std::uint64_t material_ = 0;
  int ranks_[kRows + 2] = {};  // occupancy, with an empty rank beyond each edge
  int files_[kCols] = {};
  Square generals_[2] = {};
  Points at_ = {};
};

// Plays a move for the length of a scope.
template <Side Us>
class Played {
 public:
  XQ_INLINE Played(Board& board, Move move)
      : board_(board), move_(move), captured_(board.make<Us>(move)) {}
  XQ_INLINE ~Played() { board_.unmake<Us>(move_, captured_); }
  Played(const Played&) = delete;
  Played& operator=(const Played&) = delete;

 private:
  Board& board_;
  const Move move_;
  const Piece captured_;
};

}  // namespace xq

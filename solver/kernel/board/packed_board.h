// A board in 45 bytes, for keeping many.
#pragma once

#include "board/board.h"

namespace xq {

class PackedBoard {
 public:
  explicit PackedBoard(const Board& b) {
    for (const Square square : b.occupied()) set(square, b.at(square));
  }

  Piece at(Square square) const { return bytes_[square / 2] >> shift(square) & 15; }

  PackedBoard after(Move move) const {
    PackedBoard next = *this;
    next.set(target(move), at(origin(move)));
    next.set(origin(move), 0);
    return next;
  }

  Board unpacked() const {
    Board b;
    for (Square square = 0; square < kSquares; ++square)
      if (const Piece piece = at(square)) b.put(piece, square);
    return b;
  }

 private:
  static int shift(Square square) { return square % 2 * 4; }

  void set(Square square, Piece piece) {
    std::uint8_t& byte = bytes_[square / 2];
    byte = std::uint8_t((byte & ~(15 << shift(square))) | piece << shift(square));
  }

  std::uint8_t bytes_[kSquares / 2] = {};
};

}  // namespace xq

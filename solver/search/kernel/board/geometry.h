// Tables of what each piece reaches from each point, filled once when the kernel loads.
#pragma once

#include "board/bitboard.h"

namespace xq {

// What a slider sees along one rank or file, as bits of that line.
struct LineView {
  std::uint16_t chariot;  // the empty points, and the first piece, each way
  std::uint16_t slide;    // the empty points alone
  std::uint16_t jump;     // the second piece
  std::uint16_t behind;   // beyond the first piece, up to and including the second
};

struct Geometry {
  Geometry();

  std::uint8_t row[kSquares], col[kSquares];
  int row_bit[kSquares], col_bit[kSquares];  // the point's bit in its file, and in its rank
  Bitboard bit[kSquares];
  Bitboard rank[kSquares], file[kSquares];
  Bitboard lines[kSquares];    // the rank and the file, without the point itself
  Bitboard corners[kSquares];  // the diagonal neighbours: legs of horses that attack the point
  Bitboard half[2];            // a side's own bank of the river

  // By piece and point: its moves on an empty board.
  Bitboard reach[16][kSquares];
  // By side and point: where a soldier that attacks the point stands.
  Bitboard soldier_origins[2][kSquares];
  // By point and Board::blocked_legs.
  Bitboard horse[kSquares][16];
  // By point and Board::blocked_corners.
  Bitboard horse_origins[kSquares][16], elephant[kSquares][16];
  // gate[to][from]: the points that a piece on `from` passes to reach `to`.
  Bitboard gate[kSquares][kSquares];

  // By place in the line and the line's occupancy.
  LineView along_rank[kCols][1 << kCols], along_file[kRows][1 << kRows];
  // A line's bits, copied onto every rank or every file.
  Bitboard on_ranks[1 << kCols], on_files[1 << kRows];

  Key zobrist[16][kSquares];  // zero for an empty point
  Key turn, quests[3];
};

extern const Geometry geo;

XQ_INLINE Bitboard bit(Square square) { return geo.bit[square]; }
XQ_INLINE bool has(Bitboard set, Square square) { return any(set & bit(square)); }

}  // namespace xq

// What the network is told about a position: a list of small facts, each with a number.
#pragma once

#include "board/board.h"

namespace xq {

// Where each family of facts starts among the numbers.
namespace feature {

constexpr int kOffsets = 12 * 11;  // the ways in which a point may lie from a general

constexpr int kPlace = 0;                                     // piece, point
constexpr int kFromDefender = kPlace + 16 * kSquares;         // piece, offset from that general
constexpr int kFromAttacker = kFromDefender + 16 * kOffsets;  // the defender's kind, offset
constexpr int kCount = kFromAttacker + 4 * kOffsets;  // piece, the second or later of its kind
constexpr int kTactics = kCount + 16 * 4;

// These are numbered from kTactics, apart for each side and for each side to move.
constexpr int kMobility = 0;                    // horse, chariot or cannon; its moves
constexpr int kAttacked = kMobility + 3 * 12;   // kind, the least attacker's class, defended
constexpr int kPalace = kAttacked + 8 * 3 * 2;  // row, which of its points the enemy covers
constexpr int kFlights = kPalace + 3 * 8;       // which steps the general has
constexpr int kAimer = kFlights + 16;           // kind, along a file or not, pieces between
constexpr int kShield = kAimer + 8 * 2 * 4;     // own or the enemy's, kind
constexpr int kEvasions = kShield + 16;         // how many, when in check
constexpr int kEvasion = kEvasions + 8;         // the victim's kind, by the general or not
constexpr int kChecks = kEvasion + 16;          // how many this side has
constexpr int kCheck = kChecks + 8;             // mover, capture, covered landing, evasions left
constexpr int kPerSide = kCheck + 5 * 2 * 2 * 4;

constexpr int kAll = kTactics + 4 * kPerSide;

}  // namespace feature

// Facts beyond its room are dropped, which only a board with surplus pieces can cause.
class Features {
 public:
  static constexpr int kRoom = 160;

  XQ_INLINE void add(int feature) {
    if (size_ < kRoom) items_[size_++] = std::uint16_t(feature);
  }
  const std::uint16_t* begin() const { return items_; }
  const std::uint16_t* end() const { return items_ + size_; }
  int size() const { return size_; }

 private:
  std::uint16_t items_[kRoom];
  int size_ = 0;
};

// The facts of one piece. They stay as they are until it or a general moves.
XQ_INLINE void add_piece(const Board& b, Piece piece, Square square, Features& out) {
  const auto offset = [square](Square general, int forward) {
    const int rows = (geo.row[square] - geo.row[general]) * forward;
    return (rows + 2) * 11 + geo.col[square] - geo.col[general] + 5;
  };
  out.add(feature::kPlace + piece * kSquares + square);
  if (piece == piece_of(kAttacker, kAdvisor) || piece == piece_of(kAttacker, kElephant)) return;
  out.add(feature::kFromDefender + piece * feature::kOffsets + offset(b.general(kDefender), 1));
  if (piece >= piece_of(kDefender, kHorse))
    out.add(feature::kFromAttacker + (kind_of(piece) - kHorse) * feature::kOffsets +
            offset(b.general(kAttacker), -1));
}

// The fact that there are `number` or more of a piece.
XQ_INLINE void add_count(Piece piece, int number, Features& out) {
  if (number >= 2 && number <= 5) out.add(feature::kCount + piece * 4 + number - 2);
}

// All the facts of the pieces.
void add_pieces(const Board& b, Features& out);

// What a look at the tactics may happen to prove.
enum class Sighting { kNothing, kMoverHasLost, kMoverMates };

// The facts that any move may change: attacks, pins, flights and checks. The board is put back.
template <Side ToMove>
Sighting add_tactics(Board& b, Features& out);

}  // namespace xq

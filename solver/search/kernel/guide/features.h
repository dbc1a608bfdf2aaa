// What the network is told about a position: a list of small facts, each with a number.
#pragma once

#include "guide/survey.h"
#include "guide/view.h"

namespace xq {

// Where each family of facts starts among the numbers.
namespace feature {

constexpr int kPlace = 0;                              // piece, point
constexpr int kFromDefender = kPlace + 14 * kSquares;  // piece, offset from that general
constexpr int kFromAttacker = kFromDefender + 14 * View::kOffsets;  // the same, but for guards
constexpr int kGoal = kFromAttacker + 8 * View::kOffsets;           // the goal, the side to move
constexpr int kArmy = kGoal + 2 * 2;         // side; chariots, horses, cannons, soldiers across
constexpr int kGuards = kArmy + 2 * 27 * 4;  // side, advisors, elephants
constexpr int kTactics = kGuards + 2 * 9;

// These are numbered from kTactics, apart for each side and for each side to move.
constexpr int kMobility = 0;                    // horse, chariot or cannon; its moves
constexpr int kFreedom = kMobility + 3 * 12;    // the moves of all those together
constexpr int kAttacked = kFreedom + 16;        // kind, the least attacker's class, defended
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

class Features {
 public:
  // A point's piece has up to three facts of its own, and five of tactics: it is attacked, and it
  // aims at or shields either general. The other facts come to fewer than 128.
  static constexpr int kRoom = 8 * kSquares + 128;

  XQ_INLINE void add(int feature) { items_[size_++] = std::uint16_t(feature); }
  const std::uint16_t* begin() const { return items_; }
  const std::uint16_t* end() const { return items_ + size_; }
  int size() const { return size_; }

 private:
  std::uint16_t items_[kRoom];
  int size_ = 0;
};

// The facts of one piece. They stay as they are until it or a general moves.
XQ_INLINE void add_piece(const View& view, Piece piece, Square square, Features& out) {
  const int side = piece >> 3, kind = kind_of(piece), index = side * 7 + kind - kGeneral;
  out.add(feature::kPlace + index * kSquares + view.point(square));
  if (piece == piece_of(kAttacker, kAdvisor) || piece == piece_of(kAttacker, kElephant)) return;
  out.add(feature::kFromDefender + index * View::kOffsets + view.offset(kDefender, square));
  if (kind < kHorse) return;
  const int fighter = side * 4 + kind - kHorse;
  out.add(feature::kFromAttacker + fighter * View::kOffsets + view.offset(kAttacker, square));
}

// The facts that any move may change: material, attacks, pins, flights and checks.
template <Side ToMove>
void add_tactics(const Board& b, const View& view, const Survey& survey, Goal goal, Features& out);

}  // namespace xq

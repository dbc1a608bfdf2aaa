// The basic types: squares, pieces, moves and hash keys.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/compiler.h"

namespace xq {

constexpr int kRows = 10;
constexpr int kCols = 9;
constexpr int kSquares = kRows * kCols;

// row * 9 + col, from the top left.
using Square = int;

// The attacker always plays up the board, as Red does. Python flips a board where Black attacks.
enum Side : int { kAttacker, kDefender };
constexpr Side other(Side side) { return Side(side ^ 1); }

enum Kind : int { kNoKind, kGeneral, kAdvisor, kElephant, kHorse, kChariot, kCannon, kSoldier };

// side * 8 + kind; 0 is an empty point.
using Piece = std::uint8_t;
constexpr Piece piece_of(Side side, Kind kind) { return Piece(side * 8 + kind); }
constexpr Side side_of(Piece piece) { return Side(piece >> 3); }
constexpr Kind kind_of(Piece piece) { return Kind(piece & 7); }

// origin * 128 + target; 0 is no move.
using Move = std::uint16_t;
constexpr Move kNoMove = 0;
constexpr Move move_of(Square from, Square to) { return Move(from << 7 | to); }
constexpr Square origin(Move move) { return move >> 7; }
constexpr Square target(Move move) { return move & 127; }

// Boards may hold any number of pieces. Each of n pieces has at most 17 moves, and each other
// point is reached in at most 24 ways, so there are never more than 17 * 53 moves.
constexpr int kMaxMoves = 1024;

// A position's 128-bit Zobrist hash. `main` indexes a table, and `lock` verifies the entry.
struct Key {
  std::uint64_t main, lock;

  Key operator^(Key k) const { return {main ^ k.main, lock ^ k.lock}; }
  bool operator==(Key k) const { return main == k.main && lock == k.lock; }

  struct Hash {
    std::size_t operator()(Key key) const noexcept { return std::size_t(key.main); }
  };
};

// Mate lengths count the attacker's moves.
constexpr int kMaxMate = 1000;
// In place of a length: a win by rule. It is longer than any mate that can be asked about.
constexpr int kByRule = kMaxMate + 1;
constexpr int kNever = 1023;

enum Mode : int { kAnyMove, kChecksOnly };

// The rules on repetition.
enum class Rules { kWxf, kChinese };

// What a search tries to prove for the attacker.
enum class Goal {
  kMateByChecks,
  kMate,
  kWin,   // a mate, or a defender that escapes mate only by a forbidden repetition
  kHold,  // the attacker is never mated, and makes an idle move on every cycle
};

}  // namespace xq

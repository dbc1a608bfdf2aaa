// The kernel's vocabulary: squares, pieces, moves and keys.
#pragma once

#include <cstdint>

#define XQ_INLINE inline __attribute__((always_inline))
#define XQ_NOINLINE __attribute__((noinline))

namespace xq {

constexpr int kRows = 10;
constexpr int kCols = 9;
constexpr int kSquares = kRows * kCols;

// row * 9 + col, from the top left.
using Square = int;

// The attacker always plays up the board, as Red does. The binding flips the rest.
enum Side : int { kAttacker, kDefender };
constexpr Side other(Side side) { return Side(side ^ 1); }

enum Kind : int { kNoKind, kGeneral, kAdvisor, kElephant, kHorse, kChariot, kCannon, kSoldier };

// side * 8 + kind; 0 is an empty point.
using Piece = std::uint8_t;
constexpr Piece piece_of(Side side, Kind kind) { return Piece(side * 8 + kind); }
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

// A position's 128-bit Zobrist hash.
struct Key {
  std::uint64_t main, lock;

  Key operator^(Key k) const { return {main ^ k.main, lock ^ k.lock}; }
  bool operator==(Key k) const { return main == k.main && lock == k.lock; }
};

// Mate lengths count the attacker's moves.
constexpr int kMaxMate = 1000;
// In place of a length: a win by rule. It is longer than any mate that can be asked about.
constexpr int kByRule = kMaxMate + 1;
constexpr int kNever = 1023;

enum Mode : int { kAnyMove, kChecksOnly };

// What the attacker is after. A win is a mate, or a defender that can only check for ever.
enum Goal : int { kMate, kWin };

}  // namespace xq

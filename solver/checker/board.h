// The rules of movement, written plainly. The checker shares no code with the searches.
#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <cstdlib>
#include <string_view>
#include <vector>

namespace checker {

constexpr int kRows = 10, kCols = 9, kPoints = kRows * kCols;
constexpr std::string_view kLetters = ".KABNRCPkabnrcp";

// A letter for each point, row by row from Black's back rank. Red's are capitals.
using Board = std::array<char, kPoints>;
using Points = std::bitset<kPoints>;

struct Move {
  std::uint8_t from = 0, to = 0;

  int word() const { return from * 128 + to; }
  bool operator==(Move other) const { return word() == other.word(); }
  bool operator<(Move other) const { return word() < other.word(); }
};
using Moves = std::vector<Move>;

inline Move move_of(int from, int to) { return {std::uint8_t(from), std::uint8_t(to)}; }
inline bool is_red(char letter) { return letter >= 'A' && letter <= 'Z'; }
inline bool belongs_to(char letter, bool red) { return red ? is_red(letter) : letter >= 'a'; }
inline char kind_of(char letter) { return letter >= 'a' ? char(letter - 'a' + 'A') : letter; }
inline char letter_of(char kind, bool red) { return red ? kind : char(kind - 'A' + 'a'); }
inline bool is_among(char letter, std::string_view kinds) {
  return kinds.find(kind_of(letter)) != kinds.npos;
}
inline char swapped(char letter) {
  return letter == '.' ? letter : letter_of(kind_of(letter), !is_red(letter));
}
inline bool is_home(int point, bool red) { return (point / kCols >= 5) == red; }
inline bool in_palace(int point, bool red) {
  const int row = point / kCols, col = point % kCols;
  return col >= 3 && col <= 5 && (red ? row >= 7 : row <= 2);
}

// Where each piece may go on an empty board.
struct Geometry {
  // `passed` is a horse's leg or an elephant's eye. For other pieces it is -1.
  struct Step {
    int point, passed;
  };
  std::vector<Step> steps[128][kPoints];  // by letter, but for chariots and cannons
  std::vector<Step> horses_onto[kPoints], soldiers_onto[2][kPoints];
  std::vector<int> rays[kPoints][4];
  Points range[128][kPoints];  // by letter
  // The points whose pieces can matter to a check on a general on this one.
  Points bears_on[kPoints];
  // The rectangle that has two points for corners. It holds all that a check between them rests on.
  Points spanned[kPoints][kPoints];

  Geometry() {
    for (int from = 0; from < kPoints; ++from)
      for (int to = 0; to < kPoints; ++to) add_steps(from, to);
    const int directions[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    for (int from = 0; from < kPoints; ++from)
      for (int i = 0; i < 4; ++i) add_ray(rays[from][i], from, directions[i][0], directions[i][1]);
  }

  void add_steps(int from, int to) {
    const int down = to / kCols - from / kCols, right = to % kCols - from % kCols;
    const int rows = std::abs(down), cols = std::abs(right);
    const int halfway = from + down / 2 * kCols + right / 2;
    bears_on[to][from] = rows * cols <= 2;
    const int corner =
        std::min(from / kCols, to / kCols) * kCols + std::min(from % kCols, to % kCols);
    const Points width((1u << (cols + 1)) - 1);
    for (int row = 0; row <= rows; ++row) spanned[from][to] |= width << (corner + row * kCols);
    if (rows * cols == 2) horses_onto[to].push_back({from, halfway});
    for (const bool red : {true, false}) {
      const auto add = [&](char kind, int passed) {
        steps[int(letter_of(kind, red))][from].push_back({to, passed});
        range[int(letter_of(kind, red))][from].set(to);
      };
      if (rows * cols == 0)
        for (const char kind : {'R', 'C'}) range[int(letter_of(kind, red))][from].set(to);
      if (rows + cols == 1 && in_palace(to, red)) add('K', -1);
      if (rows == 1 && cols == 1 && in_palace(to, red)) add('A', -1);
      if (rows == 2 && cols == 2 && is_home(to, red)) add('B', halfway);
      if (rows * cols == 2) add('N', halfway);
      if (rows + cols == 1 && (down == (red ? -1 : 1) || (cols == 1 && !is_home(to, red)))) {
        add('P', -1);
        soldiers_onto[red][to].push_back({from, -1});
      }
    }
  }

  static void add_ray(std::vector<int>& ray, int from, int down, int right) {
    int row = from / kCols + down, col = from % kCols + right;
    for (; row >= 0 && row < kRows && col >= 0 && col < kCols; row += down, col += right)
      ray.push_back(row * kCols + col);
  }
};
inline const Geometry geometry;

// Calls `visit` with each point that the piece on `from` may go to, without regard to check.
template <class Visit>
void each_target(const Board& board, int from, Visit&& visit) {
  const char letter = board[from], kind = kind_of(letter);
  const bool red = is_red(letter);
  if (kind != 'R' && kind != 'C') {
    for (const auto [to, passed] : geometry.steps[int(letter)][from])
      if (!belongs_to(board[to], red) && (passed < 0 || board[passed] == '.')) visit(to);
    return;
  }
  for (const auto& ray : geometry.rays[from]) {
    bool has_jumped = false;
    for (const int to : ray) {
      if (board[to] == '.') {
        if (!has_jumped) visit(to);
      } else if (kind == 'C' && !has_jumped) {
        has_jumped = true;
      } else {
        if (!belongs_to(board[to], red)) visit(to);
        break;
      }
    }
  }
}

inline bool reaches(const Board& board, int from, int to) {
  bool found = false;
  each_target(board, from, [&](int target) { found |= target == to; });
  return found;
}

// -1 if it is not in its palace.
inline int general_of(const Board& board, bool red) {
  for (int row = 0; row < 3; ++row) {
    const int first = (red ? kRows - 1 - row : row) * kCols + 3;
    for (int point = first; point < first + 3; ++point)
      if (board[point] == letter_of('K', red)) return point;
  }
  return -1;
}

// The point of a piece that attacks a general on this point, or of the other general if they face
// each other. -1 if there is none. Guards never come so far.
inline int attacker_of(const Board& board, int general, bool red) {
  for (const auto& ray : geometry.rays[general]) {
    bool is_screened = false;
    for (const int point : ray) {
      const char letter = board[point];
      if (letter == '.') continue;
      if (is_screened) {
        if (letter == letter_of('C', !red)) return point;
        break;
      }
      if (letter == letter_of('R', !red) || letter == letter_of('K', !red)) return point;
      is_screened = true;
    }
  }
  for (const auto [from, leg] : geometry.horses_onto[general])
    if (board[from] == letter_of('N', !red) && board[leg] == '.') return from;
  for (const auto& step : geometry.soldiers_onto[!red][general])
    if (board[step.point] == letter_of('P', !red)) return step.point;
  return -1;
}

inline bool in_check(const Board& board, bool red) {
  const int general = general_of(board, red);
  return general >= 0 && attacker_of(board, general, red) >= 0;
}

inline Board after(Board board, Move move) {
  board[move.to] = board[move.from];
  board[move.from] = '.';
  return board;
}

inline bool exposes(const Board& board, Move move) {
  return in_check(after(board, move), is_red(board[move.from]));
}

inline bool gives_check(const Board& board, Move move) {
  return in_check(after(board, move), !is_red(board[move.from]));
}

inline bool is_legal(const Board& board, Move move, bool red) {
  return move.from < kPoints && belongs_to(board[move.from], red) &&
         reaches(board, move.from, move.to) && !exposes(board, move);
}

// Fills `moves` with the legal moves, in the order of their words.
inline void list_moves(const Board& board, bool red, Moves& moves) {
  moves.clear();
  const int general = general_of(board, red);
  if (general < 0) return;
  const int attacker = attacker_of(board, general, red);
  // A move of another piece can begin or end a check only if it leaves or enters one of these.
  Points matters = geometry.bears_on[general];
  if (attacker >= 0) matters = geometry.spanned[general][attacker];
  std::uint8_t own[kPoints];
  int count = 0;
  for (int point = 0; point < kPoints; ++point) {
    own[count] = std::uint8_t(point);
    count += belongs_to(board[point], red);
  }
  Board trial = board;
  const auto add_if_safe = [&](int from, int to) {
    trial[from] = '.', trial[to] = board[from];
    if (attacker_of(trial, from == general ? to : general, red) < 0)
      moves.push_back(move_of(from, to));
    trial[from] = board[from], trial[to] = board[to];
  };
  for (int piece = 0; piece < count; ++piece) {
    const int from = own[piece];
    if (matters[from])
      each_target(board, from, [&](int to) { add_if_safe(from, to); });
    else if (attacker < 0 || (geometry.range[int(board[from])][from] & matters).any())
      each_target(board, from, [&](int to) {
        if (matters[to])
          add_if_safe(from, to);
        else if (attacker < 0)
          moves.push_back(move_of(from, to));
      });
  }
  std::sort(moves.begin(), moves.end());
}

inline Moves legal_moves(const Board& board, bool red) {
  Moves moves;
  list_moves(board, red, moves);
  return moves;
}

// Each side has one general, in its palace, and the side that waits is not in check.
inline bool is_position(const Board& board, bool red_moves) {
  for (const bool red : {true, false})
    if (std::count(board.begin(), board.end(), letter_of('K', red)) != 1 ||
        general_of(board, red) < 0)
      return false;
  return !in_check(board, !red_moves);
}

// Half round, with the colours swapped.
inline Board turned(const Board& board) {
  Board result;
  std::transform(board.rbegin(), board.rend(), result.begin(), swapped);
  return result;
}

}  // namespace checker

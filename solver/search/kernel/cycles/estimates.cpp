#include "cycles/estimates.h"

#include <algorithm>
#include <cmath>

namespace xq::cycles {
namespace {

constexpr float kPerEnemyPoint = 0.25f;
constexpr float kPerPointBehind = 0.25f;
constexpr float kPerEnemyPiece = 0.4f;
constexpr float kPerEnemyGuard = 0;
constexpr float kPerCheck = 0;
constexpr float kSafeMargin = 2;
constexpr float kGuard = 0.8f;
constexpr float kOwn = 1;
constexpr float kSoldierWorth = 2;
constexpr float kWinEnemy = 0;
constexpr float kBreadth = 1;
constexpr float kTip = 1;
constexpr float kWinMargin = 6;
constexpr float kWinBehind = 0.3f;
constexpr float kRepliesToThreat = 2;
constexpr float kHanging = 3;
constexpr float kMenace = 0.4f;
constexpr float kTake = 0.8f;
constexpr float kInCheck = 1;

int ranks_to_go(Side side, Square soldier) {
  return side == kAttacker ? geo.row[soldier] : kRows - 1 - geo.row[soldier];
}

// Like max(x, 0), with the corner rounded.
float excess(float x) { return (x + std::sqrt(x * x + 4)) / 2; }

// The point of one of `Us`'s pieces that could take on `square`, legally or not.
template <Side Us>
bool can_take_on(const Board& b, Square square) {
  const auto found = [](Square, Bitboard) { return true; };
  return each_piece<Us>(b, kEverywhere, bit(square), found) ||
         ((geo.reach[piece_of(Us, kGeneral)][b.general(Us)] & bit(square)) &&
          flight_is_safe<Us>(b, square));
}

// A cost between two others, `share` of the way to the second.
Cost blend(Cost from, Cost to, float share) {
  return from == to ? from : from * std::pow(to / from, share);
}

}  // namespace

Forces::Forces(const Board& b) {
  for (Bitboard rest = b.occupied(); rest;) {
    const Square square = pop(rest);
    add(b.at(square), square, 1);
  }
}

void Forces::add(Piece piece, Square square, float sign) {
  const Side side = Side(piece >> 3);
  const bool is_spent = kind_of(piece) == kSoldier && ranks_to_go(side, square) == 0;
  if (kind_of(piece) >= kHorse && !is_spent) attackers_[side] += sign;
  switch (kind_of(piece)) {
    case kChariot: attack_[side] += sign * 9; break;
    case kCannon: attack_[side] += sign * 4.5f; break;
    case kHorse: attack_[side] += sign * 4; break;
    case kSoldier:
      attack_[side] += sign * (ranks_to_go(side, square) ? kSoldierWorth : 0.5f);
      break;
    case kAdvisor:
    case kElephant: guards_[side] += sign * kGuard; break;
    default: break;
  }
}

Forces Forces::after(const Board& b, Move move) const {
  const Square from = origin(move), to = target(move);
  Forces changed = *this;
  changed.add(b.at(to), to, -1);
  if (kind_of(b.at(from)) == kSoldier) {
    changed.add(b.at(from), from, -1);
    changed.add(b.at(from), to, 1);
  }
  return changed;
}

template <Side Us>
Forces Forces::after_best_capture(Board& b, Goal goal) const {
  const float wanted = Us == kAttacker ? -1 : 1;
  Forces best = *this;
  each_capture<Us>(b, [&](Move capture) {
    Forces result = after(b, capture);
    const Square square = target(capture);
    const Played<Us> played(b, capture);
    if (can_take_on<other(Us)>(b, square)) result.add(b.at(square), square, -1);
    if (wanted * result.difficulty(goal) > wanted * best.difficulty(goal)) best = result;
    return false;
  });
  return best;
}

float Forces::difficulty(Goal goal) const {
  const float own = attack_[kAttacker], enemy = attack_[kDefender];
  if (goal == Goal::kWin)
    return kWinBehind * excess(enemy + guards_[kDefender] + kWinMargin - own) + kWinEnemy * enemy +
           (own < 0.1f ? 20 : 0);
  return kPerEnemyPoint * enemy + kPerEnemyPiece * attackers_[kDefender] +
         kPerEnemyGuard * guards_[kDefender] +
         kPerPointBehind * excess(enemy + kSafeMargin - kOwn * own - guards_[kAttacker]);
}

Cost Forces::cost(Goal goal) const { return std::exp2(std::min(difficulty(goal), 40.f)); }

Cost cost_of_choosing(Board& b, const Forces& forces, Goal goal) {
  const Cost taking = forces.after_best_capture<kAttacker>(b, goal).cost(goal);
  return kTip * blend(forces.cost(goal), taking, kTake) * (in_check<kAttacker>(b) ? kInCheck : 1);
}

Cost cost_of_answering(Board& b, const Forces& forces, const Leaves& leaves, int replies) {
  const Goal goal = leaves.goal;
  const Cost as_it_stands = forces.cost(goal);
  Cost each = as_it_stands;
  float serious = std::pow(float(replies), kBreadth);
  if (!in_check<kDefender>(b)) {
    // What the attacker would do if the defender passed. Few replies meet a threat.
    if (leaves.finishing_move(b))
      serious = std::min(serious, kRepliesToThreat);
    else
      each = blend(each, forces.after_best_capture<kAttacker>(b, goal).cost(goal), kMenace);
  } else {
    serious += kPerCheck;
  }
  const Cost if_taken = forces.after_best_capture<kDefender>(b, goal).cost(goal);
  return serious * each + std::min(kHanging, float(replies)) * (if_taken - as_it_stands);
}

float placements(const Board& b, Side side) {
  // The general with its guards, by the number of advisors and of elephants.
  constexpr float kPalaces[3][3] = {{9, 62, 183}, {40, 275, 810}, {70, 480, 1410}};
  const auto number = [&](Kind kind) { return count(b.pieces(side, kind)); };
  float total = kPalaces[std::min(number(kAdvisor), 2)][std::min(number(kElephant), 2)];
  for (const Kind kind : {kChariot, kCannon, kHorse})
    for (int nth = number(kind); nth > 0; --nth) total *= float(kSquares) / float(nth);
  int nth = 0;
  for (Bitboard rest = b.pieces(side, kSoldier); rest;)
    total *= float(kCols * std::min(ranks_to_go(side, pop(rest)) + 1, 5)) / float(++nth);
  return total;
}

}  // namespace xq::cycles

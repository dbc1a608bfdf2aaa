#include "dfpn/estimates.h"

#include <algorithm>
#include <cstdlib>

#include "board/attacks.h"

namespace xq {
namespace {

// Scores are logarithms, 16 to a doubling, in integers so that every machine counts the same
// nodes. The weights were fitted by SPSA to the time taken on mates with quiet moves.
constexpr int kAttackWorth[8] = {0, 0, 0, 0, 8, 13, 6, 2};
constexpr int kDefenceWorth[8] = {0, 5, 2, 5, 5, 13, 5, 2};
constexpr int kPerStepAway = 3;  // of a horse or soldier from the defending general

constexpr int kAttackerPn = 64, kAttackerDn = 93;
constexpr int kInCheckPn = -24, kInCheckDn = -51;
constexpr int kOutOfChecksPn = 3, kOutOfChecksDn = -13;
constexpr int kCheckPn = 47, kCheckDn = 100;
constexpr int kQuietPn = 45, kQuietDn = 114;
constexpr int kThreatPn = -48;

int logarithm(int x) {
  const int whole = 31 - __builtin_clz(unsigned(x));
  return 16 * whole + (x << 4 >> whole & 15);
}

int power(int score) {
  score = std::clamp(score, 0, 16 * 16);
  return (16 + (score & 15)) << (score >> 4) >> 4;
}

Estimate scaled(int hardness, int pn, int dn) {
  return {power(pn + hardness), power(dn - hardness * 5 / 4)};
}

}  // namespace

// A mate is nearer when the attacker has more force, closer in, and the defender less.
int Estimator::hardness(const Board& b) {
  const Square general = b.general(kDefender);
  int attack = 3, defence = 2, steps = 0;
  for (Bitboard rest = b.pieces(kAttacker); rest;) {
    const Square s = pop(rest);
    const Kind kind = kind_of(b.at(s));
    const bool crossed = (geo.half[kDefender] & bit(s)) != 0;
    attack += kind == kSoldier && (!crossed || geo.row[s] == 0) ? 1 : kAttackWorth[kind];
    if (kind == kHorse || (kind == kSoldier && crossed)) {
      const int away =
          std::abs(geo.row[s] - geo.row[general]) + std::abs(geo.col[s] - geo.col[general]);
      steps += std::max(3, away) - 6;
    }
  }
  for (Bitboard rest = b.pieces(kDefender); rest;)
    defence += kDefenceWorth[kind_of(b.at(pop(rest)))];
  return (10 * logarithm(defence) - 19 * logarithm(attack)) / 8 + kPerStepAway * steps;
}

Estimate Estimator::for_attacker(const Board& b, bool out_of_checks) const {
  const bool checked = in_check<kAttacker>(b);
  return scaled(hardness(b) - base_,
                kAttackerPn + checked * kInCheckPn + out_of_checks * kOutOfChecksPn,
                kAttackerDn + checked * kInCheckDn + out_of_checks * kOutOfChecksDn);
}

Estimate Estimator::for_defender(const Board& b, int replies, bool check, bool threat) const {
  const int relative = hardness(b) - base_;
  if (check) return scaled(relative, kCheckPn + logarithm(replies) * 9 / 8, kCheckDn);
  return scaled(relative, kQuietPn + logarithm(replies + 2) + threat * kThreatPn, kQuietDn);
}

}  // namespace xq

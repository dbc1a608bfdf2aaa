#include "guide/move_features.h"

#include <algorithm>

namespace xq {
namespace {

using namespace move_feature;

// Where the enemy's most forcing checks would go.
struct Threats {
  Bitboard pieces, landings, paths, lines;

  Threats(const Forces& enemy, Square general) {
    int fewest = Check::kManyEvasions;
    for (int i = 0; i < enemy.checks; ++i) fewest = std::min(fewest, enemy.check[i].evasions);
    for (int i = 0; i < enemy.checks; ++i) {
      if (enemy.check[i].evasions > fewest) continue;
      const Square from = origin(enemy.check[i].move), to = target(enemy.check[i].move);
      pieces |= bit(from);
      landings |= bit(to);
      paths |= geo.gate[to][from] | bit(to);
      lines |= geo.gate[general][to];
    }
  }

  // Four bits: the move takes such a piece, stops it, covers its landing, or its line from there.
  XQ_INLINE int met_by(Square to, Bitboard covered) const {
    return has(pieces, to) | has(paths, to) << 1 | any(covered & landings) << 2 |
           any((covered | bit(to)) & lines) << 3;
  }
};

template <Side Us>
class Describer {
 public:
  Describer(const Board& b, const Survey& survey)
      : b_(b),
        view_(b),
        own_(survey.of[Us]),
        enemy_(survey.of[Them]),
        threats_(enemy_, b.general(Us)),
        chariots_(b.pieces(Them, kChariot)),
        officers_(chariots_ | b.pieces(Them, kHorse) | b.pieces(Them, kCannon)),
        prey_(b.pieces(Them) ^ bit(b.general(Them))),
        flights_(geo.reach[piece_of(Them, kGeneral)][b.general(Them)]) {
    const CheckMap map = check_map<Us>(b, enemy_.siege);
    checking_points_[kChariot] = map.chariot;
    checking_points_[kCannon] = map.cannon;
    checking_points_[kHorse] = map.horse;
    checking_points_[kSoldier] = map.soldier;
    for (int i = 0; i < own_.checks; ++i) check_landings_ |= bit(target(own_.check[i].move));
  }

  XQ_INLINE MoveFeatures describe(Move move) const {
    const Square from = origin(move), to = target(move);
    const Piece mover = b_.at(from);
    const Kind kind = kind_of(mover);
    const Bitboard covered = covered_from(b_, mover, to);
    const int base = (Us * 7 + kind - kGeneral) * kPerKind;
    const auto fact = [base](int number) { return std::uint16_t(base + number); };
    return {fact(kOrigin + view_.point(from)),
            fact(kOriginFromDefender + view_.offset(kDefender, from)),
            fact(kDuty + duty(from)),
            fact(kTarget + view_.point(to)),
            fact(kTargetFromDefender + view_.offset(kDefender, to)),
            fact(kTargetFromAttacker + view_.offset(kAttacker, to)),
            fact(kExchange + exchange(kind, to)),
            fact(kProspect + prospect(kind, to, covered)),
            fact(kForce + evasions_after(move) * 16 + threats_.met_by(to, covered))};
  }

 private:
  static constexpr Side Them = other(Us);

  XQ_INLINE int duty(Square from) const {
    const int danger = enemy_.cover.least(from) * 2 + has(own_.cover.all, from);
    return danger * 4 + has(own_.siege.shields, from) * 2 + has(enemy_.siege.shields, from);
  }

  // A piece covers the points that it may go to, but for a cannon that takes nothing.
  XQ_INLINE int exchange(Kind kind, Square to) const {
    const Kind victim = kind_of(b_.at(to));
    const int supported = has(kind == kCannon && !victim ? own_.cover.all : own_.cover.twice, to);
    return (victim * 4 + enemy_.cover.least(to)) * 2 + supported;
  }

  XQ_INLINE int prospect(Kind kind, Square to, Bitboard covered) const {
    const Bitboard steps = kind == kCannon ? b_.seen_from<&LineView::slide>(to) : covered;
    const Bitboard checks = steps & checking_points_[kind] & ~b_.pieces(Us);
    const int check = any(checks) + any(checks & ~enemy_.cover.all);
    const int prey = any(covered & prey_) + any(covered & officers_) + any(covered & chariots_);
    const Bitboard flights = covered & flights_;
    return (check * 4 + prey) * 3 + any(flights) + several(flights);
  }

  // 0 for a quiet move.
  XQ_INLINE int evasions_after(Move move) const {
    if (!has(check_landings_, target(move))) return 0;
    for (int i = 0; i < own_.checks; ++i)
      if (own_.check[i].move == move) return own_.check[i].evasions;
    return 0;
  }

  const Board& b_;
  const View view_;
  const Forces &own_, &enemy_;
  const Threats threats_;
  const Bitboard chariots_, officers_, prey_, flights_;
  Bitboard checking_points_[8], check_landings_;
};

}  // namespace

template <Side ToMove>
void describe_moves(const Board& b, const Survey& survey, const Move* moves, int size,
                    MoveFeatures* out) {
  const Describer<ToMove> describer(b, survey);
  for (int i = 0; i < size; ++i) out[i] = describer.describe(moves[i]);
}

template void describe_moves<kAttacker>(const Board&, const Survey&, const Move*, int,
                                        MoveFeatures*);
template void describe_moves<kDefender>(const Board&, const Survey&, const Move*, int,
                                        MoveFeatures*);

}  // namespace xq

#include "guide/features.h"

#include <algorithm>

namespace xq {
namespace {

using namespace feature;

// Adds facts about one side.
struct Notes {
  Features& out;
  int base;

  XQ_INLINE void add(int fact) const { out.add(base + fact); }
};

XQ_INLINE int up_to_two(Bitboard set) { return any(set) + several(set); }

template <Side Us>
XQ_INLINE void note_material(const Board& b, Features& out) {
  const auto number = [&](Kind kind) { return up_to_two(b.pieces(Us, kind)); };
  const int army = (number(kChariot) * 3 + number(kHorse)) * 3 + number(kCannon);
  const int across = std::min(count(b.pieces(Us, kSoldier) & geo.half[other(Us)]), 3);
  out.add(kArmy + (Us * 27 + army) * 4 + across);
  out.add(kGuards + Us * 9 + number(kAdvisor) * 3 + number(kElephant));
}

XQ_INLINE void note_mobility(const Forces& own, Notes notes) {
  int total = 0;
  for (int i = 0; i < own.mobile_pieces; ++i) {
    const auto [kind, moves] = own.mobility[i];
    notes.add(kMobility + (kind - kHorse) * 12 + std::min(moves, 11));
    total += moves;
  }
  notes.add(kFreedom + std::min((total + 2) / 3, 15));
}

template <Side Us>
XQ_INLINE void note_dangers(const Board& b, const View& view, const Survey& survey, Notes notes) {
  const Cover &own = survey.of[Us].cover, &enemy = survey.of[other(Us)].cover;
  for (const Square square : (b.pieces(Us) ^ bit(b.general(Us))) & enemy.all) {
    const int defended = has(own.all, square);
    notes.add(kAttacked + (kind_of(b.at(square)) * 3 + enemy.least(square)) * 2 + defended);
  }
  // Either palace lies within one word.
  constexpr int kCorner = Us == kDefender ? 3 : 7 * kCols + 3 - Bitboard::kWordBits;
  const std::uint64_t palace = (Us == kDefender ? enemy.all.low() : enemy.all.high()) >> kCorner;
  constexpr int kReversed[8] = {0, 4, 2, 6, 1, 5, 3, 7};
  for (int row = 0; row < 3; ++row) {
    const int covered = int(palace >> row * kCols) & 7;
    if (covered) notes.add(kPalace + row * 8 + (view.mirrored() ? kReversed[covered] : covered));
  }
}

template <Side Us>
XQ_INLINE void note_general(const Board& b, const View& view, const Siege& own, Notes notes) {
  int steps = 0;
  each_flight<Us>(b, [&](Move move) {
    const int way = view.point(target(move)) - view.point(own.general);
    steps |= way == -kCols ? 1 : way == kCols ? 2 : way == -1 ? 4 : 8;
    return false;
  });
  notes.add(kFlights + steps);
  for (const Square from : own.aimers) {
    const int between = std::min(count(geo.gate[own.general][from] & b.occupied()), 3);
    const int along_file = geo.col[from] == geo.col[own.general];
    notes.add(kAimer + (kind_of(b.at(from)) * 2 + along_file) * 4 + between);
  }
  for (const Square shield : own.shields) notes.add(kShield + b.at(shield));
}

XQ_INLINE void note_evasions(const Survey& survey, Notes notes) {
  notes.add(kEvasions + std::min(survey.evasions, 7));
  // The two lowest bits are for evasions that take nothing.
  for (unsigned takes = survey.evading_takes & ~3u; takes; takes &= takes - 1)
    notes.add(kEvasion + __builtin_ctz(takes));
}

XQ_INLINE void note_checks(const Board& b, const Forces& own, Bitboard covered, Notes notes) {
  notes.add(kChecks + std::min(own.checks, 7));
  for (int i = 0; i < own.checks; ++i) {
    const auto [move, evasions] = own.check[i];
    const Square to = target(move);
    const int mover = std::max(kind_of(b.at(origin(move))) - kElephant, 0);
    const int sort = (mover * 2 + (b.at(to) != 0)) * 2 + (has(covered, to));
    notes.add(kCheck + sort * 4 + evasions);
  }
}

template <Side Us>
XQ_INLINE void note_side(const Board& b, const View& view, const Survey& survey, Notes notes) {
  const Forces& own = survey.of[Us];
  note_material<Us>(b, notes.out);
  note_mobility(own, notes);
  note_dangers<Us>(b, view, survey, notes);
  note_general<Us>(b, view, own.siege, notes);
  note_checks(b, own, survey.of[other(Us)].cover.all, notes);
}

}  // namespace

template <Side ToMove>
void add_tactics(const Board& b, const View& view, const Survey& survey, Goal goal, Features& out) {
  constexpr Side Waiting = other(ToMove);
  const Notes mover{out, kTactics + (2 * ToMove + ToMove) * kPerSide};
  const Notes waiting{out, kTactics + (2 * ToMove + Waiting) * kPerSide};
  out.add(kGoal + goal * 2 + ToMove);
  if (survey.evasions) note_evasions(survey, mover);
  note_side<ToMove>(b, view, survey, mover);
  note_side<Waiting>(b, view, survey, waiting);
}

template void add_tactics<kAttacker>(const Board&, const View&, const Survey&, Goal, Features&);
template void add_tactics<kDefender>(const Board&, const View&, const Survey&, Goal, Features&);

}  // namespace xq

#include "bitbases/groups.h"

namespace xq::bitbases {
namespace {

using Words = std::pair<std::uint64_t, std::uint64_t>;

Words words_of(Bitboard set) { return {set.high(), set.low()}; }

// Sorted.
std::vector<Words> point_sets(const std::vector<Man>& men, Kind kind) {
  std::vector<Words> sets{{0, 0}};
  for (const Man& man : men) {
    if (man.kind != kind) continue;
    std::vector<Words> more;
    if (man.may_be_taken) more = sets;
    for (const auto& [high, low] : sets)
      for (const Square s : man.zone & ~Bitboard(low, high))
        more.push_back(words_of(Bitboard(low, high) | bit(s)));
    std::sort(more.begin(), more.end());
    sets.assign(more.begin(), std::unique(more.begin(), more.end()));
  }
  return sets;
}

}  // namespace

Army zones_of(const Scope& scope, Side side) {
  Army zones;
  for (const Man& man : scope.men[side]) zones[man.kind] |= man.zone;
  return zones;
}

Bitboard points_of(const Army& army) {
  Bitboard all;
  for (const Bitboard points : army) all |= points;
  return all;
}

Bitboard victims_in(const Army& army, Side side) {
  return army[kAdvisor] | army[kElephant] | army[kHorse] | army[kChariot] | army[kCannon] |
         (army[kSoldier] & ~geo.half[side]);
}

Group group_of(const Scope& scope, Side side, Kind kind, Paths& paths) {
  const std::vector<Words> sets = point_sets(scope.men[side], kind);
  const auto number_of = [&](Bitboard points) {
    const auto found = std::lower_bound(sets.begin(), sets.end(), words_of(points));
    return found != sets.end() && *found == words_of(points) ? int(found - sets.begin()) : kOutside;
  };
  const Army own = zones_of(scope, side), enemy = zones_of(scope, other(side));
  const bool chases =
      scope.counts_chases() && side != scope.aggressor() && kind != kGeneral && kind != kSoldier;
  const Bitboard victims = chases ? victims_in(enemy, other(side)) : kEmpty;

  Army beside_a_cannon = own;
  const auto is_cannon = [](const Man& man) { return man.kind == kCannon; };
  if (std::count_if(scope.men[side].begin(), scope.men[side].end(), is_cannon) < 2)
    beside_a_cannon[kCannon] = kEmpty;
  const Bitboard screens = points_of(beside_a_cannon);

  std::vector<Placing::Step> steps_from[kSquares];
  for (const Square from : own[kind]) {
    Bitboard targets = geo.reach[piece_of(side, kind)][from];
    // A general attacks the other one along an open file.
    if (kind == kGeneral) targets |= geo.file[from] & enemy[kGeneral];
    for (const Square to : targets)
      steps_from[from].push_back({geo.between[to][from], to, kOutside, paths.open(kind, from, to),
                                  kind == kCannon && (geo.between[to][from] & screens)
                                      ? paths.screened(from, to)
                                      : Paths::kNever,
                                  has(enemy[kGeneral], to), has(victims, to)});
  }

  Group group;
  for (const auto& [high, low] : sets) {
    Placing placing{Bitboard(low, high), kOutside, {}, {}};
    Bitboard image;
    for (const Square from : placing.points) {
      image |= bit(mirrored(from));
      const Bitboard others = placing.points ^ bit(from);
      placing.losses.push_back({from, number_of(others)});
      for (Placing::Step step : steps_from[from]) {
        if (has(others, step.to)) continue;
        step.next = number_of(others | bit(step.to));
        placing.steps.push_back(step);
      }
    }
    placing.mirror = number_of(image);
    group.push_back(std::move(placing));
  }
  return group;
}

}  // namespace xq::bitbases

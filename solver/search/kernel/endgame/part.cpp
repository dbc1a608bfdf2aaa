#include "endgame/part.h"

#include <string_view>
#include <utility>

namespace xq::endgame {
namespace {

constexpr std::string_view kLetters = ".KABNRCP";

int most_in_a_set(Piece piece) { return kind_of(piece) == kSoldier ? 5 : 2; }

// As `runner_of` in `solver/tables/parts.py`; 0 if there is no attacker.
Piece runner_of(Material material) {
  for (int count : {1, 2})
    for (Kind kind : {kChariot, kCannon, kHorse})
      for (Side side : {kAttacker, kDefender})
        if (count_in(material, piece_of(side, kind)) == count) return piece_of(side, kind);
  const Piece red = piece_of(kAttacker, kSoldier), black = piece_of(kDefender, kSoldier);
  const int reds = count_in(material, red), blacks = count_in(material, black);
  if (reds && (reds <= blacks || !blacks)) return red;
  return blacks ? black : 0;
}

std::optional<Material> read_material(std::string_view name) {
  Material material = 0;
  Side side = kAttacker;
  int attackers = 0;
  for (const char letter : name) {
    if (letter == 'v') {
      side = kDefender;
      continue;
    }
    const std::size_t kind = kLetters.find(letter);
    if (kind == kLetters.npos) return std::nullopt;
    const Piece piece = piece_of(side, Kind(kind));
    material += one(piece);
    attackers += !is_guard(piece);
    if (count_in(material, piece) > most_in_a_set(piece)) return std::nullopt;
  }
  if (attackers == 0 || attackers > kMaxAttackers) return std::nullopt;
  return material;
}

}  // namespace

std::optional<Part> Part::named(const std::string& name) {
  const std::size_t dot = std::min(name.find('.'), name.size());
  const auto material = read_material(std::string_view(name).substr(0, dot));
  if (!material) return std::nullopt;
  Part part{*material, 0, runner_of(*material)};
  Material unranked = *material - one(part.runner);
  Side side = kAttacker;
  for (std::size_t at = dot + 1; at < name.size(); ++at) {
    if (name[at] == 'P' || name[at] == 'p') {
      side = name[at] == 'P' ? kAttacker : kDefender;
      continue;
    }
    const int rank = name[at] - '0';
    const Piece soldier = piece_of(side, kSoldier);
    if (rank < kFirstRank || rank >= kRows || !count_in(unranked, soldier)) return std::nullopt;
    part.ranks += one_on(side, rank);
    unranked -= one(soldier);
  }
  for (Side owner : {kAttacker, kDefender})
    if (count_in(unranked, piece_of(owner, kSoldier))) return std::nullopt;
  return part;
}

std::optional<Placement> Placement::of(const Board& board) {
  Placement placement;
  for (const Square square : board.occupied()) {
    const Man man{board.at(square), grid.point[square]};
    if (!grid.domain[man.piece].meets(grid.only[man.point])) return std::nullopt;
    if (count_in(placement.material, man.piece) == most_in_a_set(man.piece)) return std::nullopt;
    if (!is_guard(man.piece) && placement.size == kMaxAttackers) return std::nullopt;
    placement.add(man);
  }
  return placement;
}

void Placement::swap_colours() {
  material = swapped(material);
  std::swap(guards[kAttacker], guards[kDefender]);
  for (int i = 0; i < size; ++i)
    attackers[i] = {Piece(attackers[i].piece ^ 8), grid.flipped[attackers[i].point]};
}

std::optional<Points> Placement::occupied() const {
  Points points = kNoPoints;
  bool overlap = false;
  each([&](Man man) {
    overlap |= points.meets(grid.only[man.point]);
    points |= grid.only[man.point];
  });
  if (overlap) return std::nullopt;
  return points;
}

}  // namespace xq::endgame

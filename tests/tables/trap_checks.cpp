// Plays the game of wins by rule with made-up checks, as the builder does and by the definition.
//
// Real tables of a size to test have no mutual perpetual check. With most positions marked as
// checks at random, these have plenty, and long chains of traps too.
#include <cstdio>

#include "endgame/traps.h"
#include "rule_graph.h"

using namespace xq;
using namespace xq::endgame;

namespace {

struct Setting {
  Side hunter;
  std::vector<Points> legal[2], checked[2], barred;
};

// From 0 to 999. Mirror images get the same, since a symmetric sheet holds both.
unsigned luck(const Board& board, std::uint64_t seed) {
  std::uint64_t sum = seed;
  for (const Square at : board.occupied()) {
    const int col = at % kCols, folded = at - col + std::min(col, kCols - 1 - col);
    sum += geo.zobrist[board.at(at)][folded].main;
  }
  sum = (sum ^ sum >> 29) * 0x9e3779b97f4a7c15;
  return (sum >> 32) % 1000;
}

Setting made_up(const Layout& layout, Side hunter, unsigned checks, std::uint64_t seed) {
  const std::vector<Points> none(layout.rows(), kNoPoints);
  Setting setting{hunter, {none, none}, {none, none}, none};
  Forward view(layout);
  for (CellNumber at = 0; at < layout.rows() * kCellsPerRow; ++at) {
    if (!view.go_to(at)) continue;
    for (Side side : {kAttacker, kDefender}) {
      if (!view.is_checked(other(side))) setting.legal[side][row_of(at)] |= point_of(at);
      if (luck(view.board(), seed << 8 << side) < (side == hunter ? checks : 900))
        setting.checked[side][row_of(at)] |= point_of(at);
    }
    if (luck(view.board(), seed << 20) < 100) setting.barred[row_of(at)] |= point_of(at);
  }
  return setting;
}

// The hunter's positions that are not won.
std::vector<Points> by_traps(const Layout& layout, const Setting& setting, const Crew& crew) {
  const Side hunter = setting.hunter, prey = other(hunter);
  std::vector<Points> unwon = setting.legal[hunter];
  std::vector<Defence> defence;
  for (std::size_t row = 0; row < layout.rows(); ++row)
    defence.push_back({setting.legal[prey][row], setting.barred[row]});
  const Atlas atlas(layout);
  Sweeper sweeper(atlas, crew);
  const auto ignore = [](std::size_t, Points) {};
  Traps(sweeper).play(
      {Traps::kWinByRule, hunter, unwon.data(), defence.data(), setting.checked[hunter].data(),
       setting.checked[prey].data(), ignore, ignore},
      Frontier(atlas));
  return unwon;
}

// A node is twice its cell's number, plus its side. Cells that are no position are dead ends.
RuleGraph by_graph(const Layout& layout, const Setting& setting, const Crew& crew) {
  constexpr RuleGraph::NodeId kDeadEnd = 2 * kNowhere;
  RuleGraph graph;
  Forward view(layout);
  for (CellNumber at = 0; at < layout.rows() * kCellsPerRow; ++at) {
    for (Side side : {kAttacker, kDefender}) {
      std::vector<RuleGraph::Edge> edges;
      const bool is_legal = setting.legal[side][row_of(at)].meets(point_of(at)) && view.go_to(at);
      if (is_legal) {
        for (const Forward::Successor next : view.successors(side)) {
          if (next.number == kElsewhere) continue;
          edges.push_back(
              {RuleGraph::NodeId(2 * next.number + other(side)),
               setting.checked[other(side)][row_of(next.number)].meets(point_of(next.number))});
        }
        if (side != setting.hunter && setting.barred[row_of(at)].meets(point_of(at)))
          edges.push_back({kDeadEnd, false});
      }
      graph.add(side == setting.hunter || !is_legal, false, edges);
    }
  }
  graph.solve(crew);
  return graph;
}

}  // namespace

// Prints, for each game: the disagreements, the wins, and the wins that mutual check takes away.
int main() {
  prepare_grid();
  const Crew crew(2, [] { return false; });
  std::uint64_t seed = 0;
  for (const char* name : {"KPvKA", "KNvK", "KPAvKB", "KNvKP.p9", "KPPvKP.P97"}) {
    const Layout layout(*Part::named(name));
    for (Side hunter : {kAttacker, kDefender}) {
      for (unsigned checks : {600, 900}) {
        Setting setting = made_up(layout, hunter, checks, ++seed);
        const std::vector<Points> unwon = by_traps(layout, setting, crew);
        const RuleGraph graph = by_graph(layout, setting, crew);
        setting.checked[other(hunter)].assign(layout.rows(), kNoPoints);
        const std::vector<Points> unwon_anyhow = by_traps(layout, setting, crew);
        int wrong = 0, wins = 0, mutual = 0;
        for (std::size_t row = 0; row < layout.rows(); ++row) {
          setting.legal[hunter][row].each([&](Point point) {
            const bool won = !unwon[row].meets(grid.only[point]);
            wrong += won != graph.is_won(2 * (row * kCellsPerRow + point) + hunter);
            wins += won;
            mutual += !won && !unwon_anyhow[row].meets(grid.only[point]);
          });
        }
        std::printf("%d %d %d\n", wrong, wins, mutual);
      }
    }
  }
}

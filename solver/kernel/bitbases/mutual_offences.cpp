#include "bitbases/mutual_offences.h"

#include "board/movegen.h"

namespace xq::bitbases {
namespace {

constexpr std::size_t kElsewhere = ~std::size_t(0);

bool has_bit(const Lines& lines, std::size_t at) { return lines[at / kLanes].has(at % kLanes); }

// The number of a board's bit in the sheets with `side`'s armies as rows.
std::size_t bit_of(const Part& part, const Board& board, Side side) {
  Place places[2];
  for (const Side each : {kAttacker, kDefender}) {
    const Army army = army_on(board, each);
    const ArmyKey plain = key_of(army, each, false);
    const ArmyKey key = part.layout.folded ? std::min(plain, key_of(army, each, true)) : plain;
    const ArmyKey* first = part.armies[each]->keys().data() + part.band(each).first;
    const ArmyKey *last = first + part.band(each).size, *found = std::lower_bound(first, last, key);
    if (found == last || *found != key) return kElsewhere;
    places[each] = {std::size_t(found - first), key != plain};
  }
  const Cell cell = part.layout.cell(places[side], places[other(side)]);
  return (cell.strip * part.rows(side) + cell.row) * kLanes + cell.lane;
}

Board board_at(const Part& part, std::size_t at) {
  const std::size_t line = at / kLanes, row = line % part.rows(kDefender);
  const std::size_t numbers[] = {line / part.rows(kDefender) * kLanes + at % kLanes,
                                 row >> part.layout.folded};
  Board board;
  for (const Side side : {kAttacker, kDefender}) {
    const ArmyKey key = part.armies[side]->keys()[part.band(side).first + numbers[side]];
    put(board, army_of(key, side, side == kDefender && (row & part.layout.folded)), side);
  }
  return board;
}

// Whether the opponent has an offence, not yet lost for good, to which every winning answer offends
// too, and leads into `bound`.
bool stays_bound(const Part& part, Board board, const std::vector<std::size_t>& bound,
                 Referee& referee) {
  const bool counts_chases = part.scope.counts_chases();
  const Lines& won = *part.sheets[kAttacker][part.band_number[kAttacker]].next;
  const auto gets_out = [&](Move answer) {
    if (board.at(target(answer))) return false;
    Board after = board;
    after.make<kAttacker>(answer);
    const std::size_t at = bit_of(part, after, kAttacker);
    if (at == kElsewhere || !has_bit(won, at)) return false;
    return !std::binary_search(bound.begin(), bound.end(), bit_of(part, after, kDefender)) ||
           (counts_chases && referee.is_idle(board, answer, part.scope.rules));
  };
  return each_legal<kDefender>(board, check_info<kDefender>(board), [&](Move move) {
    if (board.at(target(move))) return false;
    const ScopedMove<kDefender> played(board, move);
    if (!counts_chases && !in_check<kAttacker>(board)) return false;
    const std::size_t at = bit_of(part, board, kDefender);
    return at != kElsewhere && has_bit(part.workspace.marked[kDefender], at) &&
           !each_legal<kAttacker>(board, check_info<kAttacker>(board), gets_out);
  });
}

}  // namespace

std::vector<std::size_t> mutual_offences(const Part& part, std::vector<std::size_t> bound) {
  std::sort(bound.begin(), bound.end());
  for (;;) {
    std::vector<char> stays(bound.size());
    part.pool.run(bound.size(), 16 * bound.size(), [&](std::size_t at, int thread) {
      Referee& referee = part.workspace.by_thread[thread]->referee;
      stays[at] = stays_bound(part, board_at(part, bound[at]), bound, referee);
    });
    std::vector<std::size_t> kept;
    for (std::size_t at = 0; at < bound.size(); ++at)
      if (stays[at]) kept.push_back(bound[at]);
    if (kept.size() == bound.size()) return kept;
    bound = std::move(kept);
  }
}

}  // namespace xq::bitbases

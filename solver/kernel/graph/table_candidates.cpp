#include "graph/table_candidates.h"

#include <algorithm>

#include "graph/placements.h"

namespace xq::graph {
namespace {

constexpr float kLargestTable = 1e11f;
constexpr std::size_t kMaxCandidates = 20000;

std::uint64_t table_key(const Board& b, Goal goal) {
  std::uint64_t key = b.material_key() + std::uint64_t(goal);
  for (const Square square : b.pieces(kAttacker, kSoldier) | b.pieces(kDefender, kSoldier))
    key += geo.zobrist[b.at(square)][1 + geo.row[square]].main;
  return key;
}

// Of a bitbase in which only the attacker's general, chariots, cannons and horses move.
float least_size(const Board& b) {
  constexpr float kPalace = 9, kZone = 40;
  float size = placements(b, kDefender) * kPalace;
  for (const Kind kind : {kChariot, kCannon, kHorse})
    for (int nth = popcount(b.pieces(kAttacker, kind)); nth > 0; --nth) size *= kZone / float(nth);
  return size;
}

}  // namespace

void TableCandidates::add(const Board& b, Entry entry, std::uint64_t work) {
  const float size = least_size(b);
  if (size > kLargestTable) return;
  const float most_work = float(entry.get().work());
  add(table_key(b, entry.goal()), float(work), most_work, [&] {
    return TableCandidate{PackedBoard(b), entry.to_move(), entry.goal(),
                          size,           float(work),     most_work};
  });
}

void TableCandidates::take_over(TableCandidates& others) {
  for (const auto& other : others.candidates_)
    add(other.first, other.second.work, other.second.most_work, [&] { return other.second; });
  others.candidates_.clear();
}

// Packing a board takes long, so `make()` is called only for a candidate that is kept.
template <class Make>
void TableCandidates::add(std::uint64_t key, float work, float most_work, Make&& make) {
  const auto found = candidates_.find(key);
  if (found == candidates_.end()) {
    if (candidates_.size() < kMaxCandidates) candidates_.emplace(key, make());
    return;
  }
  TableCandidate& known = found->second;
  const float total = known.work + work;
  if (most_work > known.most_work) known = make();
  known.work = total;
}

std::vector<TableCandidate> TableCandidates::best(const tables::Tablebase* tables, Rules rules,
                                                  CandidateLimits limits) {
  std::vector<std::pair<float, std::uint64_t>> ranked;
  for (const auto& [key, candidate] : candidates_)
    if (candidate.size <= std::min(limits.largest, limits.per_node * candidate.work))
      ranked.emplace_back(candidate.work, key);
  std::sort(ranked.rbegin(), ranked.rend());
  std::vector<TableCandidate> found;
  for (const auto& [gain, key] : ranked) {
    if (found.size() == limits.most) break;
    const TableCandidate& candidate = candidates_.at(key);
    const Leaves leaves{candidate.goal, tables, rules};
    if (leaves.status(candidate.board.unpacked(), candidate.to_move) != Status::kOpen)
      candidates_.erase(key);
    else
      found.push_back(candidate);
  }
  return found;
}

}  // namespace xq::graph

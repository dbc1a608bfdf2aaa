#include "cycles/wishes.h"

#include <algorithm>

namespace xq::cycles {
namespace {

constexpr float kLargestTable = 1e9f;
constexpr std::size_t kMostWishes = 20000;

std::uint64_t table_key(const Board& b) {
  std::uint64_t key = 0;
  for (const Square square : b.occupied()) {
    const int row = kind_of(b.at(square)) == kSoldier ? geo.row[square] : 0;
    key += geo.zobrist[b.at(square)][row].main;
  }
  return key;
}

}  // namespace

void Wishes::add(const Node& node, float work) {
  const Board b = node.board.unpacked();
  const float size = placements(b, kAttacker) * placements(b, kDefender) / 2;
  if (size > kLargestTable) return;
  const std::uint64_t key = table_key(b);
  if (const auto known = wishes_.find(key); known != wishes_.end())
    known->second.work += work;
  else if (wishes_.size() < kMostWishes)
    wishes_.emplace(key, Wish{node.board, node.attacker_moves, size, work});
}

std::vector<Wish> Wishes::best(const Leaves& leaves, std::size_t most) {
  std::vector<std::pair<float, std::uint64_t>> ranked;
  for (const auto& [key, wish] : wishes_) ranked.emplace_back(wish.work / wish.size, key);
  std::sort(ranked.rbegin(), ranked.rend());
  std::vector<Wish> found;
  for (const auto& [worth, key] : ranked) {
    if (found.size() == most) break;
    const Wish& wish = wishes_.at(key);
    if (leaves.probe(wish.board.unpacked(), wish.attacker_moves ? kAttacker : kDefender))
      wishes_.erase(key);
    else
      found.push_back(wish);
  }
  return found;
}

}  // namespace xq::cycles

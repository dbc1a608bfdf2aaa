// Probing the bitbases from a search. Any number of threads may probe at once.
#pragma once

#include <atomic>
#include <deque>
#include <memory>
#include <unordered_map>

#include "bitbases/layout.h"
#include "tables/block_cache.h"

namespace xq::tables {

enum class Bit {
  kAbsent,
  kProved,
  kNotProved,  // a bitbase with a restricted claimant covers the position, and its bit is clear
  kRefuted,    // an unrestricted one does, or the opponent's contrary claim is proved
};

}  // namespace xq::tables

namespace xq::bitbases {

class Prober {
 public:
  // Of `names`, it takes those of bitbases. The rest is as for a `Tablebase`.
  Prober(const std::vector<std::string>& names, tables::BlockCache::Read read,
         std::size_t cache_bytes, const Prober* earlier);

  // For the attacker, in a legal position. `goal` is kWin or kHold.
  tables::Bit claim(const Board& board, Side to_move, Goal goal, Rules rules) const {
    if (files_.empty() || popcount(board.occupied()) > most_pieces_) return tables::Bit::kAbsent;
    return look_up(board, to_move, goal, rules);
  }

 private:
  struct File {
    std::string name;
    std::uint64_t id;   // in `blocks_`
    std::size_t claim;  // see `kClaimNames`
    int pieces = 0;
    int counts[2][8] = {};  // by side, the claimant first, and by kind
    // Set once, under `mutex_`.
    mutable std::optional<Layout> layout;
    mutable std::atomic<bool> is_read{false};
  };

  // The files that may hold a material: by the claimant, and by the claim. Those
  // with the fewest pieces come first: they are the least restricted, and have the fewest blocks.
  struct Candidates {
    std::uint64_t material;
    std::vector<const File*> files[2][4];
  };

  // A position as one claimant sees it, and its mirror image.
  struct Query {
    Army armies[2][2];  // by mirror, and by side with the claimant first
    ArmyKey keys[2][2];
    std::uint8_t counts[2][8] = {};
    Side to_move;
  };

  static constexpr std::size_t kRecent = 4096;

  tables::Bit look_up(const Board& board, Side to_move, Goal goal, Rules rules) const;
  const Candidates& candidates(const Board& board) const;
  tables::Bit best_of(const std::vector<const File*>& files, const Board& board, Side claimant,
                      Side to_move) const;
  const Layout* layout_of(const File& file) const;
  static bool may_hold(const Layout& layout, const Query& query, bool mirror);
  std::optional<std::size_t> number_of(const File& file, Side side, ArmyKey key) const;
  std::optional<bool> bit_in(const File& file, const Query& query, bool mirror) const;

  const tables::BlockCache blocks_;
  std::deque<File> files_;
  int most_pieces_ = 0;
  mutable std::mutex mutex_;
  mutable std::unordered_map<std::uint64_t, Candidates> by_material_;
  mutable std::vector<std::atomic<const Candidates*>> recent_;
};

}  // namespace xq::bitbases

// Probing the tables from a search. Any number of threads may probe at once.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bitbases/prober.h"
#include "board/board.h"
#include "tables/block_cache.h"
#include "tables/directory.h"
#include "tables/value.h"

namespace xq::tables {

constexpr std::size_t kRowsPerBlock = 512;

class Tablebase {
 public:
  using Bytes = BlockCache::Bytes;
  using ReadBlock = BlockCache::Read;

  // `names` are those of parts and of bitbases. Of each, about `cache_bytes` of the blocks last
  // read are kept. Those of `earlier` are taken over, so none of their files may have changed.
  Tablebase(const std::vector<std::string>& names, ReadBlock read, std::size_t cache_bytes,
            const Tablebase* earlier);

  // The value of a legal position, if a table holds it. With no attacking pieces it is always a
  // draw.
  std::optional<Value> probe(const Board& board, Side to_move) const {
    if (!has_few_attack_pieces(board)) return std::nullopt;
    return look_up(board, to_move);
  }

  // What the bitbases say of the attacker's claim, kWin or kHold, in a legal position.
  Bit claim(const Board& board, Side to_move, Goal goal, Rules rules) const {
    return bitbases_.claim(board, to_move, goal, rules);
  }

 private:
  bool has_few_attack_pieces(const Board& board) const {
    Bitboard attack_pieces;
    for (Side side : {kRed, kBlack})
      for (Kind kind : {kHorse, kChariot, kCannon, kSoldier})
        attack_pieces |= board.pieces(side, kind);
    return popcount(attack_pieces) <= directory_.max_attack_pieces();
  }

  std::optional<Value> look_up(const Board& board, Side to_move) const;
  std::optional<Value> value_in(const Bytes& bytes, const Address& address) const;

  const Directory directory_;
  const BlockCache blocks_;
  std::vector<std::uint64_t> files_;  // each part's number in `blocks_`
  const bitbases::Prober bitbases_;
};

}  // namespace xq::tables

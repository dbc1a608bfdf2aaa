// The claim that there is no mate: every attack, with one defence for each. Red is the attacker.
#pragma once

#include <deque>

#include "certificate.h"
#include "packed_board.h"

namespace checker {

constexpr std::uint16_t kAnyLength = UINT16_MAX;

// The positions that must have no mate, in the order in which they came.
class Obligations {
 public:
  struct Entry {
    PackedBoard board;
    std::uint16_t within;
  };

  // A position that is there already, with as many moves or more, is not added again.
  void add(const PackedBoard& board, std::uint16_t within) {
    std::uint32_t& slot = slot_of(board);
    if (slot && entries_[slot - 1].within >= within) return;
    if (entries_.size() == kMostNodes) throw Unchecked{"too-large"};
    entries_.push_back({board, within});
    slot = std::uint32_t(entries_.size());
    if (2 * entries_.size() > slots_.size()) grow();
  }

  std::size_t size() const { return entries_.size(); }
  const Entry& operator[](std::size_t index) const { return entries_[index]; }

 private:
  std::uint32_t& slot_of(const PackedBoard& board) {
    for (std::size_t at = PackedBoard::Hash()(board);; ++at) {
      std::uint32_t& slot = slots_[at & (slots_.size() - 1)];
      if (!slot || entries_[slot - 1].board == board) return slot;
    }
  }

  void grow() {
    slots_.assign(2 * slots_.size(), 0);
    for (std::uint32_t i = 0; i < entries_.size(); ++i) slot_of(entries_[i].board) = i + 1;
  }

  std::deque<Entry> entries_;
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(64);  // an entry's index + 1
};

class NoMateChecker {
 public:
  NoMateChecker(std::string_view defences, bool checks_only)
      : defences_(defences), checks_only_(checks_only) {}

  // No first move mates within so many moves, and none of `keys` within one less. Returns the
  // number of positions.
  std::size_t check(const Board& board, std::uint16_t within, const Moves& keys, const Host& host) {
    refute(PackedBoard(board), within, keys);
    while (done_ < pending_.size()) {
      const Obligations::Entry next = pending_[done_++];
      refute(next.board, next.within, {});
      host.count(done_);
    }
    require(defences_.is_at_end(), "malformed-certificate", done_);
    return done_ + 1;
  }

 private:
  static std::uint16_t one_less(std::uint16_t moves) {
    return moves == kAnyLength || moves == 0 ? moves : moves - 1;
  }

  void refute(const PackedBoard& packed, std::uint16_t within, const Moves& keys) {
    const Board board = packed.unpacked();
    const bool* const matters = geometry.bears_on[general_of(board, false)];
    list_moves(board, true, attacks_);
    for (const Move attack : attacks_) {
      const Board attacked = after(board, attack);
      const bool checks = (matters[attack.from] || matters[attack.to]) && in_check(attacked, false);
      if (checks_only_ && !checks) continue;
      const bool is_key = std::count(keys.begin(), keys.end(), attack);
      const std::uint16_t left = is_key ? one_less(within) : within;
      if (left == 1) require(has_defence(attacked, checks, matters), "unrefuted-attack", done_);
      if (left <= 1) continue;
      require(!defences_.is_at_end(), "unrefuted-attack", done_);
      const Move defence = defences_.move();
      require(is_legal(attacked, defence, false), "unrefuted-attack", done_);
      pending_.add(packed.after(attack).after(defence), one_less(left));
    }
  }

  // Most attacks leave the last defence legal. Out of check, a move can expose the general only
  // if one of its points matters to that.
  bool has_defence(const Board& board, bool is_checked, const bool* matters) {
    const auto is_safe = [&](Move move) { return !matters[move.from] && !matters[move.to]; };
    Move& last = last_defence_[is_checked];
    if (belongs_to(board[last.from], false) && reaches(board, last.from, last.to) &&
        ((!is_checked && is_safe(last)) || !exposes(board, last)))
      return true;
    list_moves(board, false, replies_);
    if (replies_.empty()) return false;
    const auto safe = std::find_if(replies_.begin(), replies_.end(), is_safe);
    last = safe == replies_.end() ? replies_[0] : *safe;
    return true;
  }

  Reader defences_;
  const bool checks_only_;
  Obligations pending_;
  std::size_t done_ = 0;
  Moves attacks_, replies_;
  Move last_defence_[2];  // out of check, and in check
};

}  // namespace checker

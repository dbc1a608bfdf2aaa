// The claim that there is no mate: every attack, with one defence for each. Red is the attacker.
#pragma once

#include "boards.h"
#include "certificate.h"

namespace checker {

constexpr std::uint16_t kAnyLength = UINT16_MAX;

// The positions that must have no mate, in the order in which they came.
class Obligations {
 public:
  Boards boards;
  // For each, the moves within which it must have none.
  std::vector<std::uint16_t> lengths;

  Obligations(const Board& first, std::size_t most) : boards(first, std::min(most, kMostNodes)) {}

  // A position that is there already, with as many moves or more, is not added again.
  void add(const Placement& placement, std::uint16_t within) {
    std::uint32_t& slot = slot_of(placement);
    if (slot && lengths[slot - 1] >= within) return;
    if (lengths.size() == kMostNodes) throw Unchecked{"too-large"};
    boards.resize(lengths.size() + 1);
    boards.set(lengths.size(), placement);
    lengths.push_back(within);
    slot = std::uint32_t(lengths.size());
    if (2 * lengths.size() > slots_.size()) grow();
  }

 private:
  std::uint32_t& slot_of(const Placement& placement) {
    for (std::size_t at = boards.hash(placement);; ++at) {
      std::uint32_t& slot = slots_[at & (slots_.size() - 1)];
      if (!slot || boards.is(slot - 1, placement)) return slot;
    }
  }

  void grow() {
    slots_.assign(2 * slots_.size(), 0);
    for (std::uint32_t i = 0; i < lengths.size(); ++i) slot_of(boards.placement(i)) = i + 1;
  }

  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(64);  // an index + 1
};

class NoMateChecker {
 public:
  NoMateChecker(const Board& root, std::string_view defences, bool checks_only)
      : root_(root),
        defences_(defences),
        checks_only_(checks_only),
        pending_(root, defences.size() / 2) {}

  // No first move mates within so many moves, and none of `keys` within one less. Returns the
  // number of positions.
  std::size_t check(std::uint16_t within, const Moves& keys, const Host& host) {
    const Boards& boards = pending_.boards;
    refute(root_, boards.first(), within, keys);
    while (done_ < pending_.lengths.size()) {
      const std::size_t next = done_++;
      refute(boards.board(next), boards.placement(next), pending_.lengths[next], {});
      host.count(done_);
    }
    require(defences_.is_at_end(), "malformed-certificate", done_);
    return done_ + 1;
  }

 private:
  static std::uint16_t one_less(std::uint16_t moves) {
    return moves == kAnyLength || moves == 0 ? moves : moves - 1;
  }

  void refute(const Board& board, const Placement& placement, std::uint16_t within,
              const Moves& keys) {
    const Boards& boards = pending_.boards;
    const Points& matters = geometry.bears_on[general_of(board, false)];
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
      pending_.add(boards.after(boards.after(placement, attack), defence), one_less(left));
    }
  }

  // Most attacks leave the last defence legal. Out of check, a move can expose the general only
  // if one of its points matters to that.
  bool has_defence(const Board& board, bool is_checked, const Points& matters) {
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

  const Board root_;
  Reader defences_;
  const bool checks_only_;
  Obligations pending_;
  std::size_t done_ = 0;
  Moves attacks_, replies_;
  Move last_defence_[2];  // out of check, and in check
};

}  // namespace checker

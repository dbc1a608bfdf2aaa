// Whether a side, were it to move, could force a mate or anything that might be a gain.
//
// This is `may_threaten` of `solver/rules/chinese/certain.py`, which is the definition. The side
// plays checks and captures alone. A line that goes on for ever is no threat.
#pragma once

#include <vector>

#include "base/zeroed_array.h"
#include "board/board.h"

namespace xq {

class ThreatSearch {
 public:
  // A search that passes `most_nodes` answers yes.
  explicit ThreatSearch(long most_nodes) : most_nodes_(most_nodes) {}

  bool may_threaten(Board& board, Side side);
  std::uint64_t nodes() const { return nodes_; }

 private:
  // kAssumed: it was met again in the present pass, and taken for kNoThreat.
  enum State : std::uint64_t { kUnknown, kVisited, kAssumed, kNoThreat, kThreat, kStateMask = 7 };

  template <Side Us>
  bool may_threaten(Board& b);
  template <Side Us>
  bool succeeds(Board& b, Key key, int depth);
  template <Side Us>
  bool has_attack(Board& b, Key key, int depth, bool own_chases_count);
  template <Side Us>
  bool has_answer(Board& b, Key key, int depth, Bitboard targets);

  std::uint64_t& slot_of(Key key) const { return slots_[key.main & (kSlots - 1)]; }
  State state_of(Key key) const;
  void set(Key key, State state) { slot_of(key) = (key.lock & ~kStateMask) | state; }

  static constexpr std::size_t kSlots = 1 << 18;

  const long most_nodes_;
  ZeroedArray<std::uint64_t> slots_{kSlots};
  std::vector<Key> visited_;  // in the present pass
  std::uint64_t nodes_ = 0, last_node_ = 0;
  bool has_given_up_ = false, has_assumed_wrongly_ = false;
};

// A general cannot be chased, nor a soldier that has yet to cross the river.
inline Bitboard chaseable_pieces(const Board& b, Side side) {
  return b.pieces(side) & ~b.pieces(side, kGeneral) & ~(b.pieces(side, kSoldier) & geo.half[side]);
}

}  // namespace xq

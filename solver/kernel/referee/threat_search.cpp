#include "referee/threat_search.h"

#include "board/checks.h"

namespace xq {
namespace {

constexpr int kMaxDepth = 300;
// By kind. Soldiers are not weighed against pieces.
constexpr int kValues[] = {0, 0, 1, 1, 2, 4, 2, 0};

int value_at(const Board& b, Square square) { return kValues[kind_of(b.at(square))]; }

// A general or a soldier may itself chase, unless the capture would check.
template <Side Us>
bool is_own_chase(const Board& b, Move capture) {
  const Kind taker = kind_of(b.at(origin(capture)));
  return (taker == kGeneral || taker == kSoldier) &&
         !gives_check(b, check_info<other(Us)>(b), origin(capture), target(capture));
}

}  // namespace

ThreatSearch::State ThreatSearch::state_of(Key key) const {
  const std::uint64_t slot = slot_of(key);
  return (slot ^ key.lock) & ~kStateMask ? kUnknown : State(slot & kStateMask);
}

bool ThreatSearch::may_threaten(Board& board, Side side) {
  return side == kAttacker ? may_threaten<kAttacker>(board) : may_threaten<kDefender>(board);
}

// A pass takes each position that it meets again for no threat. That is right unless one of them
// turns out to be a threat, and then the next pass knows better.
template <Side Us>
bool ThreatSearch::may_threaten(Board& b) {
  const Key key = b.key(Us);
  if (state_of(key) == kNoThreat) return false;
  const bool has_own_chase =
      each_capture<Us>(b, [&](Move capture) { return is_own_chase<Us>(b, capture); });
  last_node_ = nodes_ + std::uint64_t(most_nodes_);
  has_given_up_ = false;
  for (;;) {
    has_assumed_wrongly_ = false;
    const bool found = has_own_chase ? has_attack<Us>(b, key, 0, false) : succeeds<Us>(b, key, 0);
    const bool is_closed = !found && !has_given_up_ && !has_assumed_wrongly_;
    for (const Key seen : visited_)
      if (state_of(seen) != kThreat) set(seen, is_closed ? kNoThreat : kUnknown);
    visited_.clear();
    if (is_closed || found || has_given_up_) return !is_closed;
  }
}

template <Side Us>
bool ThreatSearch::succeeds(Board& b, Key key, int depth) {
  const State known = state_of(key);
  if (known == kVisited) set(key, kAssumed);
  if (known != kUnknown) return known == kThreat;
  has_given_up_ |= ++nodes_ > last_node_ || depth > kMaxDepth;
  if (has_given_up_) return true;
  set(key, kVisited);
  visited_.push_back(key);
  if (!has_attack<Us>(b, key, depth, true)) return false;
  has_assumed_wrongly_ |= state_of(key) != kVisited;
  if (!has_given_up_) set(key, kThreat);
  return true;
}

// A capture fails only if a greater piece is then lost.
template <Side Us>
bool ThreatSearch::has_attack(Board& b, Key key, int depth, bool own_chases_count) {
  const Bitboard victims = chaseable_pieces(b, other(Us));
  const auto is_unanswered = [&](Move move, Bitboard targets) {
    const Key after = b.key_after(key, move);
    const ScopedMove<Us> played(b, move);
    return !has_answer<Us>(b, after, depth, targets);
  };
  const auto wins = [&](Move capture) {
    const Square from = origin(capture), to = target(capture);
    if (!has(victims, to) || (!own_chases_count && is_own_chase<Us>(b, capture))) return false;
    return value_at(b, from) <= value_at(b, to) || is_unanswered(capture, bit(to));
  };
  const auto forces = [&](Move check) {
    return !has(victims, target(check)) && is_unanswered(check, kAllSquares);
  };
  return each_capture<Us>(b, wins) ||
         each_check<Us>(b, check_info<Us>(b), check_info<other(Us)>(b), forces);
}

// Whether the opponent has a move to one of `targets` that leaves no threat. Captures come first,
// as the likeliest to end the checks.
template <Side Us>
bool ThreatSearch::has_answer(Board& b, Key key, int depth, Bitboard targets) {
  constexpr Side kThem = other(Us);
  Move moves[kMaxMoves / 8];
  int size = 0;
  each_legal<kThem>(b, check_info<kThem>(b), [&](Move move) {
    if (!has(targets, target(move))) return false;
    moves[size++] = move;
    if (b.at(target(move))) std::swap(moves[0], moves[size - 1]);
    return size == int(std::size(moves));  // To leave answers out can only find more threats.
  });
  for (int i = 0; i < size; ++i) {
    const Key after = b.key_after(key, moves[i]);
    const ScopedMove<kThem> played(b, moves[i]);
    if (!succeeds<Us>(b, after, depth + 1)) return true;
  }
  return false;
}

}  // namespace xq

#include "mate/refutation.h"

#include <deque>
#include <stdexcept>
#include <unordered_map>

#include "board/packed_board.h"
#include "mate/exhaustive.h"
#include "mate/mate_in_one.h"

namespace xq {
namespace {

// A defence that leaves few attacks makes a small proof. So many of those are searched, if the
// search is this short, before the one that the search itself has found is taken.
constexpr int kMostTried = 3, kMostMovesTried = 4;

int one_less(int moves) { return moves == kNever ? kNever : moves - 1; }

class RefutationWriter {
 public:
  RefutationWriter(Context& c, Dfpn& dfpn, std::size_t most_nodes)
      : c_(c), dfpn_(dfpn), mode_(c.puzzle_mode()), most_nodes_(most_nodes) {}

  std::vector<Move> write(int within, const std::vector<Move>& keys) {
    if (within > 1) refute(c_.board.key(kAttacker), within, keys);
    for (; !pending_.empty(); pending_.pop_front()) {
      c_.board = pending_.front().board.unpacked();
      refute(pending_.front().key, pending_.front().within, {});
    }
    return std::move(defences_);
  }

 private:
  struct Pending {
    Key key;
    PackedBoard board;
    std::int16_t within;
  };

  void refute(Key key, int within, const std::vector<Move>& keys) {
    std::vector<Move> attacks = first_moves(c_.board, mode_, {});
    std::sort(attacks.begin(), attacks.end());
    for (const Move attack : attacks) {
      const bool is_key = std::count(keys.begin(), keys.end(), attack);
      const int left = is_key ? within - 1 : within;
      if (left < 2) continue;
      const Key attacked = c_.board.key_after(key, attack);
      const ScopedMove<kAttacker> played(c_.board, attack);
      const Move defence = choose_defence(attacked, one_less(left));
      defences_.push_back(defence);
      if (checks(defence)) last_check_ = defence;
      const Key next = c_.board.key_after(attacked, defence);
      const ScopedMove<kDefender> answered(c_.board, defence);
      add(next, one_less(left));
    }
  }

  bool is_listed(Key key, int within) const {
    const auto found = listed_.find(key);
    return found != listed_.end() && found->second >= within;
  }

  // The checker finds the defences to the last attack by itself.
  void add(Key key, int within) {
    if (is_listed(key, within)) return;
    if (listed_.size() >= most_nodes_) throw Stopped{};
    listed_[key] = std::int16_t(within);
    if (within > 1) pending_.push_back({key, PackedBoard(c_.board), std::int16_t(within)});
  }

  // One that leaves no mate within so many moves.
  Move choose_defence(Key key, int within) {
    Board& b = c_.board;
    c_.meter.count();
    // A check that met the last attack leaves few moves after this one too.
    if (within == 1 && last_check_ &&
        is_legal<kDefender>(b, check_info<kDefender>(b), last_check_) && checks(last_check_) &&
        holds(key, last_check_, within, true))
      return last_check_;
    MoveList replies(c_.moves);
    each_legal<kDefender>(b, check_info<kDefender>(b), [&](Move move) {
      replies.push({move, 0});
      return false;
    });
    for (const ScoredMove& reply : replies)
      if (is_listed(b.key_after(key, reply.move), within)) return reply.move;
    for (ScoredMove& reply : replies) {
      const ScopedMove<kDefender> answered(b, reply.move);
      reply.score = -count_attacks();
    }
    int tries_left = within <= kMostMovesTried ? kMostTried : 0;
    for (int i = 0; i < replies.size(); ++i) {
      const Move reply = replies.pick(i).move;
      if (holds(key, reply, within, replies[i].score == 0 || within == 1 || tries_left-- > 0))
        return reply;
    }
    if (within == kNever) {
      for (const ScoredMove& reply : replies)
        if (holds(key, reply.move, within, true)) return reply.move;
    } else if (const Bounds found = defend_in(c_, key, within + 1, mode_); found.lo > within) {
      if (found.move) return found.move;
    }
    throw std::logic_error("a refuted attack has no defence");
  }

  bool checks(Move defence) {
    const ScopedMove<kDefender> answered(c_.board, defence);
    return in_check<kAttacker>(c_.board);
  }

  int count_attacks() const {
    Move moves[kMaxMoves];
    return mode_ == kAnyMove ? count_legal<kAttacker>(c_.board)
                             : checking_moves<kAttacker>(c_.board, moves);
  }

  bool holds(Key key, Move reply, int within, bool may_search) {
    const Key next = c_.board.key_after(key, reply);
    const ScopedMove<kDefender> answered(c_.board, reply);
    if (within == 1) return !mate_in_one(c_.board, mode_);
    const Bounds known = c_.probe_with_tables(next, mode_);
    if (known.lo >= within || !may_search) return known.lo >= within;
    if (within == kNever) return dfpn_.search(next, kMaxMate, mode_).lo == kNever;
    return attack_in(c_, next, within, mode_).lo >= within;
  }

  Context& c_;
  Dfpn& dfpn_;
  const Mode mode_;
  const std::size_t most_nodes_;
  std::unordered_map<Key, std::int16_t, Key::Hash> listed_;
  std::deque<Pending> pending_;
  std::vector<Move> defences_;
  Move last_check_ = kNoMove;
};

}  // namespace

std::vector<Move> extract_refutation(Context& c, Dfpn& dfpn, int moves_left,
                                     const std::vector<Move>& keys, std::size_t most_nodes) {
  const int within = moves_left == kMaxMate ? kNever : moves_left;
  return RefutationWriter(c, dfpn, most_nodes).write(within, keys);
}

}  // namespace xq

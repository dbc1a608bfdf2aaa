#include "mate/winning_moves.h"

#include <climits>
#include <unordered_map>

#include "mate/last_move.h"

namespace xq {
namespace {

// A win that was evicted and found again may take another way, and close a cycle that does not win.
// So the cycles are looked for here, by Tarjan's algorithm. Each visit returns the earliest
// position that it leads back to, of those whose cycles are still open.
class Reader {
 public:
  static constexpr int kLeadsNowhereBack = INT_MAX;

  Reader(Context& c, Dfpn& dfpn, std::size_t most) : c_(c), dfpn_(dfpn), most_(most) {}

  std::vector<WinningMove> moves;

  int attack(Key key, int depth) {
    if (const auto known = numbers_.find(key.main); known != numbers_.end()) return known->second;
    c_.meter.count();
    if (const auto exact = c_.exact(kAttacker); exact && exact->hi < kNever)
      return kLeadsNowhereBack;
    if (moves.size() == most_ || depth == kDeepest) throw Stopped{};
    const Move move = move_in(key);
    const int number = int(moves.size());
    moves.push_back({key.main, move});
    numbers_[key.main] = number;
    open_.push_back(key.main);

    const Key after = c_.board.key_after(key, move);
    const Played<kAttacker> played(c_.board, move);
    const int earliest = defend(after, depth);
    if (earliest < number) return earliest;
    for (bool closed = false; !closed; open_.pop_back()) {
      numbers_[open_.back()] = kLeadsNowhereBack;
      closed = open_.back() == key.main;
    }
    return kLeadsNowhereBack;
  }

  int defend(Key key, int depth) {
    const Context::Ply ply(c_);
    Board& b = c_.board;
    std::vector<Move> replies;
    each_legal<kDefender>(b, siege<kDefender>(b), [&](Move reply) {
      replies.push_back(reply);
      return false;
    });
    const bool after_check = in_check<kDefender>(b);
    int earliest = kLeadsNowhereBack;
    for (const Move reply : replies) {
      const Key next = b.key_after(key, reply);
      const Played<kDefender> played(b, reply);
      const int back_to = attack(next, depth + 1);
      if (back_to != kLeadsNowhereBack && (after_check || !in_check<kAttacker>(b))) throw Stopped{};
      earliest = std::min(earliest, back_to);
    }
    return earliest;
  }

 private:
  static constexpr int kDeepest = 5000;

  Move move_in(Key key) {
    if (const Move move = mate_in_one(c_.board, kAnyMove)) return move;
    Bounds found = c_.recall(key, kAnyMove);
    if (found.hi == kNever) found = dfpn_.search_for_win(key);
    if (found.hi == kNever || !found.move) throw Stopped{};
    return found.move;
  }

  Context& c_;
  Dfpn& dfpn_;
  const std::size_t most_;
  std::unordered_map<std::uint64_t, int> numbers_;
  std::vector<std::uint64_t> open_;
};

}  // namespace

std::vector<WinningMove> winning_moves(Context& c, Dfpn& dfpn, Side to_move, std::size_t most) {
  Reader reader(c, dfpn, most);
  const Key key = c.board.key(to_move);
  if (to_move == kAttacker)
    reader.attack(key, 0);
  else
    reader.defend(key, 0);
  return std::move(reader.moves);
}

}  // namespace xq

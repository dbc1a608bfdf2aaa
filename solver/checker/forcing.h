// What a side can force by checks and captures, as `solver/rules/chinese/` defines it.
#pragma once

#include <deque>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "verdict.h"
#include "wxf.h"

namespace checker {

inline Moves captures(const Board& board, bool red) {
  Moves moves = legal_moves(board, red);
  const auto is_quiet = [&](Move move) { return board[move.to] == '.'; };
  moves.erase(std::remove_if(moves.begin(), moves.end(), is_quiet), moves.end());
  return moves;
}

inline int value_of(char letter) {
  return is_among(letter, "R") ? 4 : is_among(letter, "NC") ? 2 : is_among(letter, "AB") ? 1 : 0;
}

// A forcing move, and the replies that may meet it. With none, it succeeds.
struct Attack {
  Move move;
  Moves replies;
};

// Every check and every capture. A capture fails only if a greater piece is then lost.
inline std::vector<Attack> attacks(const Board& board, bool red) {
  std::vector<Attack> found;
  for (const Move move : legal_moves(board, red)) {
    const Board moved = after(board, move);
    Moves replies;
    if (can_be_chased(board[move.to], move.to)) {
      if (value_of(board[move.from]) > value_of(board[move.to]))
        for (const Move reply : captures(moved, !red))
          if (reply.to == move.to) replies.push_back(reply);
    } else if (in_check(moved, !red)) {
      replies = legal_moves(moved, !red);
      // Those that are likeliest to end the checks come first.
      const auto order = [&](Move reply) {
        return std::pair(moved[reply.to] == '.', kind_of(moved[reply.from]) != 'K');
      };
      std::stable_sort(replies.begin(), replies.end(),
                       [&](Move one, Move other) { return order(one) < order(other); });
    } else {
      continue;
    }
    found.push_back({move, std::move(replies)});
  }
  // The order is the Python checker's, so that both meet the limit on boards at the same place.
  std::stable_partition(found.begin(), found.end(), [&](const Attack& attack) {
    return can_be_chased(board[attack.move.to], attack.move.to);
  });
  return found;
}

struct BoardHash {
  std::size_t operator()(const Board& board) const {
    return std::hash<std::string_view>()({board.data(), board.size()});
  }
};

// Whether a line of attacks must end in one that succeeds. To go on for ever is to fail. Each
// attack waits on one reply, and turns to the next only once that one is answered.
class ForcingSearch {
 public:
  static constexpr std::size_t kMostBoards = 200'000;

  ForcingSearch(bool red, const Host& host) : red_(red), host_(host) {}

  // Nothing if the search has not ended within its limit.
  std::optional<bool> succeeds(const Board& start) {
    if (won_.size() + failed_.size() > 2 * kMostBoards) won_.clear(), failed_.clear();
    if (failed_.count(start)) return false;
    BoardSet seen = {start};
    std::deque<Board> queue = {start};
    std::unordered_map<Board, std::vector<Open>, BoardHash> waiting;
    while (!queue.empty() && !won_.count(start)) {
      if (seen.size() > kMostBoards) return std::nullopt;
      if (++expanded_ % kNodesBetweenReports == 0) host_.report(0);
      const Board expanded = queue.front();
      queue.pop_front();
      std::vector<Open> open;
      for (Attack& attack : attacks(expanded, red_)) open.push_back({expanded, std::move(attack)});
      while (!open.empty()) {
        Open each = std::move(open.back());
        open.pop_back();
        if (won_.count(each.board)) continue;
        const std::optional<Board> reply = next_unanswered(each);
        if (!reply) {
          won_.insert(each.board);
          for (Open& parent : std::exchange(waiting[each.board], {}))
            open.push_back(std::move(parent));
        } else if (!failed_.count(*reply)) {
          // An attack that has answered one reply is likely to answer the next.
          if (seen.insert(*reply).second)
            queue.insert(each.board == expanded ? queue.end() : queue.begin(), *reply);
          waiting[*reply].push_back(std::move(each));
        }
      }
    }
    if (won_.count(start)) return true;
    for (const Board& board : seen)
      if (!won_.count(board)) failed_.insert(board);
    return false;
  }

 private:
  using BoardSet = std::unordered_set<Board, BoardHash>;
  struct Open {
    Board board;
    Attack attack;
    std::size_t answered = 0;
  };

  std::optional<Board> next_unanswered(Open& open) const {
    for (; open.answered < open.attack.replies.size(); ++open.answered) {
      const Move reply = open.attack.replies[open.answered];
      const Board reached = after(after(open.board, open.attack.move), reply);
      if (!won_.count(reached)) return reached;
    }
    return std::nullopt;
  }

  const bool red_;
  const Host& host_;
  BoardSet won_, failed_;
  std::size_t expanded_ = 0;
};

}  // namespace checker

// What every strategy needs first: a closed graph, in which each node is one position.
#pragma once

#include "boards.h"
#include "certificate.h"

namespace checker {

using Nodes = std::vector<std::uint32_t>;

// Making one throws unless the side has a legal move in each node that can be reached, and its
// replies are exactly the legal ones, each leading to the node of its own position.
class Walk {
 public:
  const Strategy& strategy;
  const bool red;
  Nodes roots, reached;

  Walk(const Strategy& given, bool for_red, const Board& board, bool red_moves,
       const std::optional<Replies>& first, const std::optional<Replies>& keys, const Host& host)
      : strategy(given), red(for_red), boards_(board, 0), is_seen_(given.nodes.size()) {
    require(is_position(board, red_moves), "illegal-position");
    require(first.has_value() == (red_moves != red), first ? "stray-first" : "no-first");
    boards_.resize(given.nodes.size());
    reached.reserve(given.nodes.size());
    const Placement start = boards_.first();
    if (first) {
      follow(0, board, start, {first->data(), first->data() + first->size()});
      for (const Reply& reply : *first) roots.push_back(reply.node);
    } else if (keys) {
      for (const Reply& key : *keys) {
        enter(0, key.node, start);
        const Strategy::Node& node = strategy.nodes[key.node];
        require(!node.is_table && node.move == key.move, "another-key", key.node);
        roots.push_back(key.node);
      }
    } else {
      enter(0, 0, start);
      roots.push_back(0);
    }
    for (std::size_t done = 0; done < reached.size(); host.count(++done)) visit(reached[done]);
  }

  bool has(std::size_t node) const { return node < is_seen_.size() && is_seen_[node]; }
  bool is_table(std::size_t node) const { return strategy.nodes[node].is_table; }
  Board board(std::size_t node) const { return boards_.board(node); }
  Move move(std::size_t node) const { return strategy.nodes[node].move; }
  Strategy::Range replies(std::size_t node) const { return strategy.replies_of(node); }
  bool gives_check(std::size_t node) const { return checker::gives_check(board(node), move(node)); }
  // Whether the replies that lead to this node give check.
  bool is_in_check(std::size_t node) const { return in_check(board(node), red); }

 private:
  void visit(std::uint32_t node) {
    if (is_table(node)) return;
    const Board before = board(node);
    require(is_legal(before, move(node), red), "illegal-move", node);
    const Placement placement = boards_.after(boards_.placement(node), move(node));
    follow(node, after(before, move(node)), placement, replies(node));
  }

  void follow(std::uint32_t node, const Board& board, const Placement& placement,
              Strategy::Range given) {
    list_moves(board, !red, legal_);
    const auto same = [](Move move, const Reply& reply) { return move == reply.move; };
    require(std::equal(legal_.begin(), legal_.end(), given.begin(), given.end(), same),
            "wrong-replies", node);
    for (const Reply& reply : given) enter(node, reply.node, boards_.after(placement, reply.move));
  }

  void enter(std::uint32_t parent, std::uint32_t node, const Placement& placement) {
    require(node < is_seen_.size(), "no-such-node", parent);
    if (!is_seen_[node]) {
      is_seen_[node] = true;
      boards_.set(node, placement);
      reached.push_back(node);
    }
    require(boards_.is(node, placement), "another-position", parent);
  }

  Boards boards_;
  std::vector<bool> is_seen_;
  Moves legal_;
};

}  // namespace checker

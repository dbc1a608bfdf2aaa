#include "cycles/closure.h"

#include <algorithm>
#include <tuple>

namespace xq::cycles {
namespace {

constexpr int kMostObjections = 6;
// A position that costs more than this many times the root has lost material.
constexpr float kSameMaterial = 1.1f;

std::uint64_t set_up(const Packed& board) {
  std::uint64_t key = 0;
  for (Square square = 0; square < kSquares; ++square)
    if (board.at(square) >> 3 == kAttacker) key ^= geo.zobrist[board.at(square)][square].main;
  return key;
}

std::uint64_t set_up_after(const Packed& board, std::uint64_t before, Move move) {
  const Key* mover = geo.zobrist[board.at(origin(move))];
  return before ^ mover[origin(move)].main ^ mover[target(move)].main;
}

void confirm(Node& node) {
  if (node.state == State::kProved) return;
  node.state = State::kProved;
  node.move = node.kept;
}

}  // namespace

void Closure::prove(NodeId root, double nodes, Daring daring) {
  const Cost now = Forces(graph_[root].board.unpacked()).cost(Goal::kHold);
  daring_ = daring;
  dearest_ = daring == Daring::kAnything ? kHopeless : kSameMaterial * now;
  const double last_node = double(graph_.nodes()) + nodes;
  reached_.clear();
  while (graph_[root].state == State::kOpen && !is_lost(graph_[root])) {
    if (double(graph_.nodes()) >= last_node) return;
    const bool is_closed = gather(root, 20 + reached_.size() / 8);
    if (withdraw_refuted() || !is_closed || object_to_forcing_cycles()) continue;
    for (const NodeId id : reached_) confirm(graph_[id]);
  }
}

// Lists what the choices reach, and makes up to `most_new` new ones. True if nothing was left out.
bool Closure::gather(NodeId root, std::size_t most_new) {
  const std::uint32_t stamp = graph_.new_stamp();
  const auto reach = [&](NodeId id) {
    Node& node = graph_[id];
    if (node.seen != stamp && node.state != State::kProved) reached_.push_back(id);
    node.seen = stamp;
  };
  reached_.clear();
  reach(root);
  bool is_closed = true;
  std::size_t made = 0;
  for (std::size_t next = 0; next < reached_.size(); ++next) {
    Node& node = graph_[reached_[next]];
    graph_.charge(1);
    if (!node.attacker_moves) {
      if (!admit(node)) continue;
      for (Edge& edge : graph_.edges(node)) reach(graph_.follow(node, edge));
    } else if (!node.in_closure && ++made > most_new) {
      is_closed = false;
    } else if (const Edge* edge = choose(node)) {
      reach(edge->child);
    }
  }
  return is_closed;
}

// Passes refutations towards the root, as far as a node that has another move. True if any is met.
bool Closure::withdraw_refuted() {
  bool any = false;
  for (auto id = reached_.rbegin(); id != reached_.rend(); ++id) {
    Node& node = graph_[*id];
    if (node.state == State::kProved) continue;
    any |= is_lost(node);
    if (!any || is_lost(node)) continue;
    if (!node.attacker_moves) {
      for (const Edge& edge : graph_.edges(node))
        if (is_refuted(edge)) avoid(node);
    } else if (node.in_closure) {
      choose(node);
    }
  }
  return any;
}

// The least fixed point: the nodes from which every line comes to a calm move. If that is all of
// them, every cycle has one. Otherwise the rest are to choose again, and the answer is true.
bool Closure::object_to_forcing_cycles() {
  const std::uint32_t pending = graph_.new_stamp();
  std::vector<NodeId> rest(reached_.rbegin(), reached_.rend());
  for (const NodeId id : rest) graph_[id].seen = pending;
  const auto is_pending = [&](const Edge& edge) { return graph_[edge.child].seen == pending; };
  const auto release = [&](NodeId id) {
    Node& node = graph_[id];
    if (node.state == State::kOpen && node.attacker_moves) {
      Edge& edge = *graph_.edge_of(node, node.kept);
      if (is_pending(edge) && !graph_.is_calm(node, edge)) return false;
    } else if (node.state == State::kOpen) {
      const Edges replies = graph_.edges(node);
      if (std::any_of(replies.begin(), replies.end(), is_pending)) return false;
    }
    node.seen = 0;
    return true;
  };
  for (std::size_t before = 0; before != rest.size();) {
    before = rest.size();
    rest.erase(std::remove_if(rest.begin(), rest.end(), release), rest.end());
  }
  for (const NodeId id : rest) {
    Node& node = graph_[id];
    if (!node.attacker_moves) continue;
    ++graph_.edge_of(node, node.kept)->objections;
    node.kept = kNoMove;
  }
  return !rest.empty();
}

bool Closure::is_lost(const Node& node) const {
  return node.state == State::kFailed || (node.state == State::kOpen && node.avoided >= daring_);
}

bool Closure::is_refuted(const Edge& edge) {
  return edge.objections > kMostObjections || (edge.child && is_lost(graph_[edge.child]));
}

// The attacker's move, or null if the node is settled or to be avoided.
Edge* Closure::choose(Node& node) {
  graph_.expand(node);
  if (node.state != State::kOpen || is_lost(node)) return nullptr;
  Edge* edge = graph_.edge_of(node, node.kept);
  if (edge && edge->child && !is_refuted(*edge)) return edge;
  node.in_closure = true;
  node.kept = kNoMove;
  graph_.link(node);
  do {
    edge = favourite(node);
    if (!edge) {
      avoid(node);
      return nullptr;
    }
  } while (!admit(graph_[graph_.follow(node, *edge)]));
  node.kept = edge->move;
  if (graph_[edge->child].state == State::kProved) confirm(node);
  ++set_ups_[set_up(graph_[edge->child].board)];
  return edge;
}

// The move that promises to add least to the closure.
Edge* Closure::favourite(Node& node) {
  const std::uint64_t now = set_up(node.board);
  Edge* best = nullptr;
  std::tuple<bool, int, bool, bool, int> best_merit;
  for (Edge& edge : graph_.edges(node)) {
    if (is_refuted(edge)) continue;
    const Node& child = graph_[edge.child];
    const bool takes_attacker = kind_of(node.board.at(target(edge.move))) >= kHorse;
    const auto used = set_ups_.find(set_up_after(node.board, now, edge.move));
    const std::tuple merit(child.state == State::kProved, -int(edge.objections), child.in_closure,
                           takes_attacker, used == set_ups_.end() ? 0 : used->second);
    if (!best || merit > best_merit) {
      best = &edge;
      best_merit = merit;
    }
  }
  graph_.charge(node.edge_count / 4);
  return best;
}

// Whether the attacker may enter a position with the defender to move.
bool Closure::admit(Node& node) {
  graph_.expand(node);
  if (node.state == State::kOpen && !node.in_closure) {
    graph_.link(node);
    for (const Edge& edge : graph_.edges(node)) {
      const bool is_proved = graph_[edge.child].state == State::kProved;
      if (is_refuted(edge) || (edge.estimate > dearest_ && !is_proved)) avoid(node);
    }
    node.in_closure = !is_lost(node);
  }
  return !is_lost(node);
}

}  // namespace xq::cycles

// The vertices of a fortress search, and their edges. It goes over them many times, so it keeps
// them.
#include "graph/fortress.h"

namespace xq::graph {
namespace {

constexpr std::size_t kEdgesPerVertex = 14, kMinVertices = 4096;

}  // namespace

FortressSearch::FortressSearch(GraphContext& context, Evaluator& evaluator, std::size_t bytes)
    : g_(context), evaluator_(evaluator), ids_(2 * context.graph.capacity()) {
  // Reserved at once, so that references stay valid. What is not used is never touched.
  const std::size_t each = sizeof(Vertex) + sizeof(Id*) + kEdgesPerVertex * sizeof(Edge);
  vertices_.reserve(std::clamp(bytes / each, kMinVertices, UINT32_MAX / kEdgesPerVertex));
  edges_.reserve(vertices_.capacity() * kEdgesPerVertex);
}

void FortressSearch::clear() {
  for (Id* id : used_ids_) *id = 0;
  used_ids_.clear();
  vertices_.clear();
  vertices_.push_back({{}, {}, PackedBoard(Board())});
  edges_.clear();
  placement_uses_.clear();
  generation_ = g_.graph.generation();
}

FortressSearch::Id& FortressSearch::id_of(Entry entry) const {
  return ids_[2 * g_.graph.number_of(entry.node()) + std::size_t(entry.to_move())];
}

FortressSearch::Id FortressSearch::vertex_for(const Keys& keys, const PackedBoard& board,
                                              Side to_move) {
  const Entry entry = g_.find_or_add(keys, to_move);
  Id& id = id_of(entry);
  if (id) return id;
  if (vertices_.size() == vertices_.capacity()) throw NoRoom{};
  id = Id(vertices_.size());
  used_ids_.push_back(&id);
  vertices_.push_back({keys, entry, board});
  return id;
}

// The edge's child, which is made if need be.
FortressSearch::Id FortressSearch::follow(const Vertex& parent, Edge& edge) {
  if (!edge.child)
    edge.child = vertex_for(parent.keys.after(parent.board, edge.move),
                            parent.board.after(edge.move), other(parent.entry.to_move()));
  return edge.child;
}

// Sets the child of each edge whose position is in the fortress, or settled, by now.
void FortressSearch::link(const Vertex& vertex) {
  const Side next = other(vertex.entry.to_move());
  for (Edge& edge : edges(vertex)) {
    if (edge.child) continue;
    const Entry entry = g_.find(vertex.keys.after(vertex.board, edge.move), next);
    if (entry && (id_of(entry) || entry.status() != Status::kOpen)) follow(vertex, edge);
  }
}

// Settles an open vertex if that is easy, and else lists its moves.
void FortressSearch::expand(Vertex& vertex) {
  if (vertex.is_expanded || vertex.entry.status() != Status::kOpen) return;
  Board b = vertex.board.unpacked();
  if (g_.settle(b, vertex.entry) != Status::kOpen) return;
  if (edges_.size() + kMaxMoves > edges_.capacity()) throw NoRoom{};
  vertex.first_edge = std::uint32_t(edges_.size());
  if (vertex.attacker_moves())
    list_attacks(vertex, b);
  else
    list_replies(vertex, b);
  vertex.edge_count = std::uint16_t(edges_.size() - vertex.first_edge);
  vertex.is_expanded = true;
  g_.c.meter.count(6 + vertex.edge_count / 3);
}

void FortressSearch::list_attacks(const Vertex& vertex, Board& b) {
  const Policy& policy = evaluator_.policy_for<kAttacker>(b, vertex.keys.attacker, Goal::kHold);
  MoveList attacks(g_.c.moves);
  each_legal<kAttacker>(b, check_info<kAttacker>(b), [&](Move move) {
    attacks.push({move, -policy.gap(attacks.size())});
    return false;
  });
  for (int i = 0; i < attacks.size(); ++i)
    edges_.push_back({attacks.pick(i).move, Edge::NonForcing::kNotAsked, 0, false, 0});
}

// A capture wins material unless the attacker can take back, or finish the proof.
void FortressSearch::list_replies(const Vertex& vertex, Board& b) {
  each_legal<kDefender>(b, check_info<kDefender>(b), [&](Move reply) {
    bool wins_material = false;
    if (b.at(target(reply))) {
      const ScopedMove<kDefender> played(b, reply);
      const Status status = g_.leaves.status(b, kAttacker);
      if (status == Status::kFailed) vertex.entry.fail();
      const auto takes_back = [&](Move capture) { return target(capture) == target(reply); };
      wins_material = status == Status::kOpen && !each_capture<kAttacker>(b, takes_back) &&
                      !g_.leaves.finishing_move(b);
    }
    edges_.push_back({reply, Edge::NonForcing::kNotAsked, 0, wins_material, 0});
    return false;
  });
}

Span<FortressSearch::Edge> FortressSearch::edges(const Vertex& vertex) {
  Edge* const first = edges_.data() + vertex.first_edge;
  return {first, first + vertex.edge_count};
}

FortressSearch::Edge* FortressSearch::chosen_edge(const Vertex& vertex) {
  for (Edge& edge : edges(vertex))
    if (edge.move == vertex.move) return &edge;
  return nullptr;
}

bool FortressSearch::is_non_forcing(const Vertex& vertex, Edge& edge) {
  if (edge.non_forcing == Edge::NonForcing::kNotAsked) {
    Board b = vertex.board.unpacked();
    const bool is_idle = g_.is_non_forcing(b, edge.move, Offences::kAll);
    edge.non_forcing = is_idle ? Edge::NonForcing::kYes : Edge::NonForcing::kNo;
  }
  return edge.non_forcing == Edge::NonForcing::kYes;
}

}  // namespace xq::graph

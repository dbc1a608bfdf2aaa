// Proving a fortress: where the defender's pieces can stand in few ways, visit them all.
//
// Proof numbers do not help there, since every move leads to as many positions as every other. So
// the attacker keeps to one move until it is refuted, and prefers placements of its pieces that it
// has used before. The result is a greatest fixed point: what is left when nothing more is refuted.
#pragma once

#include <unordered_map>

#include "board/packed_board.h"
#include "graph/context.h"

namespace xq::graph {

class FortressSearch {
 public:
  // Whether it may give up material. It first tries not to, since that multiplies its size.
  enum class Mode : std::uint8_t { kNone, kKeepMaterial, kAllowSacrifice };
  enum class Result { kProvedOrOpen, kRefuted, kTooLarge };

  // It keeps up to `bytes` of moves and boards between its calls.
  FortressSearch(GraphContext& context, Evaluator& evaluator, std::size_t bytes);

  // Tries to prove that the attacker, which is to move on the board, holds. Called again, it
  // carries on.
  Result prove(const Keys& keys, std::uint64_t nodes, Mode narrowest = Mode::kKeepMaterial);

 private:
  using Id = std::uint32_t;  // in `vertices_`; 0 is none

  struct Edge {
    enum class NonForcing : std::uint8_t { kNotAsked, kYes, kNo };

    Move move;
    NonForcing non_forcing;
    std::uint8_t bad_cycles : 7;     // how often it was found on a forbidden cycle
    std::uint8_t wins_material : 1;  // for the defender
    Id child;                        // 0 until `link` or `follow` has set it
  };
  // A node of the graph, with what this search needs of it.
  struct Vertex {
    Keys keys;
    Entry entry;
    PackedBoard board;
    bool is_expanded = false, is_in_fortress = false;
    Mode refuted_in = Mode::kNone;  // the widest mode that has refuted it
    Move move = kNoMove;            // the attacker's choice
    std::uint16_t edge_count = 0;
    std::uint32_t first_edge = 0;
    std::uint32_t seen = 0;  // the stamp of the last traversal that visited it

    bool attacker_moves() const { return entry.to_move() == kAttacker; }
  };
  struct NoRoom {};

  // The strategy, in `fortress.cpp`.
  bool prove_in_mode(Id root, std::uint64_t last_node);
  bool gather(Id root, std::size_t most_new);
  bool propagate_refutations();
  bool reject_forcing_cycles();
  bool is_lost(const Vertex& vertex) const;
  void mark_refuted(Vertex& vertex) const {
    vertex.refuted_in = std::max(vertex.refuted_in, mode_);
  }
  bool is_refuted(const Edge& edge) const;
  Edge* choose(Vertex& vertex);
  Edge* best_edge(Vertex& vertex);
  bool may_enter(Vertex& vertex);

  // The vertices and their edges, in `fortress_moves.cpp`.
  void clear();
  Id& id_of(Entry entry) const;
  Id vertex_for(const Keys& keys, const PackedBoard& board, Side to_move);
  Id follow(const Vertex& parent, Edge& edge);
  void link(const Vertex& vertex);
  void expand(Vertex& vertex);
  void list_attacks(const Vertex& vertex, Board& b);
  void list_replies(const Vertex& vertex, Board& b);
  Span<Edge> edges(const Vertex& vertex);
  Edge* chosen_edge(const Vertex& vertex);
  bool is_non_forcing(const Vertex& vertex, Edge& edge);

  GraphContext& g_;
  Evaluator& evaluator_;
  std::vector<Vertex> vertices_;
  std::vector<Edge> edges_;
  ZeroedArray<Id> ids_;  // by node of the graph, and side to move
  std::vector<Id*> used_ids_;
  int generation_ = -1;  // of the graph, to which `ids_` belongs
  Mode mode_ = Mode::kNone;
  std::uint32_t stamp_ = 0;
  // The open vertices that the present choices reach, nearest first.
  std::vector<Id> reached_;
  // How often the attacker has chosen each way for its own pieces to stand.
  std::unordered_map<std::uint64_t, int> placement_uses_;
};

}  // namespace xq::graph

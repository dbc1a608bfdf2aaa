// The positions that have been looked at for one goal, and the moves between them.
//
// Only `State::kProved` is a fact that anything is reported from. The proved nodes are closed:
// the attacker's `move`, and every reply, lead to a proved node or to a leaf. A proved node never
// changes its move, so no cycle runs through nodes that were proved at different times.
#pragma once

#include <vector>

#include "cycles/estimates.h"
#include "cycles/packed.h"
#include "mate/meter.h"

namespace xq::cycles {

using NodeId = std::uint32_t;
constexpr NodeId kNoNode = 0;

enum class State : std::uint8_t { kOpen, kProved, kFailed };

// Whether a closure may give up material. It first tries not to, since that multiplies its size.
enum class Daring : std::uint8_t { kNone, kKeepMaterial, kAnything };

struct Edge {
  enum class Calm : std::uint8_t { kNotAsked, kYes, kNo };

  Move move;
  Calm calm;
  std::uint8_t objections;  // how often a closure found it on a forbidden cycle
  Cost estimate;            // of the position after it, before that was expanded
  NodeId child;             // kNoNode until `Graph::link` or `Graph::follow` has set it
};

struct Node {
  Node(Key k, const Packed& b, Side side) : key(k), board(b), attacker_moves(side == kAttacker) {}

  Key key;
  Packed board;
  bool attacker_moves;
  State state = State::kOpen;
  bool expanded = false;
  bool in_check = false;
  std::uint8_t mate = 0;          // proved by a short mate of this length
  std::uint8_t tables_asked = 0;  // `Graph::tables_edition_` when they last were
  std::uint8_t mate_looks = 0;    // how often a short mate was sought
  Move move = kNoMove;            // the attacker's choice; final once proved
  Move hint = kNoMove;
  std::uint16_t edge_count = 0;
  std::uint32_t first_edge = 0;
  Cost cost = 0;  // 0 until it is first set
  float work = 0;
  std::uint32_t seen = 0;  // the last `Graph::new_stamp` of a walk that came by

  // For `Path`.
  std::uint32_t order = 0;  // its place among the assumed nodes, from 1; else 0
  bool on_path = false;
  // For `Closure`.
  std::uint8_t closures_tried = 0;
  Move kept = kNoMove;  // its choice, apart from `move` because `Path` may be leaning on that
  Daring avoided = Daring::kNone;  // the most daring closure that it was of no use to
  bool in_closure = false;
};

struct Edges {
  Edge *first, *last;
  Edge* begin() const { return first; }
  Edge* end() const { return last; }
};

// Thrown when there is no room for another node.
struct Full {};

class Graph {
 public:
  static constexpr std::size_t kEdgesPerNode = 14;
  static constexpr std::size_t kBytesPerNode =
      sizeof(Node) + kEdgesPerNode * sizeof(Edge) + 4 * sizeof(NodeId);

  Graph(Leaves leaves, std::size_t bytes, Meter& meter);

  const Leaves& leaves() const { return leaves_; }
  Goal goal() const { return leaves_.goal; }
  void use_tables(const endgame::Tables* tables);

  // References to nodes and edges stay valid until `make_room`.
  Node& operator[](NodeId id) { return nodes_[id]; }
  Edges edges(const Node& node) {
    Edge* const first = edges_.data() + node.first_edge;
    return {first, first + node.edge_count};
  }
  Edge* edge_of(const Node& node, Move move);

  NodeId find(Key key) const;
  NodeId node_for(const Board& b, Side to_move);
  // The edge's child, which is made if need be.
  NodeId follow(const Node& parent, Edge& edge);
  // Sets the child of each edge whose position has a node by now.
  void link(const Node& node);

  // Settles an open node if that is easy, and else lists the moves whose result is open.
  void expand(Node& node);
  // Looks further for a short mate, once the work below a node has made that worth it.
  void look_for_mate(Node& node);
  // Whether an attacker's move makes every cycle through it harmless to the goal: an idle move for
  // holding, and a move without check for winning.
  bool is_calm(const Node& node, Edge& edge);

  std::uint32_t new_stamp() { return ++stamp_; }
  void charge(long nodes);
  std::uint64_t nodes() const { return meter_.nodes(); }
  // Forgets all edges, and the open nodes that cost least work. False if that frees too little.
  bool make_room();

 private:
  NodeId add(const Node& node);
  void index(NodeId id);
  void reindex(std::size_t slots);
  void list_choices(Node& node, Board& b);
  void list_replies(Node& node, Board& b);

  Leaves leaves_;
  Meter& meter_;
  std::vector<Node> nodes_;
  std::vector<Edge> edges_;
  std::vector<NodeId> slots_;
  std::uint8_t tables_edition_ = 1;
  std::uint32_t stamp_ = 0;
};

}  // namespace xq::cycles

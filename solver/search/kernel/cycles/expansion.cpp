// What `Graph` does to one node: settle it by a leaf or a short mate, or list its open moves.
#include <algorithm>
#include <cmath>

#include "cycles/graph.h"
#include "cycles/idle.h"
#include "cycles/short_mates.h"

namespace xq::cycles {
namespace {

constexpr int kLongestShortMate = 12, kMostMateLooks = 6;
// The nodes of the first look for a short mate. Each further look has eight times as many, and
// waits until the search below the node has spent so many times that.
constexpr float kFirstMateLook = 30;
constexpr float kWorkPerMateNode = 30;
// What each place in the order of moves adds to an estimate.
constexpr float kPerRank = 0.1f;

Edge open_edge(Move move, Cost estimate) {
  return {move, Edge::Calm::kNotAsked, 0, estimate, kNoNode};
}

}  // namespace

void Graph::expand(Node& node) {
  if (node.state != State::kOpen) return;
  if (node.expanded && node.tables_asked == tables_edition_) return;
  Board b = node.board.unpacked();
  node.tables_asked = tables_edition_;
  const Verdict verdict = leaves_.verdict(b, node.attacker_moves ? kAttacker : kDefender);
  if (verdict != Verdict::kOpen) {
    node.state = verdict == Verdict::kProved ? State::kProved : State::kFailed;
    return;
  }
  if (node.expanded) return;
  look_for_mate(node);
  if (node.state != State::kOpen) return;
  if (edges_.size() + kMaxMoves > edges_.capacity()) throw Full{};
  node.first_edge = std::uint32_t(edges_.size());
  if (node.attacker_moves)
    list_choices(node, b);
  else
    list_replies(node, b);
  const auto moves_tried = long(edges_.size() - node.first_edge);
  if (node.state != State::kOpen) edges_.resize(node.first_edge);
  node.edge_count = std::uint16_t(edges_.size() - node.first_edge);
  node.expanded = true;
  charge(3 * moves_tried + 10);
}

void Graph::look_for_mate(Node& node) {
  const long allowed = long(kFirstMateLook) << 3 * node.mate_looks;
  if (node.state != State::kOpen || node.mate_looks == kMostMateLooks) return;
  if (node.mate_looks && node.work < kWorkPerMateNode * float(allowed)) return;
  ++node.mate_looks;
  Board b = node.board.unpacked();
  if (node.attacker_moves) {
    ShortMates<kAttacker> search(b, allowed);
    if (const ShortMate found = search.find(kLongestShortMate); found.move) {
      node.state = State::kProved;
      node.move = found.move;
      node.mate = std::uint8_t(found.length);
    }
    charge(search.nodes() / 2);
  } else {
    ShortMates<kDefender> search(b, allowed);
    if (search.find(kLongestShortMate).move) node.state = State::kFailed;
    charge(search.nodes() / 2);
  }
}

void Graph::list_choices(Node& node, Board& b) {
  const Forces forces(b);
  const Siege own = siege<kAttacker>(b);
  node.in_check = any(own.checkers);
  const bool finished = each_legal<kAttacker>(b, own, [&](Move move) {
    const Forces then = forces.after(b, move);
    const bool captures = b.at(target(move)) != 0;
    const Played<kAttacker> played(b, move);
    const int replies = count_legal<kDefender>(b);
    const Verdict verdict = captures ? leaves_.verdict(b, kDefender) : Verdict::kOpen;
    if (replies == 0 || verdict == Verdict::kProved) {
      node.move = move;
      return true;
    }
    if (verdict == Verdict::kOpen && !checkmate_in_one<kDefender>(b))
      edges_.push_back(open_edge(move, cost_of_answering(b, then, leaves_, replies)));
    return false;
  });
  const auto first = edges_.begin() + node.first_edge;
  if (finished) node.state = State::kProved;
  if (!finished && first == edges_.end()) node.state = State::kFailed;
  // One good move is enough, so the search should go deep with a few before it tries them all.
  const auto cheaper = [](const Edge& x, const Edge& y) { return x.estimate < y.estimate; };
  std::stable_sort(first, edges_.end(), cheaper);
  for (auto edge = first; edge != edges_.end(); ++edge)
    edge->estimate *= 1 + kPerRank * float(edge - first);
}

// A reply is left out if it leads to a leaf, or to a position with a finishing move.
void Graph::list_replies(Node& node, Board& b) {
  const Forces forces(b);
  const Siege own = siege<kDefender>(b);
  node.in_check = any(own.checkers);
  const bool refuted = each_legal<kDefender>(b, own, [&](Move move) {
    const Forces then = forces.after(b, move);
    const bool changes_material = b.at(target(move)) || kind_of(b.at(origin(move))) == kSoldier;
    const Played<kDefender> played(b, move);
    const Verdict verdict = changes_material ? leaves_.verdict(b, kAttacker) : Verdict::kOpen;
    if (verdict == Verdict::kOpen && !leaves_.finishing_move(b))
      edges_.push_back(open_edge(move, cost_of_choosing(b, then, goal())));
    return verdict == Verdict::kFailed;
  });
  if (refuted)
    node.state = State::kFailed;
  else if (edges_.size() == node.first_edge)
    node.state = State::kProved;
}

bool Graph::is_calm(const Node& node, Edge& edge) {
  if (edge.calm == Edge::Calm::kNotAsked) {
    Board b = node.board.unpacked();
    const bool calm = goal() == Goal::kHold ? is_idle(b, edge.move)
                                            : !gives_check(b, siege<kDefender>(b),
                                                           origin(edge.move), target(edge.move));
    edge.calm = calm ? Edge::Calm::kYes : Edge::Calm::kNo;
  }
  return edge.calm == Edge::Calm::kYes;
}

}  // namespace xq::cycles

#include "cycles/claim_search.h"

#include <memory>

namespace xq::cycles {
namespace {

template <Side Us>
bool play_if_legal(Board& b, Move move) {
  if (origin(move) >= kSquares || target(move) >= kSquares) return false;
  if (!is_legal<Us>(b, siege<Us>(b), move)) return false;
  b.make<Us>(move);
  return true;
}

}  // namespace

void ClaimSearch::hint(Board board, Side to_move, const std::vector<Move>& line) {
  try {
    for (const Move move : line) {
      if (to_move == kAttacker) {
        Node& node = graph_[graph_.node_for(board, kAttacker)];
        if (!play_if_legal<kAttacker>(board, move)) return;
        node.hint = move;
      } else if (!play_if_legal<kDefender>(board, move)) {
        return;
      }
      to_move = other(to_move);
    }
  } catch (const Full&) {
    // The rest of the hint is lost, and nothing else.
  }
}

Verdict ClaimSearch::prove(const Query& q) {
  meter_.allow(q.nodes, q.must_stop);
  for (;;) {
    try {
      const NodeId root = graph_.node_for(q.board, q.to_move);
      growth_.prove(root);
      return graph_[root].state == State::kProved ? Verdict::kProved : Verdict::kFailed;
    } catch (const Stopped&) {
      return Verdict::kOpen;
    } catch (const Full&) {
      if (!graph_.make_room()) return Verdict::kFailed;
    }
  }
}

std::optional<std::vector<std::uint32_t>> ClaimSearch::certificate(const Query& q,
                                                                   const Form& form) {
  meter_.allow(q.nodes, q.must_stop);
  std::unique_ptr<Unfolding> unfolding;
  // Three nodes of the graph for each of the certificate: its own, the defender's, and a mistake.
  const std::size_t needed = 3 * form.most_nodes * Graph::kBytesPerNode;
  if (form.detail == Detail::kWhole)
    unfolding = std::make_unique<Unfolding>(graph_.leaves(), needed, meter_);
  return write_certificate(graph_, unfolding.get(), q.board, q.to_move, form);
}

}  // namespace xq::cycles

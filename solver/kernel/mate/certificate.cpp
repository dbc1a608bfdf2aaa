#include "mate/certificate.h"

#include <stdexcept>
#include <unordered_map>
#include <utility>

#include "mate/exhaustive.h"
#include "mate/mate_in_one.h"

namespace xq {
namespace {

// Past this, table nodes serve better.
constexpr std::size_t kMaxWrittenFromTables = 100'000;

// The proof lives in a store of its own, where nothing is evicted.
class ProofExtractor {
 public:
  ProofExtractor(Context& c, Dfpn& dfpn, CertificateLimits limits)
      : c_(c), dfpn_(dfpn), mode_(c.puzzle_mode()), limits_(limits) {}

  // Returns the node of a proof within `left`. A position whose proof is too long is proved again.
  // Heights only fall, so a node stays higher than its children and no cycle can form.
  int prove(Key key, int left) {
    const auto known = index_.find(key);
    if (known != index_.end() && nodes_[known->second].height <= left) return known->second;
    c_.meter.count();
    if (const auto exact = c_.probe_tables(kAttacker); exact && exact->hi <= left) {
      if (limits_.table_nodes) {
        all_checks_ = false;
        return store(key, {kNoMove, exact->hi, 0, 0}, MoveList(c_.moves));
      }
      uses_tables_ = true;
    }
    return prove_by(key, find_mate(key, left), key);
  }

  // The same with the first move limited. A line may come back to the start and play another move
  // there, so this node is kept under a key that no position with the attacker to move has.
  int prove_among(Key key, int left, const std::vector<Move>& among) {
    Bounds mate = dfpn_.search(key, left, mode_, among);
    if (mate.hi > left) mate = attack_among(c_, key, left, mode_, among);
    if (mate.hi > left) throw std::logic_error("a proved mate could not be found again");
    return prove_by(key, mate, key ^ geo.turn);
  }

  int prove_by(Key key, Bounds mate, Key name) {
    const Context::Ply ply(c_);
    Board& b = c_.board;
    const Key after = b.key_after(key, mate.move);
    const ScopedMove<kAttacker> played(b, mate.move);
    all_checks_ &= in_check<kDefender>(b);

    // Each reply's score is its node.
    MoveList replies(c_.moves);
    each_legal<kDefender>(b, check_info<kDefender>(b), [&](Move m) {
      replies.push({m, 0});
      return false;
    });
    for (ScoredMove& reply : replies) {
      const Key next = b.key_after(after, reply.move);
      const ScopedMove<kDefender> answered(b, reply.move);
      reply.score = prove(next, mate.hi - 1);
    }

    int height = 1;
    for (const ScoredMove& reply : replies)
      height = std::max(height, nodes_[reply.score].height + 1);
    // The height is often below the bound that was known, and a later search may start from it.
    if (height < mate.hi)
      c_.store(key, mode_, Bounds::mate(height, mate.move), c_.meter.nodes() - 1);
    return store(name, {mate.move, height, int(edges_.size()), replies.size()}, replies);
  }

  Certificate write(int root) {
    arrange(root);
    number(root);
    Certificate out{nodes_[root].height, all_checks_, {}};
    for (const int id : order_) {
      const Node& node = nodes_[id];
      out.words.insert(out.words.end(), {node.move, std::uint32_t(node.replies)});
      for (int i = node.first_edge; i < node.first_edge + node.replies; ++i)
        out.words.insert(out.words.end(),
                         {edges_[i].move, std::uint32_t(nodes_[edges_[i].score].number)});
    }
    return out;
  }

 private:
  struct Node {
    Move move;
    int height, first_edge, replies;
    int number = -1;
    bool arranged = false;
  };

  Bounds find_mate(Key key, int left) {
    if (left < 1) throw std::logic_error("a proved mate has a defence");
    if (const Move move = mate_in_one(c_.board, mode_)) return Bounds::mate(1, move);
    Bounds found = with_move(c_, c_.probe_with_tables(key, mode_));
    // What the table has lost is searched for again. Only the last of these cannot miss it.
    constexpr int kQuickMoves = 3;
    if (found.hi > left && left > kQuickMoves)
      found = with_move(c_, dfpn_.search(key, left, mode_));
    if (found.hi > left) found = with_move(c_, attack_in(c_, key, left, mode_));
    if (found.hi > left && c_.tablebase) throw Stopped{};  // a table was removed meanwhile
    if (found.hi > left) throw std::logic_error("a proved mate could not be found again");
    return found;
  }

  int store(Key key, const Node& node, const MoveList& replies) {
    if (nodes_.size() >= limits_.most_nodes ||
        (uses_tables_ && nodes_.size() >= kMaxWrittenFromTables))
      throw Stopped{};
    const auto [place, is_new] = index_.try_emplace(key, int(nodes_.size()));
    if (is_new) nodes_.push_back(node);
    // A line may have come back to this position, and proved it in fewer moves.
    if (is_new || node.height < nodes_[place->second].height) {
      nodes_[place->second] = node;
      edges_.insert(edges_.end(), replies.begin(), replies.end());
    }
    return place->second;
  }

  // Puts the longest defences first, and brings the heights down to what they have become.
  void arrange(int id) {
    Node& node = nodes_[id];
    if (std::exchange(node.arranged, true) || !node.replies) return;
    const auto begin = edges_.begin() + node.first_edge, end = begin + node.replies;
    for (auto edge = begin; edge != end; ++edge) arrange(edge->score);
    std::stable_sort(begin, end, [&](ScoredMove x, ScoredMove y) {
      return nodes_[x.score].height > nodes_[y.score].height;
    });
    node.height = nodes_[begin->score].height + 1;
  }

  void number(int id) {
    Node& node = nodes_[id];
    if (node.number >= 0) return;
    node.number = int(order_.size());
    order_.push_back(id);
    for (int i = 0; i < node.replies; ++i) number(edges_[node.first_edge + i].score);
  }

  Context& c_;
  Dfpn& dfpn_;
  const Mode mode_;
  const CertificateLimits limits_;
  bool all_checks_ = true;
  bool uses_tables_ = false;  // it writes out what a table node could stand for
  std::unordered_map<Key, int, Key::Hash> index_;
  std::vector<Node> nodes_;
  std::vector<ScoredMove> edges_;
  std::vector<int> order_;
};

}  // namespace

Certificate extract_certificate(Context& c, Dfpn& dfpn, int moves_left,
                                const std::vector<Move>& among, CertificateLimits limits) {
  ProofExtractor extractor(c, dfpn, limits);
  const Key key = c.board.key(kAttacker);
  if (among.empty()) return extractor.write(extractor.prove(key, moves_left));
  return extractor.write(extractor.prove_among(key, moves_left, among));
}

}  // namespace xq

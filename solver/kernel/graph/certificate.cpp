#include "graph/certificate.h"

#include <climits>
#include <deque>
#include <unordered_map>

#include "graph/harmless.h"
#include "mate/short_mates.h"

namespace xq::graph {
namespace {

// The strategy that a node follows. Each is free of forbidden cycles, but a mixture need not be. So
// a line only ever goes down this list, and one position may have a node for each.
enum class Strategy : std::uint8_t { kGraph, kTableProver, kTableMate, kShuffle, kShortMate };

struct Pending {
  PackedBoard board;
  Strategy strategy;
  int mate_within;  // for kShortMate
};

struct TooLarge {};
struct Broken {};

// No short mate takes a search more nodes to find.
constexpr long kMostForShortMate = 4'000'000;

// A search that proves a table's result again, with moves. A table has distances only for mates, so
// for a draw or a win by rule it cannot say which moves make progress.
struct TableProver {
  // For each node of a certificate: its own, the defender's, and those of moves that fail.
  static constexpr std::size_t kGraphBytes = 8 * Graph::kBytesPerNode, kFortressBytes = 800;

  TableProver(Worker& worker, Leaves leaves, std::size_t nodes)
      : graph(nodes * kGraphBytes), search(graph, worker, nodes * kFortressBytes) {
    leaves.tables_only_prune = true;
    search.context.leaves = leaves;
  }

  void prove(const Board& b) {
    GraphContext& g = search.context;
    const Leaves under_both_rules{g.leaves.goal, g.leaves.tables};
    g.leaves.wins_only_by_checks = under_both_rules.status(b, kAttacker) == Status::kProved;
    for (;;) {
      try {
        g.c.board = b;
        if (g.leaves.goal == Goal::kHold && prove_fortress() == FortressSearch::Result::kTooLarge)
          throw TooLarge{};
        return search.prove(kAttacker);
      } catch (const GraphFull&) {
        // Only its index may grow: a search that fills the graph is too large.
        const int generation = graph.generation();
        if (!graph.make_room() || graph.generation() != generation) throw TooLarge{};
      }
    }
  }

  FortressSearch::Result prove_fortress() {
    const Keys keys = Keys::of(search.context.c.board, kAttacker);
    return search.fortress.prove(keys, UINT64_MAX / 2, FortressSearch::Mode::kAllowSacrifice);
  }

  Graph graph;
  ProofNumberSearch search;
};

std::uint32_t material(const Board& b, Side side) {
  std::uint32_t word = 0;
  for (int kind = kGeneral; kind <= kSoldier; ++kind)
    word |= std::uint32_t(std::min(popcount(b.pieces(side, Kind(kind))), 15)) << 4 * kind;
  return word;
}

class Writer {
 public:
  Writer(const Graph& graph, Worker& worker, Leaves leaves, const CertificateOptions& options)
      : graph_(graph),
        worker_(worker),
        leaves_(leaves),
        detail_(options.detail),
        most_nodes_(options.most_nodes) {}

  std::vector<std::uint32_t> write(Board root, Side to_move) {
    const Pending start{PackedBoard(root), Strategy::kGraph, 0};
    if (to_move == kAttacker)
      number(root.key(kAttacker), start);
    else
      write_replies(root, kNoMove, start);
    for (; !queue_.empty(); queue_.pop_front()) write_node(queue_.front());
    return std::move(words_);
  }

 private:
  bool is_leaf(const Board& b, Side to_move) const {
    return leaves_.status(b, to_move) == Status::kProved;
  }

  void write_node(Pending at) {
    worker_.c.meter.count(20);
    Board b = at.board.unpacked();
    const bool may_end = detail_ != Detail::kWhole && at.strategy == Strategy::kGraph;
    if (may_end && is_leaf(b, kAttacker)) {
      // The general's step is named where it may be, so that a result has a move to show.
      const bool names_step = detail_ == Detail::kShortest && leaves_.goal == Goal::kHold;
      const Move step = names_step ? shuffle(b, leaves_.rules) : kNoMove;
      if (step) b.make<kAttacker>(step);
      return write_table_node(b, step);
    }
    const Move move = choose(b, at);
    if (!move) throw Broken{};
    b.make<kAttacker>(move);
    if (may_end && detail_ == Detail::kShortest && is_leaf(b, kDefender) &&
        has_legal_move<kDefender>(b))
      return write_table_node(b, move);
    write_replies(b, move, at);
  }

  void write_table_node(const Board& b, Move move) {
    const Side to_move = move ? kDefender : kAttacker;
    const auto value = leaves_.probe(b, to_move);
    const Leaves under_both_rules{leaves_.goal, leaves_.tables};
    std::uint32_t mate = 0;
    if (leaves_.goal == Goal::kWin && under_both_rules.status(b, to_move) != Status::kProved)
      mate = kWonUnderChineseRules;
    else if (leaves_.goal == Goal::kWin && !value)
      mate = kWonInABitbase;
    if (value && (move ? value->is_mated() : value->mates()))
      mate = std::uint32_t(value->moves + (move != 0));
    words_.insert(words_.end(),
                  {kTable, move, material(b, kAttacker), material(b, kDefender), mate});
  }

  void write_replies(const Board& b, Move played, const Pending& at) {
    Move replies[kMaxMoves];
    const int size = legal_moves<kDefender>(b, check_info<kDefender>(b), replies);
    words_.insert(words_.end(), {kPlayed, played, std::uint32_t(size)});
    const PackedBoard packed(b);
    const Key key = b.key(kDefender);
    for (int i = 0; i < size; ++i) {
      const Pending next{packed.after(replies[i]), at.strategy, at.mate_within - 1};
      words_.push_back(replies[i]);
      words_.push_back(number(b.key_after(key, replies[i]), next));
    }
  }

  std::uint32_t number(Key key, const Pending& next) {
    const auto [known, is_new] =
        numbers_.emplace(key.main + std::uint64_t(next.strategy), std::uint32_t(numbers_.size()));
    if (numbers_.size() > most_nodes_) throw TooLarge{};
    if (is_new) queue_.push_back(next);
    return known->second;
  }

  // The attacker's move. `at` is changed to what the nodes after it are to follow.
  Move choose(Board& b, Pending& at) {
    switch (at.strategy) {
      case Strategy::kGraph:
        if (!is_leaf(b, kAttacker)) return from_graph(graph_, leaves_, b, at);
        at.strategy = Strategy::kTableProver;
        [[fallthrough]];
      case Strategy::kTableProver: return prove_table_result(b, at);
      case Strategy::kTableMate: return table_mate(b);
      case Strategy::kShuffle: return shuffle(b, leaves_.rules);
      case Strategy::kShortMate: break;
    }
    return short_mate(b, at);
  }

  // Always the shortest, so that the lengths fall whichever line comes here first.
  static Move short_mate(Board& b, Pending& at) {
    const ShortMate found = ShortMates<kAttacker>(b, kMostForShortMate).find(at.mate_within);
    at.strategy = Strategy::kShortMate;
    at.mate_within = found.length;
    return found.move;
  }

  static Move from_graph(const Graph& graph, const Leaves& leaves, Board& b, Pending& at) {
    if (const Move move = leaves.finishing_move(b)) return move;
    const Claim claim = graph.find(b.key(kAttacker), kAttacker, leaves.goal).get();
    if (claim.status() != Status::kProved) return kNoMove;
    if (claim.move) return is_legal_attack(b, Move(claim.move)) ? Move(claim.move) : kNoMove;
    at.mate_within = kLongestShortMate;
    return short_mate(b, at);
  }

  Move prove_table_result(Board& b, Pending& at) {
    if (!table_prover_)
      table_prover_ = std::make_unique<TableProver>(worker_, leaves_, most_nodes_);
    const Leaves& leaves = table_prover_->search.context.leaves;
    if (leaves.status(b, kAttacker) == Status::kProved) {
      at.strategy = leaves.goal == Goal::kHold ? Strategy::kShuffle : Strategy::kTableMate;
      return choose(b, at);
    }
    if (const Move move = from_graph(table_prover_->graph, leaves, b, at)) return move;
    table_prover_->prove(b);
    if (const Move move = from_graph(table_prover_->graph, leaves, b, at)) return move;
    throw TooLarge{};
  }

  // Of the moves that mate soonest, the one that adds the fewest nodes.
  Move table_mate(Board& b) {
    const auto now = leaves_.probe(b, kAttacker);
    if (!now) return kNoMove;
    const Key key = b.key(kAttacker);
    Move best = kNoMove;
    int fewest = INT_MAX;
    each_legal<kAttacker>(b, check_info<kAttacker>(b), [&](Move move) {
      const Key then = b.key_after(key, move);
      const ScopedMove<kAttacker> played(b, move);
      const auto value = leaves_.probe(b, kDefender);
      if (!value || !value->is_mated() || value->moves >= now->moves) return false;
      int added = 0;
      each_legal<kDefender>(b, check_info<kDefender>(b), [&](Move reply) {
        added +=
            !numbers_.count(b.key_after(then, reply).main + std::uint64_t(Strategy::kTableMate));
        return false;
      });
      if (added < fewest) {
        fewest = added;
        best = move;
      }
      return false;
    });
    return best;
  }

  const Graph& graph_;
  Worker& worker_;
  const Leaves leaves_;
  std::unique_ptr<TableProver> table_prover_;
  const Detail detail_;
  const std::size_t most_nodes_;
  std::unordered_map<std::uint64_t, std::uint32_t> numbers_;
  std::deque<Pending> queue_;
  std::vector<std::uint32_t> words_;
};

}  // namespace

Written write_certificate(const Graph& graph, Worker& worker, Leaves leaves, Side to_move,
                          const CertificateOptions& options) {
  try {
    return {Written::kDone, Writer(graph, worker, leaves, options).write(worker.c.board, to_move)};
  } catch (const TooLarge&) {
    return {Written::kTooLarge, {}};
  } catch (const Broken&) {
    return {Written::kBroken, {}};
  }
}

}  // namespace xq::graph

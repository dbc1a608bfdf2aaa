// Plays out attacks with one of the searches, and writes samples of the positions on the way.
//
// It is a library for `ctypes`, since the endgame tables are read through Python.
#include "labeller.h"
#include "loading.h"

namespace {

using namespace xq;
using namespace xq::training;

constexpr std::uint64_t kMinNodesPerMove = 8000, kNodesPerExploration = 1000;
// Some boards get three times the nodes, and so on: long searches meet other errors than short
// ones.
constexpr float kChanceOfMoreNodes = 0.3f;
constexpr std::uint64_t kMaxNodesPerMove = 9 * kMinNodesPerMove;
constexpr int kMaxLineLength = 8;
// A game is given up where the estimate passes this.
constexpr float kResignSize = 34;
// Most boards that seem harder than this have pieces of the defender removed until they do not.
constexpr float kHardSize = 29, kChanceToEase = 0.7f;
constexpr float kEasySize = 8, kChanceToSkipEasy = 0.8f;

class SelfPlay {
 public:
  SelfPlay(Prover& prover, std::FILE* out) : prover_(prover), out_(out) { prover.watch(log_); }

  std::uint64_t nodes() const { return prover_.worker.c.meter.nodes(); }

  void play(Board start, Goal goal) {
    prover_.restart(goal);
    while (estimate(start) > kHardSize && chance() < kChanceToEase) start = eased(start);
    if (estimate(start) < kEasySize && chance() < kChanceToSkipEasy) return;
    log_.restart();
    play_out(start);
    for (const SearchLog::Position& index : std::vector(log_.sampled_positions)) {
      if (index.to_move == kAttacker)
        explore<kAttacker>(index.board);
      else
        explore<kDefender>(index.board);
    }
    std::make_unique<Labeller>(prover_, log_, out_)->write_samples(start);
  }

 private:
  // Follows the line that takes the most work, and once that is won goes back along it.
  void play_out(const Board& start) {
    std::uint64_t nodes = kMinNodesPerMove;
    while (nodes < kMaxNodesPerMove && chance() < kChanceOfMoreNodes) nodes *= 3;
    std::vector<Board> line{start};
    while (!search(line.back(), nodes)) {
      Board next = line.back();
      if (line.size() == kMaxLineLength || !advance<kAttacker>(next) || !advance<kDefender>(next))
        return;
      if (estimate(next) > kResignSize) return;
      line.push_back(next);
    }
    do line.pop_back();
    while (!line.empty() && search(line.back(), 2 * nodes));
  }

  // Returns whether it is won.
  bool search(const Board& b, std::uint64_t nodes, Move first_move = kNoMove) {
    prover_.worker.c.board = b;
    log_.allow(nodes);
    return prover_.search(first_move);
  }

  // Plays an open move that took much work. False if there is none.
  template <Side Us>
  bool advance(Board& b) {
    const Key key = b.key(Us);
    Move best = kNoMove;
    float most = 0;
    each_legal<Us>(b, check_info<Us>(b), [&](Move move) {
      const PositionLog* next = log_.find(b.key_after(key, move));
      if (!next || next->won || next->lost) return false;
      const float work = float(next->nodes) * (Us == kAttacker ? 1 + chance() : chance());
      if (work > most) {
        best = move;
        most = work;
      }
      return false;
    });
    if (best) b.make<Us>(best);
    return best;
  }

  // Exploration. The search visits only the moves that the network ranks high, and would never find
  // its mistakes about the others. So one of those gets a short search: the best ranked of a few
  // drawn at random.
  template <Side Us>
  void explore(Board b) {
    constexpr int kDraws = 4;
    const Key key = b.key(Us);
    Move moves[kMaxMoves];
    const int size = legal_moves<Us>(b, check_info<Us>(b), moves);
    const Policy policy = prover_.evaluator().policy_for<Us>(b, key, prover_.goal);
    int best = -1;
    for (int draw = 0; size && draw < kDraws; ++draw) {
      const int index = int(rng() % unsigned(size));
      const PositionLog* known = log_.find(b.key_after(key, moves[index]));
      if (known && known->nodes) continue;
      if (best < 0 || policy.gap(index) < policy.gap(best)) best = index;
    }
    if (best < 0) return;
    const Key next = b.key_after(key, moves[best]);
    if (Us == kAttacker) {
      search(b, kNodesPerExploration, moves[best]);
    } else {
      b.make<Us>(moves[best]);
      search(b, kNodesPerExploration);
    }
    if (PositionLog* entry = log_.find(next)) entry->wanted = true;
  }

  float estimate(Board b) {
    const Evaluation seen =
        prover_.evaluator().evaluate<kAttacker>(b, b.key(kAttacker), prover_.goal);
    return float(seen.proof_size.mean) / kLogUnit;
  }

  // Without one of the defender's pieces, if that leaves a legal position.
  static Board eased(const Board& b) {
    Bitboard victims = b.pieces(kDefender) ^ bit(b.general(kDefender));
    if (!victims) return b;
    for (auto skipped = rng() % unsigned(popcount(victims)); skipped--;)
      victims ^= bit(lsb(victims));
    Board result;
    for (const Square square : b.occupied() ^ bit(lsb(victims))) result.put(b.at(square), square);
    return in_check<kDefender>(result) ? b : result;
  }

  Prover& prover_;
  std::FILE* const out_;
  SearchLog log_{prover_};
};

}  // namespace

// Plays from the `starts` until it has searched `nodes`.
extern "C" void self_play(const char* mate_weights, const char* graph_weights,
                          const tables::Tablebase* tables, const char* starts, std::uint64_t nodes,
                          std::uint64_t seed, const char* samples) {
  const auto prover = load_prover(mate_weights, graph_weights, tables);
  rng.seed(seed);
  std::FILE* const out = std::fopen(samples, "wb");
  const auto player = std::make_unique<SelfPlay>(*prover, out);
  for (const auto& [board, goal] : read_starts(starts))
    if (player->nodes() < nodes) player->play(board, goal);
  std::fclose(out);
}

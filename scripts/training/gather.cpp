// Plays out attacks with df-pn, and writes samples of the positions on the way:
//
//   gather WEIGHTS NODES SEED < boards > samples
//
// It stops once it has searched NODES in all.
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>

#include "labeller.h"

namespace {

using namespace xq;
using namespace xq::training;

constexpr std::uint64_t kLeastNodesPerMove = 8000, kNodesPerProbe = 1000;
// Some boards get three times the nodes, and so on: long searches meet other errors than short
// ones.
constexpr float kChanceOfMoreNodes = 0.3f;
constexpr std::uint64_t kMostNodesPerMove = 9 * kLeastNodesPerMove;
constexpr int kMostMoves = 8;
// A game is given up where the guess passes this.
constexpr float kResignSize = 34;
// Most boards that seem harder than this lose defenders until they do not.
constexpr float kHardSize = 29, kChanceToEase = 0.7f;
constexpr float kEasySize = 8, kChanceToSkipEasy = 0.8f;
constexpr float kChanceOfWinGoal = 0.3f;

class Gatherer {
 public:
  Gatherer() {
    worker_.dfpn.observer = &ledger_;
    worker_.c.plies_left = 4 * kMaxMate;
    worker_.c.meter.allow(UINT64_MAX / 2, [] { return false; });
    worker_.c.experience.forget();
  }

  std::uint64_t nodes() const { return worker_.c.meter.nodes(); }

  void study(Board start) {
    goal_ = chance() < kChanceOfWinGoal ? kWin : kMate;
    while (guess(start) > kHardSize && chance() < kChanceToEase) start = eased(start);
    if (guess(start) < kEasySize && chance() < kChanceToSkipEasy) return;
    bounds_.restart(kAnyMove);
    numbers_.storage().restart();
    ledger_.restart(goal_);
    worker_.dfpn.lessons.forget();
    play_out(start);
    for (const Ledger::Place& place : std::vector(ledger_.some_places)) {
      if (place.to_move == kAttacker)
        probe<kAttacker>(place.board);
      else
        probe<kDefender>(place.board);
    }
    std::make_unique<Labeller>(worker_, ledger_, goal_)->write_samples(start);
  }

 private:
  // Follows the line that takes the most work, and once that is won goes back along it.
  void play_out(const Board& start) {
    std::uint64_t nodes = kLeastNodesPerMove;
    while (nodes < kMostNodesPerMove && chance() < kChanceOfMoreNodes) nodes *= 3;
    std::vector<Board> line{start};
    while (!search(line.back(), nodes)) {
      Board next = line.back();
      if (line.size() == kMostMoves || !advance<kAttacker>(next) || !advance<kDefender>(next))
        return;
      if (guess(next) > kResignSize) return;
      line.push_back(next);
    }
    do line.pop_back();
    while (!line.empty() && search(line.back(), 2 * nodes));
  }

  // Returns whether it is won.
  bool search(const Board& b, std::uint64_t nodes, const std::vector<Move>& among = {}) {
    worker_.c.board = b;
    ledger_.allow(nodes);
    Dfpn& dfpn = worker_.dfpn;
    const Key key = b.key(kAttacker);
    const Bounds found = goal_ == kWin ? dfpn.search_for_win(key, among)
                                       : dfpn.search(key, kMaxMate, kAnyMove, among);
    return found.hi < kNever;
  }

  // Plays an open move that took much work. False if there is none.
  template <Side Us>
  bool advance(Board& b) {
    const Key key = b.key(Us);
    Move best = kNoMove;
    float most = 0;
    each_legal<Us>(b, siege<Us>(b), [&](Move move) {
      const Account* next = ledger_.find(b.key_after(key, move));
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

  // The search visits only what the network likes, and would never show it its mistakes about other
  // moves. So one of those gets a short search: the likeliest of a few drawn at random.
  template <Side Us>
  void probe(Board b) {
    constexpr int kDraws = 4;
    const Key key = b.key(Us);
    Move moves[kMaxMoves];
    const int size = legal_moves<Us>(b, siege<Us>(b), moves);
    const Advice advice = worker_.dfpn.guide.advise<Us>(b, key, goal_);
    int best = -1;
    for (int draw = 0; size && draw < kDraws; ++draw) {
      const int place = int(rng() % unsigned(size));
      const Account* known = ledger_.find(b.key_after(key, moves[place]));
      if (known && known->nodes) continue;
      if (best < 0 || advice.gap(place) < advice.gap(best)) best = place;
    }
    if (best < 0) return;
    const Key next = b.key_after(key, moves[best]);
    if (Us == kAttacker) {
      search(b, kNodesPerProbe, {moves[best]});
    } else {
      b.make<Us>(moves[best]);
      search(b, kNodesPerProbe);
    }
    if (Account* account = ledger_.find(next)) account->wanted = true;
  }

  float guess(Board b) {
    const Appraisal seen = worker_.dfpn.guide.appraise<kAttacker>(b, b.key(kAttacker), goal_);
    return float(seen.costs.mean) / kCostUnit;
  }

  // Without one of the defender's pieces, if that leaves a legal position.
  static Board eased(const Board& b) {
    Bitboard victims = b.pieces(kDefender) ^ bit(b.general(kDefender));
    if (!victims) return b;
    for (auto skipped = rng() % unsigned(count(victims)); skipped--;)
      victims ^= bit(first(victims));
    Board result;
    for (const Square square : b.occupied() ^ bit(first(victims))) result.put(b.at(square), square);
    return in_check<kDefender>(result) ? b : result;
  }

  BoundsTable bounds_{32 << 20};
  NumbersTable numbers_{32 << 20};
  Worker worker_{bounds_, numbers_};
  Ledger ledger_{worker_};
  Goal goal_ = kMate;
};

Board board_of(const std::string& points) {
  const std::string letters = ".KABNRCP.kabnrcp";
  Board b;
  for (Square s = 0; s < kSquares; ++s)
    if (points[s] != '.') b.put(Piece(letters.find(points[s])), s);
  return b;
}

}  // namespace

int main(int, char** arguments) {
  std::ifstream file(arguments[1], std::ios::binary);
  const std::string weights(std::istreambuf_iterator<char>(file), {});
  if (!weights.empty()) network.load(weights.data(), weights.size());
  const std::uint64_t nodes = std::stoull(arguments[2]);
  rng.seed(std::stoull(arguments[3]));
  const auto gatherer = std::make_unique<Gatherer>();
  for (std::string points; gatherer->nodes() < nodes && std::getline(std::cin, points);)
    gatherer->study(board_of(points));
}

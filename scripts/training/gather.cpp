// Runs df-pn on many boards, and writes what each position on the way cost. __main__.py calls it:
//
//   gather search WEIGHTS NODES SEED < boards > samples
//   gather features SEED < samples > rows
//   gather shape 0
#include <cmath>
#include <cstdio>
#include <fstream>
#include <iostream>
#include <iterator>
#include <random>
#include <string>
#include <unordered_map>

#include "board/checks.h"
#include "dfpn/estimates.h"
#include "mate/team.h"

namespace {

using namespace xq;

constexpr char kLetters[] = ".KABNRCP.kabnrcp";
// Where there is no mate the cost would rise with each generation for ever. So it is shrunk.
constexpr double kShrinkFrom = 20, kShrink = 0.85, kHopelessCost = 30;
// A position that took this many nodes is always kept, and a cheaper one less often.
constexpr double kWorkToKeep = 400;
// The search visits only what the network likes. So random moves get a short search too.
constexpr std::uint64_t kProbeNodes = 600, kNodesPerProbe = 4000;

// As in the file.
struct Sample {
  Piece points[kSquares];
  std::uint16_t to_move;
  float cost;  // the logarithm of the nodes that it took, and of those that seem to be left
};

struct Account {
  Sample sample;
  std::uint64_t nodes_spent;
  double nodes_left;
  bool conditional;
};

struct Hash {
  std::size_t operator()(Key key) const { return key.main; }
};

std::mt19937_64 rng;

Board board_of(const Sample& sample, bool mirrored) {
  Board b;
  for (Square s = 0; s < kSquares; ++s)
    if (sample.points[s]) b.put(sample.points[s], mirrored ? s + kCols - 1 - 2 * geo.col[s] : s);
  return b;
}

template <Side Us>
Move random_move(const Board& b) {
  Move moves[kMaxMoves];
  const int size = legal_moves<Us>(b, siege<Us>(b), moves);
  return size ? moves[rng() % unsigned(size)] : kNoMove;
}

class Gatherer : Observer {
 public:
  // Returns whether the mate was found.
  bool study(const Board& start, std::uint64_t nodes) {
    team_.restart(kAnyMove);
    accounts_.clear();
    order_.clear();
    const bool solved = search(start, nodes, {});
    const std::size_t seen = order_.size();
    for (auto probes = team_.nodes() / kNodesPerProbe; seen && probes; --probes)
      probe(order_[rng() % seen]->sample);
    for (const Account* account : order_) write(*account);
    return solved;
  }

 private:
  bool search(const Board& b, std::uint64_t nodes, const std::vector<Move>& among) {
    last_node_ = team_.nodes() + nodes;
    const auto found = team_.run(b, {10 * nodes, [] { return false; }}, [&](Worker& w) {
      w.dfpn.observer = this;
      return w.dfpn.search(b.key(kAttacker), kMaxMate, kAnyMove, among);
    });
    return found && found->hi < kNever;
  }

  void probe(const Sample& from) {
    Board b = board_of(from, false);
    if (from.to_move == kAttacker) {
      if (const Move move = random_move<kAttacker>(b)) {
        limited_ = b.key(kAttacker);
        search(b, kProbeNodes, {move});
        limited_.reset();
      }
    } else if (const Move move = random_move<kDefender>(b)) {
      b.make<kDefender>(move);
      search(b, kProbeNodes, {});
    }
  }

  bool has_seen_enough() const override { return team_.nodes() >= last_node_; }

  void vary(Numbers& guess) override { guess.pn += guess.pn * (rng() % 8) / 16 - guess.pn / 5; }

  void left(const Visit& visit) override {
    if (!visit.nodes || limited_ == visit.key) return;
    const double left = nodes_left(visit);
    const auto [place, fresh] = accounts_.try_emplace(visit.key);
    Account& account = place->second;
    if (fresh) {
      for (Square s = 0; s < kSquares; ++s) account.sample.points[s] = visit.board.at(s);
      account.sample.to_move = visit.to_move;
      order_.push_back(&account);
    }
    account.nodes_spent += visit.nodes;
    account.nodes_left = left;
    account.conditional = visit.tally.numbers.conditional;
  }

  // For the best attack, or for all the defences together.
  double nodes_left(const Visit& visit) const {
    if (visit.tally.numbers.decided()) return visit.tally.numbers.pn ? HUGE_VAL : 0;
    double total = 0;
    for (const Child& child : *visit.children) {
      if (child.numbers.decided() || (visit.to_move == kAttacker && &child != visit.tally.best))
        continue;
      const auto known = accounts_.find(child.key);
      const bool searched = known != accounts_.end() && !known->second.conditional;
      total += searched ? known->second.nodes_left : nodes_meant_by(child.numbers.pn);
    }
    return total;
  }

  static void write(const Account& account) {
    // A failure by repetition says nothing of the position.
    if (account.conditional) return;
    const double spent = double(account.nodes_spent);
    if (std::uniform_real_distribution<>()(rng) > std::sqrt(spent / kWorkToKeep)) return;
    double cost = std::log2(spent + account.nodes_left);
    if (cost > kShrinkFrom) cost = kShrinkFrom + (cost - kShrinkFrom) * kShrink;
    Sample sample = account.sample;
    sample.cost = float(std::min(cost, kHopelessCost));
    std::fwrite(&sample, sizeof sample, 1, stdout);
  }

  Team team_{48 << 20, 1};
  std::uint64_t last_node_ = 0;
  std::optional<Key> limited_;  // the start of a search that may play only one move
  std::unordered_map<Key, Account, Hash> accounts_;
  std::vector<Account*> order_;
};

void search_boards(const char* weights_path, std::uint64_t nodes) {
  std::ifstream file(weights_path, std::ios::binary);
  const std::string weights(std::istreambuf_iterator<char>(file), {});
  if (!weights.empty()) network.load(weights.data(), weights.size());
  Gatherer gatherer;
  int boards = 0, solved = 0;
  for (std::string points; std::getline(std::cin, points); ++boards) {
    Board b;
    for (Square s = 0; s < kSquares; ++s)
      if (points[s] != '.') b.put(Piece(std::string(kLetters).find(points[s])), s);
    solved += gatherer.study(b, nodes);
  }
  std::fprintf(stderr, "%d of %d boards solved\n", solved, boards);
}

// Each row is 16-bit words: the side to move, the cost in 256ths, and the features, padded.
void write_features() {
  constexpr int kMostFeatures = 94;
  for (Sample sample; std::fread(&sample, sizeof sample, 1, stdin);) {
    Board b = board_of(sample, rng() % 2);
    Features features;
    const Sighting seen = sample.to_move == kAttacker ? add_tactics<kAttacker>(b, features)
                                                      : add_tactics<kDefender>(b, features);
    if (seen != Sighting::kNothing) continue;
    add_pieces(b, features);
    std::uint16_t row[2 + kMostFeatures];
    std::fill(std::begin(row), std::end(row), feature::kAll);
    row[0] = sample.to_move;
    row[1] = std::uint16_t(sample.cost * 256);
    std::copy_n(features.begin(), std::min(features.size(), kMostFeatures), row + 2);
    std::fwrite(row, sizeof row, 1, stdout);
  }
}

}  // namespace

int main(int count, char** arguments) {
  rng.seed(std::stoull(arguments[count - 1]));
  if (std::string(arguments[1]) == "search")
    search_boards(arguments[2], std::stoull(arguments[3]));
  else if (std::string(arguments[1]) == "shape")
    std::printf("%d %d %d\n", feature::kAll, Network::kWidth, Network::kSecondWidth);
  else
    write_features();
}

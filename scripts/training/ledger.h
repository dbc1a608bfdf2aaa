// What df-pn did in each position that it met.
#pragma once

#include <random>
#include <vector>

#include "mate/team.h"

namespace xq::training {

inline std::mt19937_64 rng;
inline float chance() { return float(rng() >> 40) / (1 << 24); }

struct Account {
  Key key;
  bool live = true;
  bool won = false, lost = false;
  bool wanted = false;      // as a sample, however little work it took
  std::uint64_t nodes = 0;  // 0 unless it was searched
  float guess = 0;          // the network's
  // For the labeller.
  enum { kUnlabelled, kOnPath, kLabelled } state = kUnlabelled;
  float size = 0;
};

class Ledger : public Observer {
 public:
  struct Place {
    Board board;
    Side to_move;
  };

  explicit Ledger(Worker& worker) : w_(worker) {}

  void restart(Goal goal) {
    goal_ = goal;
    accounts_.cut_to(0);
    some_places.clear();
  }
  void allow(std::uint64_t nodes) { last_node_ = w_.c.meter.nodes() + nodes; }

  // Null for a position that was not met. It lasts until another is.
  Account* find(Key key) {
    const int place = accounts_.find(key);
    return place == accounts_.kNowhere ? nullptr : &accounts_[place];
  }

  // A few of the positions that were searched, at random.
  std::vector<Place> some_places;

 private:
  static constexpr unsigned kSearchedPerPlace = 250;

  void appraised(Key key, Side to_move, Numbers& numbers) override {
    note(open(key, to_move), numbers);
    if (!numbers.decided()) numbers.pn += numbers.pn * (rng() % 8) / 16 - numbers.pn / 5;
  }

  void left(Key key, Side to_move, std::uint64_t nodes, Numbers numbers) override {
    Account& account = open(key, to_move);
    if (!account.nodes && rng() % kSearchedPerPlace == 0)
      some_places.push_back({w_.c.board, to_move});
    account.nodes += nodes + 1;
    note(account, numbers);
  }

  bool has_seen_enough() const override { return w_.c.meter.nodes() >= last_node_; }

  Account& open(Key key, Side to_move) {
    if (Account* known = find(key)) return *known;
    Guide& guide = w_.dfpn.guide;
    const Appraisal seen = to_move == kAttacker ? guide.appraise<kAttacker>(w_.c.board, key, goal_)
                                                : guide.appraise<kDefender>(w_.c.board, key, goal_);
    Account account{key};
    account.guess = float(seen.costs.mean) / kCostUnit;
    accounts_.push(account);
    return accounts_[accounts_.size() - 1];
  }

  // What holds only on one path says nothing of the position.
  static void note(Account& account, Numbers numbers) {
    account.won |= !numbers.pn && !numbers.assumed;
    account.lost |= !numbers.dn && !numbers.conditional;
  }

  Worker& w_;
  Goal goal_ = kMate;
  std::uint64_t last_node_ = 0;
  PositionStack<Account> accounts_;
};

}  // namespace xq::training

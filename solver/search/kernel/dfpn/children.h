// The children of a df-pn node, and what their numbers add up to.
#pragma once

#include "board/move_stack.h"
#include "dfpn/proof_numbers.h"
#include "store/bounds.h"
#include "store/claims.h"

namespace xq {

struct Child {
  static constexpr std::uint8_t kNoHandicap = 16;

  Key key;
  Numbers numbers;
  Move move;
  std::uint16_t place;  // among the legal moves
  // How many of its siblings had been won when it was last searched, or -1.
  std::int16_t siblings_won;
  bool fresh;             // its numbers come from its parent's advice alone
  std::uint8_t handicap;  // in sixteenths

  // The open number that its parent, in which `Us` is to move, wants to be the least.
  template <Side Us>
  Number handicapped() const {
    return Us == kAttacker ? std::min(numbers.pn * handicap / 16, kInfinite - 1) : numbers.dn;
  }
  // What its own number must reach for that one to reach `limit`.
  Number before_handicap(Number limit) const {
    if (handicap == kNoHandicap || limit >= kInfinite - 1) return limit;
    return (limit * 16 + handicap - 1) / handicap;
  }
};
using Children = MoveStack<Child>::List;

// A node's numbers, the child to search next, and the number at which another would be better.
struct Tally {
  Numbers numbers;
  Child* best = nullptr;
  Number second = kInfinite;
};

// In sixteenths: how much the children other than the largest add to a sum. The attacker's quiet
// moves transpose so freely that a full sum would count the same work many times over.
constexpr int kQuietSiblingWeight = 1;
// By checks, a sum this large comes only of counting transpositions, so it tells nothing more.
constexpr Number kMostByChecks = (1 << 22) - 2;

template <Side Us>
Tally tally(const Children& children, Mode mode) {
  Tally t;
  Number least = kInfinite, most = 0, sum = 0, open = 0;
  int shortest = kNever, longest = 0;
  bool conditional = false, assumed = false;
  for (Child& child : children) {
    const Numbers& n = child.numbers;
    const Number opposing = n.of(other(Us));
    if (!n.of(Us))
      return {Us == kAttacker ? n : Numbers::lost(one_more(n.length), n.conditional), &child};
    if (!opposing) {
      shortest = std::min<int>(shortest, n.length);
      longest = std::max<int>(longest, n.length);
      conditional |= n.conditional;
      assumed |= n.assumed;
      continue;
    }
    const Number own = child.handicapped<Us>();
    t.second = std::min(t.second, std::max(own, least));
    if (own < least) {
      least = own;
      t.best = &child;
    }
    most = std::max(most, opposing);
    sum += opposing;
    ++open;
  }
  if (!open && Us == kAttacker) return {Numbers::lost(shortest, conditional)};
  if (!open) return {Numbers::won(std::min(longest + 1, kByRule), assumed)};
  if (Us == kAttacker && mode == kAnyMove) sum = most + (sum - most) / 16 * kQuietSiblingWeight;
  const Number total = std::min(sum + open - 1, mode == kAnyMove ? kInfinite - 1 : kMostByChecks);
  t.numbers = Us == kAttacker ? Numbers::open(least, total) : Numbers::open(total, least);
  return t;
}

// In sixteenths: how much worse a child looks while another thread is searching it. Every defence
// must be beaten, so the threads part there readily. One check is enough, so they part there only
// for one that is nearly as good.
constexpr int kClaimedAttack = 24;
constexpr int kClaimedDefence = 64;

// Chooses again among the open children whose numbers are below `limit`, avoiding other threads.
template <Side Us>
void avoid_claims(Tally& t, const Children& children, const Claims& claims, Number limit) {
  Number least = kInfinite;
  t.second = kInfinite;
  for (Child& child : children) {
    if (child.numbers.decided()) continue;
    Number own = child.handicapped<Us>();
    if (own < limit && claims.held(child.key))
      own = std::min(limit - 1, own * (Us == kAttacker ? kClaimedAttack : kClaimedDefence) / 16);
    t.second = std::min(t.second, std::max(own, least));
    if (own < least) {
      least = own;
      t.best = &child;
    }
  }
}

}  // namespace xq

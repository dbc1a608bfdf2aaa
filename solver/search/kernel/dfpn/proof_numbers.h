// Proof and disproof numbers, and the table that keeps them.
#pragma once

#include "dfpn/estimates.h"
#include "store/hash_table.h"

namespace xq {

// `pn` and `dn` estimate the work left to prove and to disprove the mate. One of them is 0 once
// the position is won or lost, for the attacker.
struct Numbers {
  static constexpr std::uint32_t kInfinite = (1 << 22) - 1;

  std::uint32_t pn, dn;
  // Won: a mate within this many moves. Lost: not worth trying with this many or fewer, which is
  // a proved fact only as kNever.
  std::int16_t length;
  // Lost only on the present path; see Trail.
  bool conditional;

  static Numbers open(Estimate e) { return {std::uint32_t(e.pn), std::uint32_t(e.dn), 0, false}; }
  static Numbers won(int length) { return {0, kInfinite, std::int16_t(length), false}; }
  static Numbers lost(int length, bool conditional = false) {
    return {kInfinite, 0, std::int16_t(length), conditional};
  }

  bool decided() const { return !pn || !dn; }
  // The number that `side` wants to bring to 0.
  std::uint32_t of(Side side) const { return side == kAttacker ? pn : dn; }
};

class NumbersTable {
 public:
  explicit NumbersTable(std::size_t bytes) : table_(bytes) {}

  void restart() { table_.restart(); }
  // Each mode has entries of its own.
  void set_mode(Mode mode) { salt_ = mode == kAnyMove ? Key{0, 0} : geo.checks_only; }
  void prefetch(Key key) const { table_.prefetch(key ^ salt_); }

  // Whether there is an entry that holds with `moves_left`.
  bool find(Key key, int moves_left, Numbers& n) const {
    const std::uint64_t data = table_.find(key ^ salt_);
    if (!data) return false;
    const std::uint32_t pn = data >> kPnShift & Numbers::kInfinite,
                        rest = data & Numbers::kInfinite;
    if (pn == 0) {
      n = Numbers::won(int(rest));
      return n.length <= moves_left;
    }
    if (pn == Numbers::kInfinite) {
      n = Numbers::lost(int(rest));
      return n.length >= moves_left;
    }
    n = {pn, rest, 0, false};
    return true;
  }

  void put(Key key, Numbers n, std::uint64_t work) {
    const std::uint64_t rest = n.decided() ? std::uint32_t(n.length) : n.dn;
    table_.update(key ^ salt_, worth_of_work(work),
                  [&](std::uint64_t) { return std::uint64_t(n.pn) << kPnShift | rest; });
  }

 private:
  static constexpr int kPnShift = 22;

  HashTable table_;
  Key salt_{0, 0};
};

}  // namespace xq

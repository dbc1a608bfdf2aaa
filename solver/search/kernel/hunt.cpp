#include "hunt.h"

#include "check_search.h"
#include "full_search.h"
#include "last_move.h"

namespace xq {
namespace {
constexpr std::uint32_t kInf = (1 << 22) - 1;
using Numbers = Hunter::Numbers;
Numbers won(int length) { return {0, kInf, std::int16_t(length), false}; }
Numbers lost(int length, bool t = false) { return {kInf, 0, std::int16_t(std::min(length, kNever)), t}; }
Numbers open(int pn, int dn) { return {std::uint32_t(std::max(pn,1)), std::uint32_t(std::max(dn,1)), 0, false}; }
int lg(int x) { const int e = 31 - __builtin_clz(x); return e * 16 + ((x << 4 >> e) & 15); }
int ex(int x) { x = std::clamp(x, 0, 16 * 16); return (16 + (x & 15)) << (x >> 4) >> 4; }
int hardness(const Board& b) {
  int att = TUNE(AK, 2), def = TUNE(DK0, 10), dist = 0, flights = 0;
  const Square g = b.general(kDefender);
  for (Bitboard r = b.pieces(kAttacker); r;) { const Square s = pop(r); const Kind k = kind_of(b.at(s));
    if (k < kHorse) continue;
    att += k == kChariot ? TUNE(AR, 10) : k == kSoldier ? (geo.row[s] == 0 || geo.row[s] > 4 ? 1 : TUNE(AS, 3)) : k == kHorse ? TUNE(AH, 5) : TUNE(AC, 5);
    if (k == kHorse || (k == kSoldier && geo.row[s] <= 4)) dist += std::max(3, std::abs(geo.row[s] - geo.row[g]) + std::abs(geo.col[s] - geo.col[g])) - 6;
  }
  for (Bitboard r = b.pieces(kDefender); r;) { const Kind k = kind_of(b.at(pop(r))); def += k == kChariot ? TUNE(DR0, 10) : k == kSoldier ? TUNE(DS, 2) : k == kAdvisor ? TUNE(DA, 3) : k == kElephant ? TUNE(DE, 2) : 5; }
  each_flight<kDefender>(b, [&](Move) { return ++flights, false; });
  return (TUNE(GD, 8) * lg(def) - TUNE(GA, 12) * lg(att)) / 8 + dist * TUNE(NR, 4) / 4 + flights * TUNE(FL, 3);
}
}  // namespace

void Hunter::remember(Key key, Numbers n, std::uint64_t work) {
  const std::uint64_t low = !n.pn || !n.dn ? n.length : n.dn;
  table_.update(slot(key), worth_of_work(work), [&](std::uint64_t) { return std::uint64_t(1) << 46 | std::uint64_t(n.pn) << 22 | low; });
}

template <Side Us>
bool Hunter::recall(Key key, int left, Numbers& n) {
  if (Us == kAttacker) {
    const int at = trail_.find(key);
    if (at >= 0 && trail_[at].length >= left) { trail_[at].needed = true; low_ = std::min(low_, at); return n = lost(trail_[at].length, true), true; }
  }
  const std::uint64_t data = table_.find(slot(key));
  if (!data) return false;
  const std::uint32_t pn = data >> 22 & kInf, low = data & kInf;
  if (pn == 0) return n = won(low), int(low) <= left;
  if (pn == kInf) return n = lost(low), int(low) >= left;
  return n = {pn, low, 0, false}, true;
}

template <Side Us>
Numbers Hunter::estimate(Key key, int left, Move move) {
  Board& b = c_.board;
  c_.meter.count();
  if constexpr (Us == kAttacker) {
    // after defender's move
    if (mode_ == kChecksOnly) {
      int checks;
      if (const Move m = checkmating_move(b, checks)) return c_.table.add(key, mode_, Bounds::mate(1, m), 1), won(1);
      if (!checks || left == 1) return lost(checks ? 1 : kNever);
      return open(TUNE(CP, 4), checks * 4);
    }
    const Bounds r = attack_by_checks(c_, key, std::min(left, TUNE(EC, 3)));
    if (r.hi <= left) return won(r.hi);
    if (left == 1) return lost(1);
    const bool chk = in_check<kAttacker>(b), dry = r.lo == kNever;
    const int h = hardness(b) - base_;
    return open(ex(64 + h + chk * TUNE(APC, 0) + dry * TUNE(DRY, 0)), ex(96 + TUNE(AD, 0) - h * TUNE(DH, 8) / 8 - chk * TUNE(ADC, 32) - dry * TUNE(DRD, 0)));
  } else {
    const int replies = count_legal<kDefender>(b);
    if (!replies) return won(1);
    if (left == 1) return lost(1);
    if (mode_ == kChecksOnly) return open(replies * 4, 20);
    const int h = hardness(b) - base_, dn = 64 - h * TUNE(DH, 8) / 8;
    if (in_check<kDefender>(b)) return open(ex(64 + h + lg(replies) * TUNE(KR, 8) / 8 + TUNE(KP, 0)), ex(dn + TUNE(KD, 0)));
    const bool threat = attack_by_checks(c_, key ^ geo.turn, std::min(left - 1, TUNE(TH, 3))).hi < kNever;
    (void)move;
    return open(ex(64 + h + lg(replies + 2) * TUNE(QR, 8) / 8 + TUNE(QP, 0) - threat * TUNE(TP, 24)), ex(dn + TUNE(QD, 0)));
  }
}

template <Side Us>
Numbers Hunter::visit(Key key, int left, std::uint32_t max_pn, std::uint32_t max_dn, Move) {
  constexpr bool attacking = Us == kAttacker;
  Board& b = c_.board;
  c_.meter.count();
  const std::uint64_t started = c_.meter.nodes();
  if constexpr (attacking) {
    Bounds known = c_.table.find(key, mode_);
    if (mode_ == kAnyMove && !known.settles(left)) {
      if (TUNE(VC, 0)) known.hi = attack_by_checks(c_, key, std::min(left, TUNE(VC, 0))).hi;
      if (TUNE(VF, 2) && known.hi > left) known = attack_freely(c_, key, std::min(left, TUNE(VF, 2)));
    }
    if (known.settles(left)) {
      const Numbers n = known.hi <= left ? won(known.hi) : lost(known.lo);
      remember(key, n, 1);
      return n;
    }
  }
  const int mark = attacking ? trail_.push(key, kNever) : 0, outer_low = low_;
  if (attacking) low_ = mark;
  const int next_left = attacking ? left : left - 1;
  MoveStack<Child>::List children(children_);
  const auto add = [&](Move move) {
    const Key next = b.key_after(key, move);
    table_.prefetch(slot(next));
    return children.push({open(1,1), move, next}), false;
  };
  if (attacking && mode_ == kChecksOnly)
    each_check<Us>(b, siege<Us>(b), siege<other(Us)>(b), add);
  else
    each_legal<Us>(b, siege<Us>(b), add);
  for (Child& child : children) {
    if (!recall<other(Us)>(child.key, next_left, child.n)) {
      const int victim = victim_worth(b, child.move);
      const int hist = c_.experience.history(b, child.move);
      const Played<Us> played(b, child.move);
      child.n = estimate<other(Us)>(child.key, next_left, child.move);
      if (attacking && child.n.pn && child.n.dn) {
        child.n.pn = std::max<int>(1, child.n.pn * (32 * 16) / (32 * 16 + victim * TUNE(VB, 0) * 16 + std::max(hist,0) * TUNE(HB, 4)/8));
      }
      if (TUNE(ST, 1)) remember(child.key, child.n, 0);
    }
    if (!(attacking ? child.n.pn : child.n.dn) && !child.n.tainted) { children[0] = child; break; }
  }

  Numbers n;
  for (;;) {
    bool tainted = false;
    // mine: minimised; theirs: summed
    Child* best = nullptr;
    std::uint32_t least = kInf, second = kInf, most = 0;
    std::uint64_t sum = 0;
    int length = attacking ? kNever : 0, live = 0;
    for (Child& child : children) {
      const std::uint32_t mine = attacking ? child.n.pn : child.n.dn, theirs = attacking ? child.n.dn : child.n.pn;
      if (!theirs) { tainted |= child.n.tainted; length = attacking ? std::min<int>(length, child.n.length) : std::max<int>(length, child.n.length); continue; }
      if (mine < least) second = least, least = mine, best = &child;
      else if (mine < second) second = mine;
      if (!mine) break;
      sum += theirs; most = std::max(most, theirs); ++live;
    }
    if (!best) { n = attacking ? lost(length, tainted) : won(length + 1); break; }
    if (!least) {
      n = attacking ? won(best->n.length) : lost(one_more(best->n.length), best->n.tainted);
      if (attacking) { c_.table.add(key, mode_, Bounds::mate(n.length, best->move), c_.meter.nodes() - started); c_.experience.credit(b, best->move, 32); }
      break;
    }
    const int w = attacking ? (mode_ == kAnyMove ? TUNE(WD, 0) : 16) : TUNE(WP, 16);
    const std::uint32_t total = std::uint32_t(std::min<std::uint64_t>(kInf - 1, most + (sum - most) * w / 16 + (w < 16 ? live - 1 : 0)));
    n = attacking ? Numbers{least, total, 0, false} : Numbers{total, least, 0, false};
    if (attacking) n.pn = std::min(kInf - 1, n.pn + TUNE(PC, 0));
    if (n.pn >= max_pn || n.dn >= max_dn) break;
    const std::uint32_t eps = attacking ? TUNE(EP, 8) : TUNE(ED, 8);
    const std::uint32_t mine = std::min(attacking ? max_pn - (max_pn < kInf ? TUNE(PC,0) : 0) : max_dn, second + second * eps / 16 + 1);
    const std::uint32_t cap = attacking ? max_dn : max_pn;
    const std::uint32_t theirs = cap == kInf ? kInf : cap - total + (attacking ? best->n.dn : best->n.pn);
    const Played<Us> played(b, best->move);
    best->n = visit<other(Us)>(best->key, next_left, attacking ? mine : theirs, attacking ? theirs : mine, best->move);
  }
  if constexpr (attacking) {
    if (n.tainted && low_ >= mark) {
      int cap = n.length == kNever ? kNever : kMaxMate;
      for (int i = mark + 1; i < trail_.size(); ++i) if (trail_[i].live && trail_[i].length < kNever) cap = kMaxMate;
      n = lost(std::min<int>(n.length, cap));
      for (int i = mark + 1; i < trail_.size(); ++i) if (trail_[i].live) remember(trail_[i].key, lost(std::min(trail_[i].length, n.length)), 16);
    }
    if (low_ >= mark || (!n.tainted && trail_[mark].needed)) trail_.cut_to(mark), low_ = mark;
    else trail_[mark].live = n.tainted, trail_[mark].length = n.length;
    low_ = std::min(low_, outer_low);
  }
  if (!n.tainted) remember(key, n, c_.meter.nodes() - started);
  return n;
}

Bounds Hunter::hunt(Key key, int left, Mode mode) {
  mode_ = mode;
  trail_.cut_to(0);
  base_ = hardness(c_.board);
  const Numbers n = visit<kAttacker>(key, left, kInf, kInf, kNoMove);
  if (!n.dn && n.length == kNever) c_.table.add(key, mode, Bounds::no_mate(kNever), c_.meter.nodes());
  return c_.table.find(key, mode);
}

}  // namespace xq

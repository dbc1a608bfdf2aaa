#include "graph/context.h"

#include "mate/short_mates.h"

namespace xq::graph {
namespace {

constexpr int kMaxMateTries = 6;
// The nodes of the first search for a short mate. Each further one has eight times as many, and
// waits until the work below the node is kWorkPerMateNode times that.
constexpr long kFirstMateNodes = 12;
constexpr long kWorkPerMateNode = 100;

template <Side Us>
bool has_short_mate(Board& b, long nodes, Meter& meter) {
  ShortMates<Us> search(b, nodes);
  const bool found = search.find(kLongestShortMate).move != kNoMove;
  meter.count(std::uint64_t(search.nodes()) / 2);
  return found;
}

void mark_as_leaf(Entry entry) {
  entry.update([](Claim& claim) { claim.is_leaf |= claim.status() != Status::kProved; });
}

}  // namespace

Status GraphContext::settle_leaf(Board& b, Entry entry) {
  if (entry.status() != Status::kOpen) return entry.status();
  Status status = leaves.status(b, entry.to_move());
  if (status == Status::kOpen && entry.to_move() == kAttacker && leaves.finishing_capture(b))
    status = Status::kProved;
  if (status == Status::kFailed) entry.fail();
  if (status != Status::kProved) return status;
  mark_as_leaf(entry);
  graph.prove({entry, kNoMove});
  return status;
}

Status GraphContext::settle(Board& b, Entry entry) {
  const Status status = settle_leaf(b, entry);
  const Claim known = entry.get();
  if (status != Status::kOpen || known.mate_tries >= kMaxMateTries) return status;
  const long nodes = kFirstMateNodes << 3 * known.mate_tries;
  if (known.mate_tries && known.work() < std::uint64_t(kWorkPerMateNode * nodes)) return status;
  entry.update([&](Claim& claim) { claim.mate_tries = (known.mate_tries + 1) & 7; });
  const bool mates = entry.to_move() == kAttacker ? has_short_mate<kAttacker>(b, nodes, c.meter)
                                                  : has_short_mate<kDefender>(b, nodes, c.meter);
  if (mates) note_short_mate(entry, false);
  return entry.status();
}

void GraphContext::note_short_mate(Entry entry, bool is_in_one) {
  if (entry.to_move() == kDefender) return entry.fail();
  for (const Goal goal : {Goal::kWin, Goal::kHold}) {
    if (is_in_one) mark_as_leaf(entry.with_goal(goal));
    graph.prove({entry.with_goal(goal), kNoMove});
  }
}

template <class Ask>
auto GraphContext::ask_referee(Ask&& ask) {
  const std::uint64_t before = referee_.nodes();
  const auto answer = ask();
  c.meter.count((referee_.nodes() - before) / 2);
  return answer;
}

bool GraphContext::is_non_forcing(Board& b, Move attack, Offences counted) {
  // Under the WXF rules, a cycle with a check is forbidden only if it is all checks.
  const bool meets_only_checks = counted == Offences::kChecks || leaves.wins_only_by_checks ||
                                 (leaves.rules == Rules::kWxf && in_check<kAttacker>(b));
  if (leaves.goal == Goal::kWin && meets_only_checks)
    return !gives_check(b, check_info<kDefender>(b), origin(attack), target(attack));
  return ask_referee([&] { return referee_.is_idle(b, attack, leaves.rules); });
}

Bitboard GraphContext::offences(Board& b, Move defence, Offences counted) {
  if (counted == Offences::kAll && !leaves.wins_only_by_checks)
    return ask_referee([&] { return referee_.offences(b, defence, leaves.rules); });
  const bool checks = gives_check(b, check_info<kAttacker>(b), origin(defence), target(defence));
  return checks ? bit(b.general(kAttacker)) : kEmpty;
}

}  // namespace xq::graph

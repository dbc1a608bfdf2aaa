#include "dfpn/shortcuts.h"

#include <utility>

#include "board/attacks.h"
#include "dfpn/replay.h"
#include "mate/check_search.h"

namespace xq {
namespace {

// The longest threat that is looked for, and the nodes for replaying it against one defence.
constexpr int kThreatMoves = 5;
constexpr int kThreatReplayNodes = 200;
// A sibling's proof is replayed for this many nodes, and so many more for each unit of proof
// number.
constexpr int kReplayNodes = 100;
constexpr int kReplayNodesPerPn = 2;

}  // namespace

// The threat is the mate by checks that would follow if the defender passed.
void Shortcuts::turn_to(Child& defence) {
  defence_ = &defence;
  if (knows_threat_ || !defence.fresh) return;
  knows_threat_ = true;
  has_threat_ = !in_check<kDefender>(c_.board) &&
                attack_by_checks(c_, key_ ^ geo.turn, std::min(left_, kThreatMoves)).hi <= left_;
}

int Shortcuts::by_threat() {
  if (!has_threat_) return kNever;
  return replay(c_, defence_->key, key_ ^ geo.turn, left_, kThreatReplayNodes).hi;
}

// The last mate that this visit has found, and the longest, are the likeliest to serve again.
// Neither is tried twice.
int Shortcuts::by_siblings() {
  const std::int16_t won_before = std::exchange(defence_->siblings_won, won_);
  const int length = won_before < won_ ? replayed(latest_won_) : kNever;
  if (length <= left_ || won_before >= 0) return length;
  const Child* longest = nullptr;
  for (const Child& sibling : defences_) {
    const Numbers& n = sibling.numbers;
    if (n.pn || n.length > left_ || &sibling == latest_won_) continue;
    if (n.length > (longest ? longest->numbers.length : 1)) longest = &sibling;
  }
  return replayed(longest);
}

void Shortcuts::take_note() {
  if (defence_->numbers.pn) return;
  latest_won_ = defence_;
  ++won_;
}

int Shortcuts::replayed(const Child* model) {
  if (!model) return kNever;
  const std::uint64_t nodes = kReplayNodes + kReplayNodesPerPn * defence_->numbers.pn;
  return replay(c_, defence_->key, model->key, left_, nodes).hi;
}

}  // namespace xq

// Depth-first proof-number search (Nagai's df-pn): finds mates far beyond exhaustive search, but
// not the shortest.
//
// It skips nothing for good: a win is reported only when every defence is beaten, and "no mate at
// all" only when every attack has run out or repeated. Whatever else it concludes stays in its own
// table.
#pragma once

#include <vector>

#include "dfpn/children.h"
#include "dfpn/lessons.h"
#include "dfpn/observer.h"
#include "dfpn/perpetual.h"
#include "dfpn/shortcuts.h"
#include "dfpn/trail.h"
#include "guide/guide.h"
#include "mate/context.h"

namespace xq {

class Dfpn {
 public:
  Dfpn(Context& context, NumbersTable& shared) : c_(context), table_(shared) {}

  // Seeks a mate within `moves_left`, and returns the bounds known afterwards. They need not
  // settle the question. `among`, unless empty, limits the first move.
  Bounds search(Key key, int moves_left, Mode mode, const std::vector<Move>& among = {});
  // Seeks a mate of any length or a win by rule. A `lo` of kNever says only that it has given up.
  Bounds search_for_win(Key key, const std::vector<Move>& among = {});
  // The same with the defender to move.
  Bounds search_for_win_after_defence(Key key);

  Guide guide;
  Lessons lessons;
  Observer* observer = nullptr;

 private:
  // For the side to move, and for the other: the search returns when a number gets this high.
  struct Thresholds {
    Number own, opposing;

    bool are_reached(const Numbers& n, Side to_move) const {
      return n.decided() || n.of(to_move) >= own || n.of(other(to_move)) >= opposing;
    }
  };

  void begin(Quest quest, int left);
  Numbers start(Key key, int left, Quest quest, const std::vector<Move>& among, Move& move);
  Numbers attack(Key key, int left, Thresholds limit, Shortcuts* shortcuts);
  Numbers defend(Key key, int left, Thresholds limit, bool fresh);
  std::optional<Numbers> decided_attack(Key key, int left);
  std::optional<Numbers> decided_defence(int left);
  Numbers expand_attack(Key key, int left, Thresholds limit, std::uint64_t started);
  template <Side Us>
  Numbers appraise(Key key);
  template <Side Us>
  Numbers descend(Key key, int left, Thresholds limit, Move& best_move);
  template <Side Us>
  void list_children(Key key, Children& children);
  template <Side Us>
  std::optional<Costs> number_children(Key key, int left, const Children& children);
  template <Side Us>
  void learn(Costs guess, const Numbers& found, std::uint64_t started);
  template <Side Us>
  std::optional<Numbers> recall(Key key, int left);
  void look_at_defences(const Children& children, Shortcuts& shortcuts, int left, Number enough);
  Numbers first_look(Child& defence, Shortcuts& shortcuts, int left);
  void refresh(const Children& children, int left);
  Numbers keep(Key key, int left, Numbers numbers, std::uint64_t started);

  Mode mode() const { return quest_ == Quest::kMateByChecks ? kChecksOnly : kAnyMove; }
  Goal goal() const { return quest_ == Quest::kWin ? kWin : kMate; }
  bool is_enough(int length, int left) const {
    return length <= left || (length == kByRule && quest_ == Quest::kWin);
  }
  bool hold(const Numbers& n, int left) const {
    return n.pn ? n.dn || n.length >= left : is_enough(n.length, left);
  }

  Context& c_;
  NumbersTable& table_;
  MoveStack<Child> children_;
  Trail trail_;
  Perpetual perpetual_;
  Quest quest_ = Quest::kMate;
  bool unbounded_ = false;
  const std::vector<Move>* first_moves_ = nullptr;  // for the next list of children
};

}  // namespace xq

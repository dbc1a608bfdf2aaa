// A finished part under examination, and the last step that both kinds of endless claim share.
#pragma once

#include <algorithm>
#include <deque>

#include "endgame/forward.h"
#include "endgame/verify/verifier.h"

namespace xq::endgame {

using Successor = Forward::Successor;

// Whatever finds a fault throws it.
template <class Cell>
class Examined {
 public:
  Examined(int part, const Directory& parts, const ReadSide& read, const Crew& crew)
      : layout_(parts.layout(part)),
        sources_(parts, read),
        crew_(crew),
        cells_{sources_.stored(part, kAttacker).of.data(),
               sources_.stored(part, kDefender).of.data()},
        views_(crew.hands(), Forward(layout_)) {}

  const Layout& layout() const { return layout_; }
  const Crew& crew() const { return crew_; }
  Cell cell(Side to_move, CellNumber number) const { return cells_[to_move][number]; }
  const Cell* row(Side to_move, std::size_t row) const {
    return cells_[to_move] + row * kCellsPerRow;
  }

  Cell cell_after(const Forward& view, Successor next, Side mover) const {
    if (next.number != kElsewhere) return cells_[other(mover)][next.number];
    return sources_.cell(view.placement_after(next.move), other(mover));
  }

  // Calls `visit(view, row)`. It may write to its own row of anything.
  template <class Visit>
  void each_row(Visit&& visit) {
    crew_.run(layout_.rows(), kWorkPerRow * layout_.rows(),
              [&](std::size_t row, int hand) { visit(views_[hand], row); });
  }

  // A side must make a certain kind of move on every cycle, and in the `waiting` positions it has
  // none. From each of those it must be able to force its way to a position that is not waiting.
  //
  // `may_choose(from, to)` says which of its moves keep up the claim. `may_recur(from, to)` says
  // which replies could be on a cycle.
  template <class MayChoose, class MayRecur>
  void end_waiting(Side side, const Pages<Points>& waiting, Fault::Kind kind,
                   MayChoose&& may_choose, MayRecur&& may_recur) {
    const auto can_end = [&](Forward& view, CellNumber from) {
      view.go_to(from);
      const std::vector<Successor> choices = view.successors(side);
      return std::any_of(choices.begin(), choices.end(), [&](Successor choice) {
        if (choice.number == kElsewhere || !may_choose(from, choice.number)) return false;
        view.go_to(choice.number);
        const std::vector<Successor>& replies = view.successors(other(side));
        return std::none_of(replies.begin(), replies.end(), [&](Successor reply) {
          return reply.number != kElsewhere && may_recur(choice.number, reply.number) &&
                 waiting[row_of(reply.number)].meets(point_of(reply.number));
        });
      });
    };
    std::vector<CellNumber> left;
    for (std::size_t row = 0; row < layout_.rows(); ++row)
      waiting[row].each([&](Point point) { left.push_back(row * kCellsPerRow + point); });
    while (!left.empty()) {
      std::vector<std::uint8_t> ended(left.size());
      crew_.run(left.size(), left.size(),
                [&](std::size_t at, int hand) { ended[at] = can_end(views_[hand], left[at]); });
      std::size_t kept = 0;
      for (std::size_t at = 0; at < left.size(); ++at) {
        if (ended[at])
          waiting[row_of(left[at])] -= point_of(left[at]);
        else
          left[kept++] = left[at];
      }
      if (kept == left.size()) {
        views_[0].go_to(left[0]);
        throw Fault{kind, views_[0].board(), side};
      }
      left.resize(kept);
    }
  }

 private:
  // Checking a row takes as long as this many visits to one in a build.
  static constexpr std::size_t kWorkPerRow = 100;

  const Layout& layout_;
  const Sources<Cell> sources_;
  const Crew& crew_;
  const Cell* const cells_[2];
  std::deque<Forward> views_;  // one for each hand
};

}  // namespace xq::endgame

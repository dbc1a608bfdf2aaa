#include "endgame/verify/verifier.h"

#include <deque>

#include "cycles/idle.h"
#include "endgame/forward.h"
#include "endgame/verify/rule_graph.h"

namespace xq::endgame {
namespace {

// Checking a row takes as long as this many rows of a build.
constexpr std::size_t kWorkPerRow = 100;

// Its methods throw a `Fault`.
template <class Cell>
class Verifier {
 public:
  Verifier(int part, const Directory& parts, const ReadSide& read, const Crew& crew)
      : layout_(parts.layout(part)),
        sources_(parts, read),
        crew_(crew),
        cells_{sources_.stored(part, kAttacker).of.data(),
               sources_.stored(part, kDefender).of.data()},
        waiting_{Pages<Points>(layout_.rows()), Pages<Points>(layout_.rows())} {
    for (int hand = 0; hand < crew.hands(); ++hand) views_.emplace_back(layout_);
  }

  void run() {
    crew_.run(layout_.rows(), kWorkPerRow * layout_.rows(), [&](std::size_t row, int hand) {
      for (Point point = 0; point < kCellsPerRow; ++point)
        check_cells(views_[hand], row * kCellsPerRow + point);
    });
    for (Side side : {kAttacker, kDefender}) {
      check_wins_by_rule(side);
      check_holds(side);
    }
  }

 private:
  using Code = Codes<Cell>;
  using Successor = Forward::Successor;

  void check_cells(Forward& view, CellNumber number) {
    const bool is_position = view.go_to(number);
    for (Side side : {kAttacker, kDefender}) {
      const Cell cell = cells_[side][number];
      if (!is_position || view.is_checked(other(side))) {
        if (cell != Code::kIllegal) throw Fault{Fault::kNoPosition, Board(), side};
        continue;
      }
      const std::vector<Successor>& successors = view.successors(side);
      if (cell != best_of(view, successors, side))
        throw Fault{Fault::kWrongValue, view.board(), side};
      const bool claims_to_hold = cell == Code::kDrawn || cell == Code::kDrawAtLeast;
      if (claims_to_hold && !holds_at_once(view, successors, side))
        waiting_[side][row_of(number)] |= point_of(number);
    }
  }

  Cell cell_after(const Forward& view, Successor next, Side mover) const {
    if (next.number != kElsewhere) return cells_[other(mover)][next.number];
    return sources_.cell(view.placement_after(next.move), other(mover));
  }

  Cell best_of(const Forward& view, const std::vector<Successor>& successors, Side side) const {
    Cell best = Code::mated_in(0);
    bool can_draw = false;
    for (const Successor next : successors) {
      const Cell after = cell_after(view, next, side);
      best = std::max(best, Code::before_move(after));
      can_draw |= after == Code::kDrawn;
    }
    return best == Code::kOpen && can_draw ? Code::kDrawAtLeast : best;
  }

  bool keeps_draw(const Forward& view, Successor next, Side mover) const {
    return cell_after(view, next, mover) <= Code::kDrawn;
  }

  // Whether a move keeps the draw and is idle, or leaves the part and so is on no cycle.
  bool holds_at_once(Forward& view, const std::vector<Successor>& successors, Side side) const {
    return std::any_of(successors.begin(), successors.end(), [&](Successor next) {
      return keeps_draw(view, next, side) &&
             (next.number == kElsewhere || is_idle(view.board(), next.move));
    });
  }

  // From every position that waits for an idle move, the holder must be able to force one.
  void check_holds(Side holder) {
    std::vector<CellNumber> waiting;
    for (std::size_t row = 0; row < layout_.rows(); ++row)
      waiting_[holder][row].each([&](Point at) { waiting.push_back(row * kCellsPerRow + at); });
    while (!waiting.empty()) {
      std::vector<std::uint8_t> freed(waiting.size());
      crew_.run(waiting.size(), waiting.size(), [&](std::size_t at, int hand) {
        freed[at] = can_stop_waiting(views_[hand], waiting[at], holder);
      });
      std::size_t kept = 0;
      for (std::size_t at = 0; at < waiting.size(); ++at) {
        if (freed[at])
          waiting_[holder][row_of(waiting[at])] -= point_of(waiting[at]);
        else
          waiting[kept++] = waiting[at];
      }
      if (kept == waiting.size()) fail(Fault::kNotHeld, waiting[0], holder);
      waiting.resize(kept);
    }
  }

  bool can_stop_waiting(Forward& view, CellNumber number, Side holder) const {
    const auto waits = [&](const Successor& next) {
      return next.number != kElsewhere &&
             waiting_[holder][row_of(next.number)].meets(point_of(next.number));
    };
    view.go_to(number);
    const std::vector<Successor> choices = view.successors(holder);
    return std::any_of(choices.begin(), choices.end(), [&](const Successor& choice) {
      if (choice.number == kElsewhere || !keeps_draw(view, choice, holder)) return false;
      view.go_to(choice.number);
      const std::vector<Successor>& replies = view.successors(other(holder));
      return std::none_of(replies.begin(), replies.end(), waits);
    });
  }

  void check_wins_by_rule(Side winner) {
    const Side loser = other(winner);
    std::vector<CellNumber> claimed[2];
    for (CellNumber number = 0; number < layout_.rows() * kCellsPerRow; ++number) {
      if (cells_[winner][number] == Code::kWonByRule) claimed[winner].push_back(number);
      if (cells_[loser][number] == Code::kLostByRule) claimed[loser].push_back(number);
    }
    const std::size_t reds = claimed[kAttacker].size();
    RuleGraph graph;
    for (Side side : {kAttacker, kDefender})
      for (const CellNumber number : claimed[side])
        add_node(graph, number, side, winner, claimed[other(side)], side == kAttacker ? reds : 0);
    graph.solve(crew_);
    RuleGraph::NodeId id = 0;
    for (Side side : {kAttacker, kDefender})
      for (const CellNumber number : claimed[side])
        if (!graph.is_won(id++)) fail(Fault::kNotWonByRule, number, side);
  }

  // `targets` are the other side's claimed positions, whose nodes are numbered from `first_id`.
  void add_node(RuleGraph& graph, CellNumber number, Side side, Side winner,
                const std::vector<CellNumber>& targets, std::size_t first_id) {
    if (number % 1024 == 0) crew_.check_stop();
    const Cell claim = side == winner ? Code::kLostByRule : Code::kWonByRule;
    Forward& view = views_[0];
    view.go_to(number);
    std::vector<RuleGraph::Edge> edges;
    bool settled = false;
    for (const Successor& next : view.successors(side)) {
      if (cell_after(view, next, side) != claim) continue;
      if (next.number == kElsewhere) {
        settled |= side == winner;
        continue;
      }
      const auto at = std::lower_bound(targets.begin(), targets.end(), next.number);
      edges.push_back({RuleGraph::NodeId(first_id + (at - targets.begin())),
                       view.gives_check(next.move, side)});
    }
    graph.add(side == winner, settled, edges);
  }

  [[noreturn]] void fail(Fault::Kind kind, CellNumber number, Side to_move) {
    views_[0].go_to(number);
    throw Fault{kind, views_[0].board(), to_move};
  }

  const Layout& layout_;
  const Sources<Cell> sources_;
  const Crew& crew_;
  const Cell* const cells_[2];
  Pages<Points> waiting_[2];  // said to hold, but with no idle move that does
  std::deque<Forward> views_;
};

}  // namespace

std::optional<Fault> verify_part(const Part& part, const Directory& parts, const ReadSide& read,
                                 const Crew& crew) {
  const int number = parts.find(part).value();
  try {
    try {
      Verifier<Narrow>(number, parts, read, crew).run();
    } catch (const TooLong&) {
      Verifier<Wide>(number, parts, read, crew).run();
    }
  } catch (const Fault& fault) {
    return fault;
  }
  return std::nullopt;
}

}  // namespace xq::endgame

// The first stage: which positions are legal, and what each can get by leaving the part.
#pragma once

#include "endgame/ledger.h"
#include "endgame/scene.h"
#include "endgame/sources.h"
#include "endgame/sweeper.h"

namespace xq::endgame {

// The best of several exits, for each cell of a row. It is the worst for the side that moves next.
template <class Cell>
class BestExit {
 public:
  BestExit() { std::fill_n(least_, kCellsPerRow, Code::kIllegal); }

  XQ_INLINE void offer(Point point, Cell after) {
    least_[point] = std::min(least_[point], after);
    if (after == Code::kOpen) open_ |= grid.only[point];
  }

  XQ_INLINE void offer(const Cell* after, Points playable, bool may_be_open) {
    const Flags flags = flags_of(playable);
    for (int i = 0; i < kCellsPerRow; ++i) {
      const Cell cell = after[i] | Cell(~flags.of[i]);
      least_[i] = cell < least_[i] ? cell : least_[i];
    }
    if (may_be_open) open_ |= where_equal(after, Code::kOpen) & playable;
  }

  XQ_INLINE void write(Points legal, Cell* __restrict row) {
    // The one pair of values of which neither is the better: together they leave a draw in hand.
    open_.each([&](Point point) {
      if (least_[point] == Code::kDrawn) least_[point] = Code::kDrawAtMost;
    });
    const Flags flags = flags_of(legal);
    for (int i = 0; i < kCellsPerRow; ++i)
      row[i] = Code::before_move(least_[i]) | Cell(~flags.of[i]);
  }

 private:
  using Code = Codes<Cell>;

  Cell least_[kCellsPerRow];
  Points open_ = kNoPoints;
};

template <class Cell>
class Exits {
 public:
  Exits(Sweeper& sweeper, const Sources<Cell>& sources, Ledger<Cell> (&ledgers)[2])
      : sweeper_(sweeper),
        atlas_(sweeper.atlas()),
        sources_(sources),
        ledgers_(ledgers),
        runner_(atlas_.runner()),
        hunter_(other(side_of(runner_))),
        without_runner_(atlas_.layout().rows()) {}

  void run() {
    sweeper_.each_row([&](const Row& row) { find_legal(row); });
    sweeper_.each_row([&](const Row& row) { find_exits(row); });
  }

 private:
  using Code = Codes<Cell>;
  using View = typename Sources<Cell>::View;
  static constexpr Man kNobody = {0, 0};

  Placement placement_of(const Row& row) const {
    Placement placement;
    placement.material = atlas_.layout().part().material - one(runner_);
    std::copy_n(row.sheet.keys, 2, placement.guards);
    for (const Piece piece : atlas_.attackers()) {
      placement.attackers[placement.size] = {piece, row.array.points[placement.size]};
      ++placement.size;
    }
    return placement;
  }

  void find_legal(const Row& row) {
    const std::size_t number = row.number();
    without_runner_[number] = Code::kIllegal;
    if (row.overlaps()) return;
    const Scene scene(atlas_, row);
    const Points free = grid.domain[runner_] - scene.occupied();
    const Points exposed[2] = {scene.exposed(kAttacker), scene.exposed(kDefender)};
    for (Side side : {kAttacker, kDefender}) {
      const Points legal = free - exposed[other(side)];
      ledgers_[side].checked[number] = exposed[side] & legal;
      ledgers_[side].unwon[number] = legal;
      ledgers_[side].defence[number].unlost = legal;
    }
    if (!(exposed[hunter_].left >> kNowhere & 1))
      without_runner_[number] = sources_.cell(placement_of(row), other(hunter_));
  }

  void find_exits(const Row& row) {
    const Scene scene(atlas_, row);
    const Placement placement = placement_of(row);
    for (Side side : {kAttacker, kDefender}) {
      const Points legal = ledgers_[side].unwon[row.number()];
      BestExit<Cell> best;
      if (legal.any()) {
        take_others(row, scene, placement, side, best);
        advance(scene, placement, side, best);
        if (side == hunter_)
          take_runner(row, best);
        else
          take_with_runner(scene, placement, legal, best);
      }
      best.write(legal, ledgers_[side].row(row.number()));
    }
  }

  // Captures in which the runner has no part.
  void take_others(const Row& row, const Scene& scene, const Placement& placement, Side side,
                   BestExit<Cell>& best) const {
    const auto take = [&](Man man, Man victim) {
      const Points playable = scene.hits(man, victim.point);
      if (playable.any()) play(placement, man, victim.point, victim, playable, best);
    };
    scene.each_attacker(other(side), [&](Man victim) {
      scene.each_attacker(side, [&](Man man) { take(man, victim); });
      for (int i = 0; i < row.sheet.sizes[side]; ++i) take(row.sheet.guards[side][i], victim);
    });
    scene.each_attacker(side, [&](Man man) {
      if (grid.reach[man.piece][man.point].meets(row.sheet.occupied))
        scene.each_escort(other(side), [&](Man victim) { take(man, victim); });
    });
  }

  // Soldiers' steps forward, to a point that is empty or the runner's.
  void advance(const Scene& scene, const Placement& placement, Side side,
               BestExit<Cell>& best) const {
    scene.each_attacker(side, [&](Man man) {
      if (kind_of(man.piece) != kSoldier) return;
      const Points ahead = grid.reach[man.piece][man.point] & grid.file[man.point];
      (ahead - scene.occupied()).each([&](Point to) {
        play(placement, man, to, kNobody, kAllCells, best);
        if (side != hunter_) return;
        Placement after = placement;
        after.move(man, to);
        best.offer(to, sources_.cell(after, other(side)));
      });
    });
  }

  void take_with_runner(const Scene& scene, const Placement& placement, Points legal,
                        BestExit<Cell>& best) const {
    const auto take = [&](Man victim) {
      const Points origins = scene.lines().attacking(runner_, victim.point) & legal;
      if (!origins.any()) return;
      Placement after = placement;
      after.remove(victim);
      const View& view = view_after(side_of(runner_), victim, kNobody);
      const Found found = view.layout.row_of(after);
      const Cell cell = view.cells->of[found.number * kCellsPerRow + found.cell(victim.point)];
      origins.each([&](Point point) { best.offer(point, cell); });
    };
    scene.each_attacker(hunter_, take);
    scene.each_escort(hunter_, take);
  }

  // Taking the runner is a move within the part, to a row that then has no runner.
  void take_runner(const Row& row, BestExit<Cell>& best) const {
    const Points occupied = row.occupied();
    for (const Link link : atlas_.links(row.sheet, hunter_))
      if (!occupied.meets(grid.only[link.eye]))
        best.offer(link.target, without_runner_[atlas_.row_after(row, link)]);
    for (const Atlas::Steps& steps : atlas_.forward(hunter_)) {
      const bool jumps = kind_of(atlas_.layout().groups()[steps.group].piece) == kCannon;
      for (const Step& step : steps.from(row.array)) {
        const Points between = step.gate & occupied;
        if (jumps ? between.any() && !between.several() : !between.any())
          best.offer(step.target, without_runner_[row.number() + step.delta]);
      }
    }
  }

  void play(Placement placement, Man man, Point to, Man victim, Points playable,
            BestExit<Cell>& best) const {
    if (victim.piece) placement.remove(victim);
    placement.move(man, to);
    const bool advances = kind_of(man.piece) == kSoldier && grid.row[to] != grid.row[man.point];
    const View& view = view_after(side_of(man.piece), victim, advances ? man : kNobody);
    const Found found = view.layout.row_of(placement);
    Cell after[kCellsPerRow];
    copy_row(&view.cells->of[found.number * kCellsPerRow], found.mirrored, after);
    best.offer(after, playable, view.cells->has_open);
  }

  // Where `mover` gets to by taking `victim`, by advancing `soldier`, or by both.
  const View& view_after(Side mover, Man victim, Man soldier) const {
    return views_[mover][slot_of(victim)][slot_of(soldier)].get([&] {
      const auto on_rank = [](Man man, int ahead) {
        const Side side = side_of(man.piece);
        return kind_of(man.piece) == kSoldier ? one_on(side, rank_for(side, man.point) + ahead) : 0;
      };
      Part part = atlas_.layout().part();
      if (victim.piece) part.material -= one(victim.piece);
      part.ranks += on_rank(soldier, 1) - on_rank(soldier, 0) - on_rank(victim, 0);
      return sources_.view(part, other(mover));
    });
  }

  // The same for all the men that are alike in a part: a kind of guard, or a group.
  int slot_of(Man man) const {
    return is_guard(man.piece) ? kind_of(man.piece) : kHorse + atlas_.layout().group_of(man);
  }

  Sweeper& sweeper_;
  const Atlas& atlas_;
  const Sources<Cell>& sources_;
  Ledger<Cell> (&ledgers_)[2];
  const Piece runner_;
  const Side hunter_;           // the side that can take the runner
  Pages<Cell> without_runner_;  // each row's value when it just has
  Lazy<View> views_[2][kHorse + kMaxGroups][kHorse + kMaxGroups];
};

}  // namespace xq::endgame

// The two steps that every stage is made of: from some positions back to those that can move into
// them, and from a position forward to see whether it has a move into some set.
//
// Work is divided among threads by sheets. A visitor may write to its own row alone, and may read
// other rows only of what no visitor writes meanwhile.
#pragma once

#include <algorithm>
#include <deque>

#include "endgame/crew.h"
#include "endgame/frontier.h"
#include "endgame/tray.h"

namespace xq::endgame {

class Sweeper {
 public:
  Sweeper(const Atlas& atlas, const Crew& crew);

  const Atlas& atlas() const { return atlas_; }
  int hands() const { return crew_.hands(); }

  template <class Visit>
  void each_row(Visit&& visit) const {
    const Layout& layout = atlas_.layout();
    crew_.run(layout.sheets(), layout.rows(), [&](std::size_t number, int) {
      const Sheet& sheet = atlas_.sheet(number);
      for (std::uint32_t offset = 0; offset < layout.rows_per_sheet(); ++offset)
        visit(atlas_.row(sheet, offset));
    });
  }

  template <class Visit>
  void each_of(const Frontier& frontier, Visit&& visit) const {
    each_by_hand(frontier, [&](const Row& row, Points points, int) { visit(row, points); });
  }

  // The same, and `visit` is also told which of the crew's hands it runs on.
  template <class Visit>
  void each_by_hand(const Frontier& frontier, Visit&& visit) const {
    const Span<std::uint32_t> sheets = frontier.sheets();
    crew_.run(sheets.last - sheets.first, frontier.rows(), [&](std::size_t at, int hand) {
      const Sheet& sheet = atlas_.sheet(sheets.first[at]);
      for (const Frontier::Entry& entry : frontier.on(sheet.number))
        visit(atlas_.row(sheet, entry.offset), entry.points, hand);
    });
  }

  // Has the next `before` come to a sheet, even if no move leads from it into the frontier.
  void wake(std::uint32_t sheet) {
    if (!is_woken_[sheet]) woken_.push_back(sheet);
    is_woken_[sheet] = true;
  }

  // Visits, once each, the rows from which `mover` can move into `frontier`, with those points.
  // Some of them may be illegal positions. `add_more(sheet, tray)` may add others.
  template <class Visit, class AddMore>
  void before(const Frontier& frontier, Side mover, Visit&& visit, AddMore&& add_more) {
    if (has_one_tray_)
      before_on_one_tray(frontier, mover, visit, add_more);
    else
      before_sheet_by_sheet(frontier, mover, visit, add_more);
    for (const std::uint32_t sheet : woken_) is_woken_[sheet] = false;
    woken_.clear();
  }

  template <class Visit>
  void before(const Frontier& frontier, Side mover, Visit&& visit) {
    before(frontier, mover, visit, [](const Sheet&, Tray) {});
  }

  // Those of `points` from which `mover` has no move into a set of legal positions. `set(row)`
  // gives that set's points on a row.
  template <class Set>
  Points without_move(const Row& row, Points points, Side mover, Set&& set) const {
    const Points occupied = row.occupied();
    const std::size_t number = row.number();
    for (const Atlas::Steps& steps : atlas_.forward(mover)) {
      const Span<Step> list = steps.from(row.array);
      for (const Step* step = list.first; step < list.last;) {
        if (step->gate.meets(occupied)) {
          step += step->in_line;
          continue;
        }
        points -= set(number + step->delta) - step->gate;
        if (!points.any()) return points;
        ++step;
      }
    }
    for (const Link link : atlas_.links(row.sheet, mover)) {
      if (occupied.meets(grid.only[link.eye])) continue;
      const Points there = set(atlas_.row_after(row, link));
      points -= (link.mirrored ? there.mirrored() : there) - grid.only[link.eye];
      if (!points.any()) return points;
    }
    const Piece runner = atlas_.runner();
    if (side_of(runner) != mover) return points;
    const Points here = set(number);
    const Lines lines = atlas_.lines(row);
    Points stuck = kNoPoints;
    points.each([&](Point from) {
      if (!lines.targets(runner, from).meets(here)) stuck |= grid.only[from];
    });
    return stuck;
  }

 private:
  // Each sheet fetches what leads from it into the frontier, on a tray that stays in the cache.
  template <class Visit, class AddMore>
  void before_sheet_by_sheet(const Frontier& frontier, Side mover, Visit& visit,
                             AddMore& add_more) {
    for (const std::uint32_t sheet : frontier.sheets()) {
      wake(sheet);
      for (const Link link : atlas_.links(atlas_.sheet(sheet), mover)) wake(link.sheet);
    }
    crew_.run(woken_.size(), 2 * frontier.rows(), [&](std::size_t at, int hand) {
      const Sheet& sheet = atlas_.sheet(woken_[at]);
      const Tray tray = trays_[hand].tray();
      gather(frontier, mover, sheet, tray);
      add_more(sheet, tray);
      tray.drain(atlas_.layout().rows_per_sheet(), [&](std::uint32_t offset, Points points) {
        visit(atlas_.row(sheet, offset), points);
      });
    });
  }

  // Where sheets are small, most have nothing to fetch, so the frontier is sent to them instead.
  template <class Visit, class AddMore>
  void before_on_one_tray(const Frontier& frontier, Side mover, Visit& visit, AddMore& add_more) {
    constexpr std::size_t kSheetsPerTask = 32 * Tray::kRowsPerWord;
    const Layout& layout = atlas_.layout();
    const Tray whole = trays_[0].tray();
    scatter(frontier, mover, whole);
    for (const std::uint32_t number : woken_)
      add_more(atlas_.sheet(number), whole.from(atlas_.sheet(number).first_row));
    const auto size = std::uint32_t(layout.rows_per_sheet());
    const std::size_t tasks = (layout.sheets() + kSheetsPerTask - 1) / kSheetsPerTask;
    crew_.run(tasks, 2 * frontier.rows(), [&](std::size_t task, int) {
      const std::size_t first = task * kSheetsPerTask;
      const std::size_t sheets = std::min(kSheetsPerTask, layout.sheets() - first);
      whole.from(first * size).drain(sheets * size, [&](std::uint32_t row, Points points) {
        visit(atlas_.row(atlas_.sheet(first + row / size), row % size), points);
      });
    });
  }

  void gather(const Frontier& frontier, Side mover, const Sheet& sheet, Tray tray) const;
  void scatter(const Frontier& frontier, Side mover, Tray whole) const;

  const Atlas& atlas_;
  const Crew& crew_;
  const bool has_one_tray_;
  std::deque<TrayStore> trays_;  // one for the whole part, or a sheet's for each hand
  std::vector<std::uint32_t> woken_;
  std::vector<std::uint8_t> is_woken_;
};

}  // namespace xq::endgame

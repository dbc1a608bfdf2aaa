#include "endgame/sweeper.h"

namespace xq::endgame {
namespace {

constexpr std::size_t kMostRowsOfSmallSheet = 45;

using Entries = std::vector<Frontier::Entry>;

// A link is followed forward from the sheet in hand, so it does not matter that a symmetric sheet
// holds both mirror images of its positions while other sheets hold one.
void unmove_guard(const Atlas& atlas, Link link, const Entries& entries, Tray tray) {
  const Points eye = grid.only[link.eye];
  if (!link.mirrored && link.eye == kNowhere) {
    for (const Frontier::Entry& entry : entries) tray.add(entry.offset, entry.points);
    return;
  }
  for (const Frontier::Entry& entry : entries) {
    const std::uint32_t offset = link.mirrored ? atlas.array(entry.offset).mirrored : entry.offset;
    if (atlas.array(offset).occupied.meets(eye)) continue;
    tray.add(offset, (link.mirrored ? entry.points.mirrored() : entry.points) - eye);
  }
}

void unmove_group(const Atlas& atlas, const Sheet& sheet, const Atlas::Steps& steps,
                  const Entries& entries, Tray tray) {
  for (const Frontier::Entry entry : entries) {
    const Row row = atlas.row(sheet, entry.offset);
    const Points occupied = row.occupied();
    const Span<Step> list = steps.from(row.array);
    for (const Step* step = list.first; step < list.last;) {
      if (step->gate.meets(occupied)) {
        step += step->in_line;
        continue;
      }
      tray.add(entry.offset + step->delta, entry.points - step->gate);
      ++step;
    }
  }
}

void unmove_runner(const Atlas& atlas, const Sheet& sheet, const Entries& entries, Tray tray) {
  const Piece runner = atlas.runner();
  for (const Frontier::Entry entry : entries) {
    const Lines lines = atlas.lines(atlas.row(sheet, entry.offset));
    Points origins = kNoPoints;
    entry.points.each([&](Point to) { origins |= lines.origins(runner, to); });
    tray.add(entry.offset, origins);
  }
}

void unmove_attackers(const Atlas& atlas, const Sheet& sheet, Side mover, const Entries& entries,
                      Tray tray) {
  for (const Atlas::Steps& steps : atlas.backward(mover))
    unmove_group(atlas, sheet, steps, entries, tray);
  if (side_of(atlas.runner()) == mover) unmove_runner(atlas, sheet, entries, tray);
}

}  // namespace

Sweeper::Sweeper(const Atlas& atlas, const Crew& crew)
    : atlas_(atlas),
      crew_(crew),
      has_one_tray_(atlas.layout().rows_per_sheet() <= kMostRowsOfSmallSheet),
      is_woken_(atlas.layout().sheets()) {
  const Layout& layout = atlas.layout();
  for (int hand = 0; hand < (has_one_tray_ ? 1 : crew.hands()); ++hand)
    trays_.emplace_back(has_one_tray_ ? layout.rows() : layout.rows_per_sheet());
}

void Sweeper::gather(const Frontier& frontier, Side mover, const Sheet& sheet, Tray tray) const {
  for (const Link link : atlas_.links(sheet, mover))
    unmove_guard(atlas_, link, frontier.on(link.sheet), tray);
  unmove_attackers(atlas_, sheet, mover, frontier.on(sheet.number), tray);
}

// A guard's move can be played backwards, so the same links serve.
void Sweeper::scatter(const Frontier& frontier, Side mover, Tray whole) const {
  const std::size_t size = atlas_.layout().rows_per_sheet();
  for (const std::uint32_t number : frontier.sheets()) {
    const Sheet& sheet = atlas_.sheet(number);
    for (const Frontier::Entry& entry : frontier.on(number)) {
      const Array& array = atlas_.array(entry.offset);
      const std::uint32_t offsets[2] = {entry.offset, array.mirrored};
      const Points images[2] = {entry.points, entry.points.mirrored()};
      for (const Link link : atlas_.links(sheet, mover)) {
        if (array.occupied.meets(grid.only[link.eye])) continue;
        const auto send = [&](bool mirrored) {
          const Points eye = grid.only[mirrored ? grid.mirrored[link.eye] : link.eye];
          whole.add(link.sheet * size + offsets[mirrored], images[mirrored] - eye);
        };
        send(link.mirrored);
        // A symmetric sheet holds both images, and the frontier only one.
        if (link.is_to_symmetric) send(!link.mirrored);
      }
    }
    unmove_attackers(atlas_, sheet, mover, frontier.on(number), whole.from(sheet.first_row));
  }
}

}  // namespace xq::endgame

#include "endgame/sweeper.h"

namespace xq::endgame {
namespace {

using Entries = std::vector<Frontier::Entry>;

// A link is followed forward from the sheet in hand, so it does not matter that a symmetric sheet
// holds both mirror images of its positions while other sheets hold one.
void unmove_guard(const Atlas& atlas, Link link, const Entries& entries, Tray& tray) {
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
                  const Entries& entries, Tray& tray) {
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

void unmove_runner(const Atlas& atlas, const Sheet& sheet, const Entries& entries, Tray& tray) {
  const Piece runner = atlas.runner();
  for (const Frontier::Entry entry : entries) {
    const Lines lines = atlas.lines(atlas.row(sheet, entry.offset));
    Points origins = kNoPoints;
    entry.points.each([&](Point to) { origins |= lines.origins(runner, to); });
    tray.add(entry.offset, origins);
  }
}

}  // namespace

void Sweeper::gather(const Frontier& frontier, Side mover, const Sheet& sheet, Tray& tray) const {
  for (const Link link : atlas_.links(sheet, mover))
    unmove_guard(atlas_, link, frontier.on(link.sheet), tray);
  const Entries& entries = frontier.on(sheet.number);
  for (const Atlas::Steps& steps : atlas_.backward(mover))
    unmove_group(atlas_, sheet, steps, entries, tray);
  if (side_of(atlas_.runner()) == mover) unmove_runner(atlas_, sheet, entries, tray);
}

}  // namespace xq::endgame

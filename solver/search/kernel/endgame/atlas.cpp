#include "endgame/atlas.h"

#include <algorithm>

namespace xq::endgame {
namespace {

using Path = std::vector<Point>;

// A piece's targets within the part. Those of one path lie behind one another.
std::vector<Path> paths_from(Piece piece, Point from) {
  std::vector<Path> paths;
  if (kind_of(piece) != kChariot && kind_of(piece) != kCannon) {
    Points targets = grid.reach[piece][from];
    if (kind_of(piece) == kSoldier) targets &= grid.rank[from];
    targets.each([&](Point to) { paths.push_back({to}); });
    return paths;
  }
  for (const auto& [down, right] : {std::pair{0, 1}, {0, -1}, {1, 0}, {-1, 0}}) {
    Path& path = paths.emplace_back();
    int row = grid.row[from] + down, col = grid.col[from] + right;
    for (; row >= 0 && row < kRows && col >= 0 && col < kCols; row += down, col += right)
      path.push_back(grid.point[row * kCols + col]);
  }
  return paths;
}

// The steps of the member on `*mover`, one of the group's `points`, along one path.
void add_steps(const Group& group, std::uint8_t* points, std::uint8_t* mover, const Path& path,
               bool backward, std::vector<Step>& steps) {
  const Point from = *mover;
  const std::int64_t digit = group.digit(points);
  const std::size_t first = steps.size();
  for (const Point to : path) {
    if (std::count(points, points + group.size, to)) continue;
    const Points passed = backward ? grid.gate[to][from] : grid.gate[from][to];
    *mover = to;
    const std::int64_t delta = (group.digit(points) - digit) * std::int64_t(group.stride);
    *mover = from;
    steps.push_back({passed | grid.only[to], std::int32_t(delta), std::uint8_t(to), 0});
  }
  for (std::size_t at = first; at < steps.size(); ++at) steps[at].in_line = steps.size() - at;
}

Atlas::Steps steps_of(const Group& group, int number, bool backward) {
  std::vector<Path> paths[kCellsPerRow];
  for (int place = 0; place < group.places; ++place)
    paths[group.point[place]] = paths_from(group.piece, group.point[place]);
  Atlas::Steps list{number, {}, {0}};
  for (std::uint32_t digit = 0; digit < group.placings; ++digit) {
    std::uint8_t points[kMaxGroups];
    group.unpack(digit, points);
    for (std::uint8_t* mover = points; mover < points + group.size; ++mover)
      for (const Path& path : paths[*mover])
        add_steps(group, points, mover, path, backward, list.steps);
    list.starts.push_back(std::uint32_t(list.steps.size()));
  }
  return list;
}

}  // namespace

Atlas::Atlas(const Layout& layout) : layout_(layout) {
  int number = 0;
  for (const Group& group : layout.groups()) {
    attackers_.insert(attackers_.end(), group.size, group.piece);
    forward_[side_of(group.piece)].push_back(steps_of(group, number, false));
    backward_[side_of(group.piece)].push_back(steps_of(group, number, true));
    ++number;
  }
  sheets_.reserve(layout.sheets());
  for (std::size_t sheet = 0; sheet < layout.sheets(); ++sheet) add_sheet(sheet);
  arrays_.reserve(layout.rows_per_sheet());
  for (std::size_t offset = 0; offset < layout.rows_per_sheet(); ++offset) add_array(offset);
}

void Atlas::add_sheet(std::size_t number) {
  Sheet& sheet = sheets_.emplace_back();
  sheet.number = std::uint32_t(number);
  sheet.first_row = number * layout_.rows_per_sheet();
  layout_.guards_on(number, sheet.keys);
  for (Side side : {kAttacker, kDefender}) {
    sheet.sizes[side] = guards_of(side, sheet.keys[side], sheet.guards[side]);
    for (int i = 0; i < sheet.sizes[side]; ++i) {
      sheet.occupied |= grid.only[sheet.guards[side][i].point];
      sheet.lines.add(sheet.guards[side][i].point);
    }
  }
  for (Side side : {kAttacker, kDefender}) {
    sheet.links[side] = std::uint32_t(links_.size());
    add_links(sheet, side);
  }
  sheet.links[2] = std::uint32_t(links_.size());
}

void Atlas::add_links(const Sheet& sheet, Side mover) {
  for (int i = 0; i < sheet.sizes[mover]; ++i) {
    const Man guard = sheet.guards[mover][i];
    (sheet.lines.targets(guard.piece, guard.point) - sheet.occupied).each([&](Point to) {
      int keys[2] = {sheet.keys[0], sheet.keys[1]};
      keys[mover] += guard_key({guard.piece, std::uint8_t(to)}) - guard_key(guard);
      const Found found = layout_.sheet_of(keys);
      Link link{std::uint32_t(found.number), found.mirrored, layout_.is_symmetric(keys), kNowhere,
                std::uint8_t(to)};
      grid.gate[guard.point][to].each([&](Point eye) { link.eye = eye; });
      links_.push_back(link);
    });
  }
}

void Atlas::add_array(std::size_t offset) {
  Array& array = arrays_.emplace_back();
  const Placement placement = layout_.placement_at(offset);
  for (int i = 0; i < placement.size; ++i) {
    array.points[i] = placement.attackers[i].point;
    array.overlaps |= array.occupied.meets(grid.only[array.points[i]]);
    array.occupied |= grid.only[array.points[i]];
  }
  int number = 0;
  for (const Group& group : layout_.groups())
    array.digits[number++] = std::uint16_t(offset / group.stride % group.placings);
  array.mirrored = std::uint32_t(layout_.offset_of(placement, true));
}

}  // namespace xq::endgame

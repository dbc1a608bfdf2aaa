// Playing one side's moves in a part, for the 512 lanes of a row at once.
#pragma once

#include <utility>

#include "bitbases/part.h"

namespace xq::bitbases {

// Some consecutive ones of the tiles into which a strip's rows fall.
struct TileRange {
  std::size_t first_tile, end_tile;
};

// All the rows of one side to move, for 512 armies of the other. A thread works on those from
// `begin` to `end`, which are its range.
template <class L>
class Strip {
 public:
  XQ_NOINLINE Strip(const Part& part, Side side, std::size_t number, TileRange range, int thread)
      : part(part),
        side(side),
        number(number),
        band(part.band(side)),
        folded(part.layout.folded),
        rows(band.size << folded),
        first(number * part.rows(side)),
        range(range),
        begin(range.first_tile * kLanes << folded),
        end(std::min(rows, range.end_tile * kLanes << folded)),
        own(part.sheets[side][part.band_number[side]].own->data() + first),
        next(part.sheets[side][part.band_number[side]].next->data() + first),
        enemy(part.band(other(side)).strips[number]),
        scratch(*part.workspace.by_thread[thread]),
        paths_(scratch.paths.data()),
        tile_step_(side == kAttacker ? part.strips(kAttacker) : 1),
        first_tile_(side == kAttacker ? number : number * part.strips(kAttacker)) {}

  const Part& part;
  const Side side;
  const std::size_t number;
  const Band& band;
  const std::size_t folded, rows;
  const std::size_t first;  // its first line in an array for the whole part
  const TileRange range;
  const std::size_t begin, end;
  Line *const own, *const next;
  const Occupancy& enemy;
  Workspace::ForThread& scratch;
  std::size_t sent = 0;

  // Must come before any move is played.
  void work_out_paths() {
    if (!std::exchange(has_paths_, true)) L::run([this] { fill_paths(); });
  }

  // The candidates in this range, whichever thread has found them.
  const SparseLines& gather_candidates() const {
    if (end - begin == rows) return scratch.candidates;
    for (const auto& thread : part.workspace.by_thread) {
      if (thread.get() == &scratch) continue;
      for (std::size_t row = begin; (row = thread->candidates.next(row, end)) < end; ++row)
        scratch.candidates.add(row, thread->candidates.template take<L>(row));
    }
    return scratch.candidates;
  }

  // Calls `visit(link, lanes)` with each of a row's links and the lanes in which it is open.
  template <class Visit>
  void each(const Lists<Link>& lists, std::size_t row, Visit&& visit) const {
    const std::uint32_t flip = std::uint32_t(row & folded);
    for (const Link link : lists[row >> folded])
      visit(Link{link.to ^ flip, link.path, link.band}, L(paths_[link.path ^ flip]));
  }

  // Of the lanes `among`, those with no move within the band into `target(row)`.
  template <class Target>
  L without_move(std::size_t row, const L& among, Target&& target) const {
    L lanes = among;
    const std::uint32_t flip = std::uint32_t(row & folded);
    const Span<const Link> moves = band.moves[row >> folded];
    for (const Link* move = moves.first; move != moves.last && lanes.any(); move += kMovesAtOnce)
      for (int i = 0; i < kMovesAtOnce; ++i)
        lanes = lanes - (L(paths_[move[i].path ^ flip]) & target(move[i].to ^ flip));
    return lanes;
  }

  // Of `lanes`, those with no move within the band that is bad for the other side.
  L without_good_move(std::size_t row, const L& lanes) const {
    return without_move(row, lanes, [lines = next](std::size_t to) { return L(lines[to]); });
  }

  L with_good_exit(std::size_t row) const {
    L found;
    each(band.exits, row,
         [&](Link exit, const L& open) { found = found | (open & earlier(&Sheets::next, exit)); });
    return found;
  }

  // Where one of the row's pieces has just been taken, and that is bad for this side.
  L bad_losses(std::size_t row) const {
    L found;
    const std::uint32_t flip = std::uint32_t(row & folded);
    for (const Link loss : band.losses[row >> folded])
      found = found | (earlier(&Sheets::own, {loss.to ^ flip, 0, loss.band}) &
                       enemy.piece[loss.path ^ flip]);
    return found;
  }

  L overlaps(std::size_t row) const { return meets(band.points, row, enemy.piece); }
  L checks(std::size_t row) const { return meets(band.checks, row, enemy.general); }
  L attacks(std::size_t row) const { return meets(band.chases, row, enemy.victim); }
  L legal(std::size_t row) const { return L(enemy.listed) - overlaps(row) - checks(row); }

  // For the other side to receive. Rows must come in rising order.
  void send(std::size_t row, const L& bits) {
    if (!bits.any()) return;
    const std::size_t army = row >> folded, at = tile(army / kLanes, row & folded);
    add_row(part.workspace.tiles[at], &part.workspace.changes[at * kLanes], army % kLanes, bits);
    ++sent;
  }

  // In all its ranges.
  std::size_t rows_to_receive() const {
    std::size_t total = 0;
    each_tile({0, band.strips.size()}, [&](std::size_t at, std::size_t) {
      total += part.workspace.tiles[at].columns.count();
    });
    return total;
  }

  // Calls `visit(row, bits)` with what the other side has sent. It must come before any `send`.
  template <class Visit>
  void receive(Visit&& visit) const {
    Line* const lines = scratch.transposed.data();
    each_tile(range, [&](std::size_t at, std::size_t first_row) {
      Tile& tile = part.workspace.tiles[at];
      transpose<L>(tile, &part.workspace.changes[at * kLanes], lines);
      tile.columns.each([&](int army) { visit(first_row + (army << folded), L(lines[army])); });
      tile = {};
    });
  }

  Army army_in_row(std::size_t row) const {
    return army_of(part.armies[side]->keys()[band.first + (row >> folded)], side, row & folded);
  }

  Board board(std::size_t row, int lane) const {
    const Side waiting = other(side);
    const std::size_t at = part.band(waiting).first + number * kLanes + lane;
    Board board;
    put(board, army_in_row(row), side);
    put(board, army_of(part.armies[waiting]->keys()[at], waiting, false), waiting);
    return board;
  }

 private:
  void fill_paths() const {
    Line* path = paths_;
    for (const std::uint64_t word : {0, 0, -1, -1}) L::repeated(word).store(*path++);
    for (const Paths::Node node : part.armies[side]->paths().nodes()) {
      const L occupied = enemy.piece[node.point];
      ((occupied & paths_[node.if_occupied]) | (L(paths_[node.if_empty]) - occupied))
          .store(*path++);
    }
  }

  L meets(const Lists<Link>& lists, std::size_t row, const Line* by_point) const {
    L found;
    each(lists, row, [&](Link link, const L& open) { found = found | (open & by_point[link.to]); });
    return found;
  }

  L earlier(std::unique_ptr<Lines> Sheets::* sheet, Link link) const {
    const std::size_t height = part.rows_in(part.armies[side]->bands()[link.band]);
    return (*(part.sheets[side][link.band].*sheet))[number * height + link.to];
  }

  std::size_t tile(std::size_t own_strip, std::size_t flip) const {
    return (first_tile_ + own_strip * tile_step_) << folded | flip;
  }

  template <class Visit>
  void each_tile(TileRange among, Visit&& visit) const {
    for (std::size_t own_strip = among.first_tile; own_strip < among.end_tile; ++own_strip)
      for (std::size_t flip = 0; flip <= folded; ++flip)
        if (const std::size_t at = tile(own_strip, flip); part.workspace.tiles[at].size)
          visit(at, own_strip * kLanes << folded | flip);
  }

  Line* const paths_;
  const std::size_t tile_step_, first_tile_;
  bool has_paths_ = false;
};

}  // namespace xq::bitbases

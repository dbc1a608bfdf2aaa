#include "bitbases/part.h"

#include "bitbases/game.h"

namespace xq::bitbases {
namespace {

// Calls `visit(first row, rows, lines, blocks)` for a range's blocks, some at a time.
template <class L, class Visit>
void each_batch(const Strip<L>& s, Visit&& visit) {
  const std::size_t padded = s.range.end_tile * kLanes << s.folded;
  Line* const lines = s.scratch.batch.data();
  for (std::size_t first = s.begin; first < padded; first += kRowsInBatch) {
    const std::size_t size = std::min(kRowsInBatch, padded - first);
    visit(first, std::min(size, s.rows - std::min(s.rows, first)), lines, size / kLinesPerBlock);
  }
}

// The claim is proved where the claimant's position is not bad, and where its opponent's is. So
// this turns the bits of a sheet into those of the file, and back.
template <class L>
L converted(const Strip<L>& s, std::size_t row, const L& bits) {
  return s.side == kAttacker ? s.legal(row) - bits : bits;
}

template <class L>
void solve_with(const Part& part, const Transfer& write) {
  Game<L>(part).play();
  if (!write) return;
  for (const Side side : {kAttacker, kDefender})
    over_all_rows<L>(part, side, [&](Strip<L>& s) {
      s.work_out_paths();
      each_batch(s, [&](std::size_t first, std::size_t rows, Line* lines, std::size_t blocks) {
        for (std::size_t at = 0; at < rows; ++at)
          converted<L>(s, first + at, s.own[first + at]).store(lines[at]);
        std::fill(lines + rows, lines + blocks * kLinesPerBlock, Line{});
        write(side, s.number, first, lines, blocks);
      });
    });
}

}  // namespace

void solve(const Part& part, [[maybe_unused]] int vector_bytes, const Transfer& write) {
#ifdef XQ_WIDE_VECTORS
  if (vector_bytes == 64) return solve_with<Lanes<64>>(part, write);
  if (vector_bytes == 32) return solve_with<Lanes<32>>(part, write);
#endif
  solve_with<Lanes<16>>(part, write);
}

void load(const Part& part, const Transfer& read) {
  using L = Lanes<16>;
  for (const Side side : {kAttacker, kDefender}) {
    over_all_rows<L>(part, side, [&](Strip<L>& s) {
      s.work_out_paths();
      each_batch(s, [&](std::size_t first, std::size_t rows, Line* lines, std::size_t blocks) {
        read(side, s.number, first, lines, blocks);
        for (std::size_t row = first; row < first + rows; ++row) {
          const L bad = converted<L>(s, row, lines[row - first]) & s.enemy.listed;
          bad.store(s.own[row]);
          s.send(row, bad | s.bad_losses(row));
        }
      });
    });
    over_all_rows<L>(part, other(side), [&](Strip<L>& s) {
      s.receive([&](std::size_t row, const L& bits) { bits.store(s.next[row]); });
    });
  }
}

}  // namespace xq::bitbases

// A part: the positions with the armies of one band for each side. It is solved as a whole.
#pragma once

#include <cstring>
#include <memory>

#include "base/zeroed_array.h"
#include "bitbases/armies.h"
#include "bitbases/changes.h"
#include "referee/referee.h"

namespace xq::bitbases {

using Lines = ZeroedArray<Line>;

// A part's positions with one side to move, strip after strip. A position is *bad* for the side to
// move if it is legal and the claim comes out against that side.
struct Sheets {
  // The bad ones. While the part is solved: those that the aggressor has yet to win.
  std::unique_ptr<Lines> own;
  // The same rows and lanes with the other side to move: those that are bad for it. Where two
  // pieces share a point, the bit is that of the position after the other side's is taken.
  std::unique_ptr<Lines> next;
};

// Lines of which most are empty, with a flag for each that is not.
class SparseLines {
 public:
  explicit SparseLines(std::size_t size) : lines_(size), flags_(size) {}

  template <class L>
  void add(std::size_t at, const L& bits) const {
    (bits | lines_[at]).store(lines_[at]);
    flags_[at] = kSet;
  }
  Line& operator[](std::size_t at) const { return lines_[at]; }

  // The first flagged line from `at` on, or else some number from `end` on.
  std::size_t next(std::size_t at, std::size_t end) const {
    for (; at < end; at += 8 - at % 8) {
      std::uint64_t eight;
      std::memcpy(&eight, &flags_[at - at % 8], 8);
      if (eight >>= at % 8 * 8) return at + __builtin_ctzll(eight) / 8;
    }
    return end;
  }

  template <class L>
  L take(std::size_t at) const {
    const L bits = lines_[at];
    L().store(lines_[at]);
    flags_[at] = kClear;
    return bits;
  }

 private:
  // Not a character type, which the compiler would take to alias everything.
  enum Flag : std::uint8_t { kClear, kSet };

  Lines lines_;
  ZeroedArray<Flag> flags_;
};

// So many go to or from the file at once.
constexpr std::size_t kRowsInBatch = 64 * kLinesPerBlock;

constexpr long kNodesForThreats = 20000;

// Memory that serves one part after another.
struct Workspace {
  struct ForThread {
    ForThread(std::size_t rows, std::size_t conditions)
        : candidates(rows), paths(conditions), transposed(kLanes), batch(kRowsInBatch) {}
    SparseLines candidates;
    Lines paths, transposed, batch;
    Referee referee{kNodesForThreats};
  };

  Workspace(std::size_t most_tiles, std::size_t most_rows, std::size_t conditions, int threads)
      : tiles(most_tiles),
        changes(most_tiles * kLanes),
        marked{Lines(most_tiles * kLanes), Lines(most_tiles * kLanes)},
        forced(most_tiles * kLanes),
        trap(most_tiles * kLanes) {
    for (int thread = 0; thread < threads; ++thread)
      by_thread.push_back(std::make_unique<ForThread>(most_rows, conditions));
  }

  ZeroedArray<Tile> tiles;
  Lines changes;
  Lines marked[2], forced;
  SparseLines trap;
  std::vector<std::unique_ptr<ForThread>> by_thread;
};

struct Part {
  const Scope& scope;
  const Layout& layout;
  const Armies* armies[2];
  std::size_t band_number[2];
  // By side to move, and by its band. The other side's band is this part's.
  Sheets* sheets[2];
  Workspace& workspace;
  const ThreadPool& pool;
  // If not null: by side to move and bit, the step in which the aggressor won there.
  std::uint16_t* levels[2];

  const Band& band(Side side) const { return armies[side]->bands()[band_number[side]]; }
  std::size_t strips(Side to_move) const { return band(other(to_move)).strips.size(); }
  std::size_t rows(Side to_move) const { return rows_in(band(to_move)); }
  std::size_t lines(Side to_move) const { return strips(to_move) * rows(to_move); }
  // A multiple of eight, so that no two strips share a word of flags.
  std::size_t rows_in(const Band& band) const { return ((band.size << layout.folded) + 7) / 8 * 8; }
};

// Moves the claim's bits for some rows of a strip to or from the file.
using Transfer = std::function<void(Side to_move, std::size_t strip, std::size_t row, Line* lines,
                                    std::size_t blocks)>;

// Each fills the part's sheets. `solve` also writes the part, and `load` reads it instead.
void solve(const Part& part, int vector_bytes, const Transfer& write);
void load(const Part& part, const Transfer& read);

}  // namespace xq::bitbases

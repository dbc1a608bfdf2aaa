// The rows of a part, and the moves that stay within it, listed once before it is solved.
//
// Those are all moves but captures and the forward steps of soldiers other than the runner. A move
// by the runner stays in its row. Any other leads to another row and leaves the runner where it is,
// so it is played for all the runner's points at once, less those in its way.
#pragma once

#include <vector>

#include "endgame/layout.h"
#include "endgame/lines.h"

namespace xq::endgame {

template <class T>
struct Span {
  const T *first, *last;
  const T* begin() const { return first; }
  const T* end() const { return last; }
};

// A move by a guard, which leads to the same offset in another sheet, or to its mirror image.
struct Link {
  std::uint32_t sheet;
  bool mirrored, is_to_symmetric;
  std::uint8_t eye;  // kNowhere but for an elephant
  std::uint8_t target;
};

// A move by an attacker, which leads to another offset in the same sheet.
struct Step {
  Points gate;  // the points that must be empty, the other end of the move among them
  std::int32_t delta;
  std::uint8_t target;
  std::uint8_t in_line;  // this step and the longer ones after it, which share its obstacles
};

// What all the rows of a sheet have in common: the guards.
struct Sheet {
  Points occupied;
  std::size_t first_row;
  std::uint32_t number;
  std::uint32_t links[3];  // Red's begin, Black's begin, and their end
  int keys[2];
  Lines lines;
  Man guards[2][Formations::kMostGuards];  // the general first
  std::uint8_t sizes[2];
};

// What the rows at one offset have in common: the attackers other than the runner.
struct Array {
  Points occupied;
  std::uint32_t mirrored;  // the offset of the mirror image
  std::uint16_t digits[kMaxGroups];
  std::uint8_t points[kMaxGroups];  // in the order of `Atlas::attackers`
  bool overlaps;
};

struct Row {
  const Sheet& sheet;
  const Array& array;
  std::uint32_t offset;

  XQ_INLINE std::size_t number() const { return sheet.first_row + offset; }
  XQ_INLINE Points occupied() const { return sheet.occupied | array.occupied; }
  XQ_INLINE bool overlaps() const { return array.overlaps || sheet.occupied.meets(array.occupied); }
};

class Atlas {
 public:
  // The steps of one group, by its digit.
  struct Steps {
    int group;
    std::vector<Step> steps;
    std::vector<std::uint32_t> starts;

    XQ_INLINE Span<Step> from(const Array& array) const {
      const std::uint32_t* start = &starts[array.digits[group]];
      return {steps.data() + start[0], steps.data() + start[1]};
    }
  };

  explicit Atlas(const Layout& layout);

  const Layout& layout() const { return layout_; }
  Piece runner() const { return layout_.part().runner; }
  const std::vector<Piece>& attackers() const { return attackers_; }

  const Sheet& sheet(std::size_t number) const { return sheets_[number]; }
  const Array& array(std::size_t offset) const { return arrays_[offset]; }
  Row row(const Sheet& sheet, std::uint32_t offset) const {
    return {sheet, arrays_[offset], offset};
  }

  Span<Link> links(const Sheet& sheet, Side mover) const {
    return {links_.data() + sheet.links[mover], links_.data() + sheet.links[mover + 1]};
  }

  XQ_INLINE std::size_t row_after(const Row& row, Link link) const {
    return link.sheet * arrays_.size() + (link.mirrored ? row.array.mirrored : row.offset);
  }

  // The moves out of a row, and those into it. They differ, since a horse's leg is by its origin.
  const std::vector<Steps>& forward(Side mover) const { return forward_[mover]; }
  const std::vector<Steps>& backward(Side mover) const { return backward_[mover]; }

  XQ_INLINE Lines lines(const Row& row) const {
    Lines lines = row.sheet.lines;
    for (std::size_t i = 0; i < attackers_.size(); ++i) lines.add(row.array.points[i]);
    return lines;
  }

 private:
  void add_sheet(std::size_t number);
  void add_links(const Sheet& sheet, Side mover);
  void add_array(std::size_t offset);

  const Layout& layout_;
  std::vector<Piece> attackers_;
  std::vector<Sheet> sheets_;
  std::vector<Link> links_;
  std::vector<Array> arrays_;
  std::vector<Steps> forward_[2], backward_[2];
};

}  // namespace xq::endgame

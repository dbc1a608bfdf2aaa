// The numbering of a part's rows. `solver/tables/index.py` is the same index in Python.
//
// The rows of one pair of formations make a sheet. Within it, a row's offset has one digit for each
// group of like attackers. Of two pairs that are mirror images, only one has a sheet.
#pragma once

#include <vector>

#include "endgame/part.h"

namespace xq::endgame {

constexpr int kMaxGroups = kMaxAttackers - 1;

struct Group {
  Piece piece;
  int rank;  // for soldiers
  int size;
  std::uint32_t placings;
  std::size_t stride;
  int places;                        // how many points its members can stand on
  std::uint8_t point[kSquares];      // by place
  std::uint8_t place[kCellsPerRow];  // by point

  // The digit for members on these points, in any order, and the reverse.
  std::uint32_t digit(const std::uint8_t* points) const;
  void unpack(std::uint32_t digit, std::uint8_t* points) const;
};

// The number of a row or sheet, and whether that holds the mirror image of what was asked for.
struct Found {
  std::size_t number;
  bool mirrored;

  Point cell(Point runner) const { return mirrored ? grid.mirrored[runner] : runner; }
};

class Layout {
 public:
  explicit Layout(const Part& part);

  const Part& part() const { return part_; }
  const std::vector<Group>& groups() const { return groups_; }
  std::size_t sheets() const { return sheets_; }
  std::size_t rows_per_sheet() const { return rows_per_sheet_; }
  std::size_t rows() const { return sheets_ * rows_per_sheet_; }

  // Placements here are without the runner.
  Found sheet_of(const int guards[2]) const;
  std::size_t offset_of(const Placement& placement, bool mirrored) const;
  Found row_of(const Placement& placement) const;

  bool is_symmetric(const int guards[2]) const;
  // The keys of a sheet's formations.
  void guards_on(std::size_t sheet, int guards[2]) const;
  // Its pieces may overlap. The attackers come group by group.
  Placement placement_at(std::size_t row) const;

  int group_of(Man attacker) const { return group_of_[attacker.piece][grid.row[attacker.point]]; }

 private:
  void add_group(Piece piece, int rank, int size);

  Part part_;
  const Formations* formations_[2];
  std::vector<Group> groups_;
  std::size_t sheets_, rows_per_sheet_ = 1;
  std::uint8_t group_of_[16][kRows] = {};
};

}  // namespace xq::endgame

#include "tables/tablebase.h"

#include <algorithm>

namespace xq::tables {

Tablebase::Tablebase(const std::vector<std::string>& names, ReadBlock read, std::size_t cache_bytes,
                     const Tablebase* earlier)
    : directory_(names),
      blocks_(read, cache_bytes / (kRowsPerBlock * kCellsPerRow),
              earlier ? &earlier->blocks_ : nullptr),
      bitbases_(names, read, cache_bytes, earlier ? &earlier->bitbases_ : nullptr) {
  for (int part = 0; part < directory_.size(); ++part)
    files_.push_back(blocks_.number_of(directory_.name(part)));
}

std::optional<Value> Tablebase::look_up(const Board& board, Side to_move) const {
  const std::optional<Placement> placement = Placement::of(board);
  if (!placement) return std::nullopt;
  // Guards cannot check, chase or stalemate.
  if (placement->size == 0) return Value{kDraw, kDraw, kNoMate};
  const std::optional<Address> address = directory_.locate(*placement, to_move);
  if (!address) return std::nullopt;

  std::optional<Value> value;
  blocks_.with(files_[address->part], directory_.name(address->part), address->side,
               address->row / kRowsPerBlock,
               [&](const Bytes& bytes) { value = value_in(bytes, *address); });
  return value;
}

std::optional<Value> Tablebase::value_in(const Bytes& bytes, const Address& address) const {
  const std::size_t before = address.row / kRowsPerBlock * kRowsPerBlock;
  const std::size_t rows = std::min(kRowsPerBlock, directory_.index(address.part).rows() - before);
  const std::size_t cell = (address.row - before) * kCellsPerRow + address.cell;
  if (bytes.size() == rows * kCellsPerRow) return Codes<Narrow>::value(bytes[cell]);
  if (bytes.size() == 2 * rows * kCellsPerRow)
    return Codes<Wide>::value(Wide(bytes[2 * cell] | bytes[2 * cell + 1] << 8));
  return std::nullopt;
}

}  // namespace xq::tables

// A board in 45 bytes, for keeping millions. Two are equal only if every point is.
#pragma once

#include <functional>

#include "board.h"

namespace checker {

class PackedBoard {
 public:
  PackedBoard() = default;
  explicit PackedBoard(const Board& board) {
    for (int point = 0; point < kPoints; ++point) set(point, int(kLetters.find(board[point])));
  }

  Board unpacked() const {
    Board board;
    for (int point = 0; point < kPoints; ++point) board[point] = kLetters[at(point)];
    return board;
  }

  PackedBoard after(Move move) const {
    PackedBoard next = *this;
    next.set(move.to, at(move.from));
    next.set(move.from, 0);
    return next;
  }

  bool operator==(const PackedBoard& other) const { return bytes_ == other.bytes_; }

  // It only says where to look.
  struct Hash {
    std::size_t operator()(const PackedBoard& board) const {
      const auto* data = reinterpret_cast<const char*>(board.bytes_.data());
      return std::hash<std::string_view>()({data, board.bytes_.size()});
    }
  };

 private:
  int at(int point) const { return bytes_[point / 2] >> (point % 2 * 4) & 15; }

  void set(int point, int code) {
    const int shift = point % 2 * 4;
    bytes_[point / 2] = std::uint8_t((bytes_[point / 2] & ~(15 << shift)) | code << shift);
  }

  std::array<std::uint8_t, kPoints / 2> bytes_ = {};
};

}  // namespace checker

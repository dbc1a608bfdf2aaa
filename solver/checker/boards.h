// Keeping millions of boards. Two are equal only if every point is.
#pragma once

#include <functional>
#include <string>

#include "board.h"

namespace checker {

// The point of each piece of a first board, or kTaken. Like pieces are in the order of their
// points.
using Placement = std::array<std::uint8_t, kPoints>;

// A numbered list of boards that arise from one. Each takes a byte for each of that one's pieces.
class Boards {
 public:
  Boards(const Board& first, std::size_t most) {
    for (const char letter : kLetters.substr(1))
      for (int point = 0; point < kPoints; ++point)
        if (first[point] == letter) {
          first_[letters_.size()] = std::uint8_t(point);
          letters_ += letter;
        }
    points_.reserve(most * letters_.size());
  }

  const Placement& first() const { return first_; }
  void resize(std::size_t count) { points_.resize(count * letters_.size()); }

  void set(std::size_t index, const Placement& placement) {
    std::copy_n(placement.begin(), letters_.size(), points_.begin() + index * letters_.size());
  }

  bool is(std::size_t index, const Placement& placement) const {
    return std::equal(at(index), at(index + 1), placement.begin());
  }

  Placement placement(std::size_t index) const {
    Placement found = {};
    std::copy(at(index), at(index + 1), found.begin());
    return found;
  }

  Board board(std::size_t index) const {
    Board board;
    board.fill('.');
    const std::uint8_t* const points = at(index);
    for (std::size_t piece = 0; piece < letters_.size(); ++piece)
      if (points[piece] != kTaken) board[points[piece]] = letters_[piece];
    return board;
  }

  // The move must be legal.
  Placement after(Placement placement, Move move) const {
    if (const std::size_t taken = piece_on(placement, move.to); taken < letters_.size())
      put(placement, taken, kTaken);
    put(placement, piece_on(placement, move.from), move.to);
    return placement;
  }

  // It only says where to look.
  std::size_t hash(const Placement& placement) const {
    return std::hash<std::string_view>()(as_text(placement));
  }

 private:
  static constexpr std::uint8_t kTaken = 127;

  const std::uint8_t* at(std::size_t index) const {
    return points_.data() + index * letters_.size();
  }

  std::string_view as_text(const Placement& placement) const {
    return {reinterpret_cast<const char*>(placement.data()), letters_.size()};
  }

  std::size_t piece_on(const Placement& placement, int point) const {
    return as_text(placement).find(char(point));
  }

  void put(Placement& placement, std::size_t piece, std::uint8_t point) const {
    const char letter = letters_[piece];
    for (; piece > 0 && letters_[piece - 1] == letter && placement[piece - 1] > point; --piece)
      placement[piece] = placement[piece - 1];
    for (; letters_[piece + 1] == letter && placement[piece + 1] < point; ++piece)
      placement[piece] = placement[piece + 1];
    placement[piece] = point;
  }

  std::string letters_;
  Placement first_ = {};
  std::vector<std::uint8_t> points_;
};

}  // namespace checker

// How a check ends early, and what it asks of the program around it.
#pragma once

#include <functional>
#include <string_view>

#include "board.h"

namespace checker {

// The certificate does not prove its claim. The codes are those of the Python checker.
struct Rejected {
  const char* code;
  std::size_t node = 0;
};

// A limit is passed, so the certificate is neither accepted nor rejected.
struct Unchecked {
  const char* code;
  std::size_t node = 0;
};

constexpr std::size_t kMostBytes = std::size_t(1) << 30, kMostNodes = 16'000'000;
constexpr std::size_t kNodesBetweenReports = 1000;

inline void require(bool condition, const char* code, std::size_t node = 0) {
  if (!condition) throw Rejected{code, node};
}

// Either function may throw, to end the check.
struct Host {
  // Vouches for a table node, and gives the length of its mate. A `move` from 0 to 0 is none.
  std::function<std::size_t(std::size_t node, const Board&, Move, std::string_view table)> table;
  // Is told now and then how many nodes are done.
  std::function<void(std::size_t)> report;

  void count(std::size_t done) const {
    if (done % kNodesBetweenReports == 0) report(done);
  }
};

}  // namespace checker

// Exhaustive search in either mode.
#pragma once

#include "mate/check_search.h"
#include "mate/full_search.h"

namespace xq {

inline Bounds attack_in(Context& c, Key key, int left, Mode mode) {
  return mode == kAnyMove ? attack_freely(c, key, left) : attack_by_checks(c, key, left);
}

inline Bounds defend_in(Context& c, Key key, int left, Mode mode) {
  return mode == kAnyMove ? defend_against_all(c, key, left) : defend_against_checks(c, key, left);
}

}  // namespace xq

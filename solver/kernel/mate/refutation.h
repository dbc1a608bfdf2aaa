// Writing out the proof that there is no mate: a defence for every attack.
#pragma once

#include <vector>

#include "mate/dfpn/dfpn.h"

namespace xq {

// The defences, in the order that docs/certificates.md gives, which show that the position on the
// board has no mate within `moves_left`, but by `keys`, and by those none in a move less. kMaxMate
// stands for any length. Throws Stopped if the budget ends or there are over `most_nodes`
// positions, and std::logic_error if there is such a mate after all.
std::vector<Move> extract_refutation(Context& c, Dfpn& dfpn, int moves_left,
                                     const std::vector<Move>& keys, std::size_t most_nodes);

}  // namespace xq

// Where the claimant keeps its opponent in a trap only by offending for ever too, which may draw.
#pragma once

#include "bitbases/part.h"

namespace xq::bitbases {

// `attacked` are the trap's positions, with the opponent to move, that an offence may have led to.
// Gives those from which it can keep the claimant offending, as numbers of bits in its sheet.
std::vector<std::size_t> mutual_offences(const Part& part, std::vector<std::size_t> attacked);

}  // namespace xq::bitbases

// Solves one part of a table, given the finished parts that it leads into.
#pragma once

#include "endgame/crew.h"
#include "endgame/sources.h"

namespace xq::endgame {

// Takes the finished cells with Red and with Black to move, `bytes` of each.
using WritePart = std::function<void(const void* red, const void* black, std::size_t bytes)>;

// Cells are one byte unless a mate is longer than `narrow_up_to` moves, or than a byte can hold.
void build_part(const Part& part, const Directory& sources, const ReadSide& read,
                const WritePart& write, const Crew& crew, int narrow_up_to);

}  // namespace xq::endgame

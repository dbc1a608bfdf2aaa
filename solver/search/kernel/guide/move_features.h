// What the network is told about a move, without playing it.
#pragma once

#include <array>

#include "guide/survey.h"
#include "guide/view.h"

namespace xq {

// Where each family of facts starts among the numbers of one kind of piece.
namespace move_feature {

constexpr int kOrigin = 0;                                   // point
constexpr int kOriginFromDefender = kOrigin + kSquares;      // offset from that general
constexpr int kDuty = kOriginFromDefender + View::kOffsets;  // danger, and whom it shields
constexpr int kTarget = kDuty + 4 * 2 * 4;                   // point
constexpr int kTargetFromDefender = kTarget + kSquares;      // offset from that general
constexpr int kTargetFromAttacker = kTargetFromDefender + View::kOffsets;
constexpr int kExchange = kTargetFromAttacker + View::kOffsets;  // victim, danger on landing
constexpr int kProspect = kExchange + 8 * 4 * 2;  // what it then aims at: checks, prey, the palace
constexpr int kForce = kProspect + 3 * 4 * 3;     // the evasions if it checks, the threats it meets
constexpr int kPerKind = kForce + 4 * 16;

constexpr int kAll = 2 * 7 * kPerKind;

}  // namespace move_feature

using MoveFeatures = std::array<std::uint16_t, 9>;

// Describes each of `size` legal moves of the side to move.
template <Side ToMove>
void describe_moves(const Board& b, const Survey& survey, const Move* moves, int size,
                    MoveFeatures* out);

}  // namespace xq

#include "referee/referee.h"

#include "mate/short_mates.h"
#include "referee/wxf.h"

namespace xq {
namespace {

// A longer mate would be costly to miss so often, and to write into certificates.
constexpr long kNodesForAKill = 200;

template <Side Us>
bool is_surely_idle(Board& b, Move move, ThreatSearch& threats) {
  const bool general_flees = origin(move) == b.general(Us) && in_check<Us>(b);
  const ScopedMove<Us> played(b, move);
  return !in_check<other(Us)>(b) && (general_flees || !threats.may_threaten(b, Us));
}

// Whether the defender could take a like piece that can take first.
bool has_offer(const Board& b) {
  return each_capture<kDefender>(b, [&](Move capture) {
    const Square from = origin(capture), to = target(capture);
    return kind_of(b.at(from)) == kind_of(b.at(to)) &&
           is_legal<kAttacker>(b, check_info<kAttacker>(b), move_of(to, from));
  });
}

// Not by a general or a soldier, and not of a guard.
bool is_plain_capture(const Board& b, Move capture) {
  const Kind taker = kind_of(b.at(origin(capture))), victim = kind_of(b.at(target(capture)));
  return taker != kGeneral && taker != kSoldier && victim >= kHorse &&
         has(chaseable_pieces(b, kAttacker), target(capture));
}

}  // namespace

bool Referee::is_idle(Board& board, Move move, Rules rules) {
  if (rules == Rules::kWxf) return wxf::is_idle(board, move);
  if (has(board.pieces(kAttacker), origin(move)))
    return is_surely_idle<kAttacker>(board, move, threats_);
  return is_surely_idle<kDefender>(board, move, threats_);
}

Bitboard Referee::offences(Board& board, Move defence, Rules rules) {
  const Bitboard general = bit(board.general(kAttacker));
  if (gives_check(board, check_info<kAttacker>(board), origin(defence), target(defence)))
    return general;
  if (rules == Rules::kWxf) return wxf::surely_chased(board, defence);
  if (in_check<kDefender>(board)) return kEmpty;
  Board after = board;
  after.make<kDefender>(defence);
  // Most moves threaten nothing, and that search remembers its answers.
  if (!threats_.may_threaten(after, kDefender)) return kEmpty;
  return (is_kill(after) || is_chase(board, after)) && !has_offer(after) ? general : kEmpty;
}

bool Referee::is_kill(Board& after) {
  ShortMates<kDefender> search(after, kNodesForAKill);
  const bool found = search.find(kLongestShortMate).move != kNoMove;
  mate_nodes_ += std::uint64_t(search.nodes());
  return found;
}

bool Referee::is_chase(Board& before, Board& after) {
  const auto has_no_answer = [&](Move capture) {
    if (!is_plain_capture(after, capture)) return false;
    const ScopedMove<kDefender> played(after, capture);
    return !each_capture<kAttacker>(after, [](Move) { return true; }) &&
           !threats_.may_threaten(after, kAttacker);
  };
  return each_capture<kDefender>(after, has_no_answer) && !threats_.may_threaten(before, kDefender);
}

}  // namespace xq

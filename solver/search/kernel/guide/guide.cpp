#include "guide/guide.h"

#include <algorithm>

#include "guide/logarithms.h"
#include "platform/platform.h"

namespace xq {
namespace {

// A defence's odds are trained to go with the square root of its proof's size.
constexpr int kSizePerOdds = 2;

std::uint64_t name_of(Key key, Goal goal) { return key.main + goal; }

int palace_point(Square general) { return geo.row[general] % 7 * 3 + geo.col[general] - 3; }

// Turns each defence's gap from the hardest in odds into its gap from all together in size.
void make_shares(int* gaps, int size) {
  constexpr int kWhole = 20 * kCostUnit;
  std::uint64_t sum = 0;
  for (int i = 0; i < size; ++i) {
    gaps[i] *= kSizePerOdds;
    sum += power(kWhole - gaps[i]);
  }
  const int hardest = logarithm(sum) - kWhole;
  for (int i = 0; i < size; ++i) gaps[i] += hardest;
}

}  // namespace

// Fresh pages are zero, which stands for no advice and for empty boards.
Guide::Guide() : memory_(static_cast<Memory*>(reserve_pages(sizeof(Memory)))) {}

void Guide::Release::operator()(Memory* memory) const { release_pages(memory, sizeof(Memory)); }

template <Side ToMove>
Appraisal Guide::appraise(Board& b, Key key, Goal goal) {
  if (name_ == name_of(key, goal)) return appraisal_;
  name_ = name_of(key, goal);
  appraisal_ = {take_survey<ToMove>(b, survey_), {0, 0}};
  if (appraisal_.sighting != Sighting::kNothing) return appraisal_;
  const View view(b);
  Features tactics;
  add_tactics<ToMove>(b, view, survey_, goal, tactics);
  appraisal_.costs = network.costs(sum_of_pieces(b, view), tactics, ToMove, hidden_);
  return appraisal_;
}

template <Side ToMove>
const Advice& Guide::advise(Board& b, Key key, Goal goal) {
  Advice& advice = memory_->advice[key.main % kAdviceKept];
  if (advice.name_ == name_of(key, goal)) return advice;
  const Appraisal seen = appraise<ToMove>(b, key, goal);
  advice = {};
  advice.name_ = name_;
  advice.hopeful_ = std::int16_t(seen.costs.hopeful);
  advice.mean_ = std::int16_t(seen.costs.mean);
  if (seen.sighting != Sighting::kNothing) return advice;

  Move moves[kMaxMoves];
  const int size = std::min(legal_moves<ToMove>(b, survey_.of[ToMove].siege, moves), Advice::kRoom);
  if (size < 2) return advice;
  MoveFeatures described[Advice::kRoom];
  describe_moves<ToMove>(b, survey_, moves, size, described);
  int gaps[Advice::kRoom];
  network.odds(hidden_, ToMove, described, size, gaps);
  const int best = *std::max_element(gaps, gaps + size);
  for (int i = 0; i < size; ++i) gaps[i] = best - gaps[i];
  if (ToMove == kDefender) make_shares(gaps, size);
  for (int i = 0; i < size; ++i)
    advice.gaps_[i] = std::uint8_t(std::min(gaps[i] / Advice::kGapUnit, Advice::kWidestGap));
  return advice;
}

// Positions that are appraised in turn differ by a few pieces, so only those rows are summed.
const Network::Sum& Guide::sum_of_pieces(const Board& b, const View& view) {
  Placement& last =
      memory_->placements[palace_point(b.general(kAttacker))][palace_point(b.general(kDefender))];
  Features added, removed;
  for (const Side side : {kAttacker, kDefender}) {
    for (int kind = kGeneral; kind <= kSoldier; ++kind) {
      const Piece piece = piece_of(side, Kind(kind));
      const Bitboard now = b.pieces(side, Kind(kind)), before = last.pieces[piece];
      if (now == before) continue;
      for (Bitboard come = now & ~before; come;) add_piece(view, piece, pop(come), added);
      for (Bitboard gone = before & ~now; gone;) add_piece(view, piece, pop(gone), removed);
      last.pieces[piece] = now;
    }
  }
  network.change(last.sum, added, removed);
  return last.sum;
}

template Appraisal Guide::appraise<kAttacker>(Board&, Key, Goal);
template Appraisal Guide::appraise<kDefender>(Board&, Key, Goal);
template const Advice& Guide::advise<kAttacker>(Board&, Key, Goal);
template const Advice& Guide::advise<kDefender>(Board&, Key, Goal);

}  // namespace xq

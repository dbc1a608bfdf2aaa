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

// Fresh pages are zero, which stands for no advice, no studies and empty boards.
Guide::Guide() : memory_(static_cast<Memory*>(reserve_pages(sizeof(Memory)))) {}

void Guide::Release::operator()(Memory* memory) const { release_pages(memory, sizeof(Memory)); }

template <Side ToMove>
const Guide::Study& Guide::study(Board& b, Key key, Goal goal) {
  Study& s = memory_->studies[key.main % kStudiesKept];
  if (s.name == name_of(key, goal)) return s;
  s.name = name_of(key, goal);
  s.appraisal = {take_survey<ToMove>(b, s.survey), {0, 0}};
  if (s.appraisal.sighting != Sighting::kNothing) return s;
  const View view(b);
  Features tactics;
  add_tactics<ToMove>(b, view, s.survey, goal, tactics);
  s.appraisal.costs = network.costs(sum_of_pieces(b, view), tactics, ToMove, s.hidden);
  return s;
}

template <Side ToMove>
Appraisal Guide::appraise(Board& b, Key key, Goal goal) {
  return study<ToMove>(b, key, goal).appraisal;
}

template <Side ToMove>
const Advice& Guide::advise(Board& b, Key key, Goal goal) {
  Advice& advice = memory_->advice[key.main % kAdviceKept];
  if (advice.name_ == name_of(key, goal)) return advice;
  const auto& [name, seen, survey, hidden] = study<ToMove>(b, key, goal);
  advice = {};
  advice.name_ = name;
  advice.hopeful_ = std::int16_t(seen.costs.hopeful);
  advice.mean_ = std::int16_t(seen.costs.mean);
  if (seen.sighting != Sighting::kNothing) return advice;

  Move moves[kMaxMoves];
  const int size = std::min(legal_moves<ToMove>(b, survey.of[ToMove].siege, moves), Advice::kRoom);
  if (size < 2) return advice;
  MoveFeatures described[Advice::kRoom];
  describe_moves<ToMove>(b, survey, moves, size, described);
  int gaps[Advice::kRoom];
  network.odds(hidden, ToMove, described, size, gaps);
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
  for (const Square square : b.differences_from(last.points)) {
    if (last.points[square]) add_piece(view, last.points[square], square, removed);
    if (b.at(square)) add_piece(view, b.at(square), square, added);
    last.points[square] = b.at(square);
  }
  network.change(last.sum, added, removed);
  return last.sum;
}

template Appraisal Guide::appraise<kAttacker>(Board&, Key, Goal);
template Appraisal Guide::appraise<kDefender>(Board&, Key, Goal);
template const Advice& Guide::advise<kAttacker>(Board&, Key, Goal);
template const Advice& Guide::advise<kDefender>(Board&, Key, Goal);

}  // namespace xq

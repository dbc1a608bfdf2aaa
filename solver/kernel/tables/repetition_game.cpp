#include "tables/repetition_game.h"

#include "referee/wxf.h"

namespace xq::tables {

RepetitionGame::RepetitionGame(UnmoveGenerator& generator)
    : generator_(generator),
      cursors_(generator.threads(), Cursor(generator.move_table().index())),
      won_(generator.move_table()),
      lost_(generator.move_table()),
      forced_(generator.move_table().index().rows()),
      seeds_(generator.move_table()),
      trap_attacker_(forced_.size()),
      trap_defender_(forced_.size()),
      candidates_attacker_(generator.move_table()),
      candidates_defender_(generator.move_table()) {}

void RepetitionGame::play(const Setup& setup, const Frontier& conversions) {
  setup_ = setup;
  attacker_ = setup.attacker;
  defender_ = other(attacker_);
  generator_.each_of(conversions, [&](const Row& row, Points points) { win(row, points); });
  ++step_;
  generator_.each_row([&](const Row& row) {
    if (forced_[row.number()].any()) forced_[row.number()] = kNoPoints;
    classify(row, kAllCells);
  });
  attract();
  while (!seeds_.empty()) {
    collect_candidates();
    shrink_to_trap();
    if (setup_.objective == kWinByRule) {
      while (remove_mutual_checks()) remove_escapes();
    } else {
      remove_idle_moves();
    }
    commit_trap();
    attract();
  }
}

void RepetitionGame::win(const Row& row, Points points) {
  points &= setup_.unwon[row.number()];
  if (!points.any()) return;
  setup_.unwon[row.number()] -= points;
  setup_.on_won(row.number(), points);
  won_.add(row, points);
}

void RepetitionGame::lose(const Row& row, Points points) {
  if (!points.any()) return;
  setup_.loss[row.number()].unlost -= points;
  setup_.on_lost(row.number(), points);
  lost_.add(row, points);
}

// Sorts the defender's positions into those that are free, those that are forced, and those lost.
void RepetitionGame::classify(const Row& row, Points points) {
  const LossMasks& loss = setup_.loss[row.number()];
  points &= loss.unlost - loss.saved;
  if (!points.any()) return;
  const Points *const unwon = setup_.unwon, *const marked = setup_.marked;
  points = generator_.without_move(row, points, defender_,
                                   [=](std::size_t at) { return unwon[at] - marked[at]; });
  if (!points.any()) return;
  const Points lost =
      generator_.without_move(row, points, defender_, [=](std::size_t at) { return unwon[at]; });
  lose(row, lost);
  forced_[row.number()] |= points - lost;
  seeds_.add(row, points - lost);
}

// Adds the attractor of `lost_`: all that the attacker can force into it.
void RepetitionGame::attract() {
  while (!lost_.empty()) {
    won_.clear();
    generator_.each_predecessor(lost_, attacker_,
                                [&](const Row& row, Points points) { win(row, points); });
    lost_.clear();
    ++step_;
    generator_.each_predecessor(won_, defender_,
                                [&](const Row& row, Points points) { classify(row, points); });
  }
  won_.clear();
}

// Starts with every forced and marked position that leads to a seed through such positions.
void RepetitionGame::collect_candidates() {
  const auto add_defender = [&](const Row& row, Points points) {
    const std::size_t number = row.number();
    points &= forced_[number];
    if (!points.any()) return;
    points &= setup_.loss[number].unlost - trap_defender_[number];
    trap_defender_[number] |= points;
    candidates_defender_.add(row, points);
    lost_.add(row, points);
  };
  const auto add_attacker = [&](const Row& row, Points points) {
    const std::size_t number = row.number();
    points &= setup_.marked[number];
    if (!points.any()) return;
    points &= setup_.unwon[number] - trap_attacker_[number];
    trap_attacker_[number] |= points;
    candidates_attacker_.add(row, points);
    won_.add(row, points);
  };
  generator_.each_of(seeds_, add_defender);
  seeds_.clear();
  while (!lost_.empty()) {
    generator_.each_predecessor(lost_, attacker_, add_attacker);
    lost_.clear();
    generator_.each_predecessor(won_, defender_, add_defender);
    won_.clear();
  }
}

// Leaves only the positions that the defender cannot get out of.
void RepetitionGame::shrink_to_trap() {
  const Points *const unwon = setup_.unwon, *const trap = trap_attacker_.data();
  generator_.each_of(candidates_defender_, [&](const Row& row, Points points) {
    points -= generator_.without_move(row, points, defender_,
                                      [=](std::size_t at) { return unwon[at] - trap[at]; });
    trap_defender_[row.number()] -= points;
    lost_.add(row, points);
  });
  remove_escapes();
}

// `lost_` has just left the trap. So does the defender's attractor of it.
void RepetitionGame::remove_escapes() {
  const Points* const trap = trap_defender_.data();
  while (!lost_.empty()) {
    generator_.each_predecessor(lost_, attacker_, [&](const Row& row, Points points) {
      points &= trap_attacker_[row.number()];
      if (!points.any()) return;
      points =
          generator_.without_move(row, points, attacker_, [=](std::size_t at) { return trap[at]; });
      trap_attacker_[row.number()] -= points;
      won_.add(row, points);
    });
    lost_.clear();
    generator_.each_predecessor(won_, defender_, [&](const Row& row, Points points) {
      points &= trap_defender_[row.number()];
      if (!points.any()) return;
      trap_defender_[row.number()] -= points;
      lost_.add(row, points);
    });
    won_.clear();
  }
}

// Finds where the attacker keeps the defender in the trap only by checking for ever too, which
// draws. Takes the defender's positions there out of the trap and into `lost_`. False if there are
// none.
bool RepetitionGame::remove_mutual_checks() {
  const Points *const trap = trap_defender_.data(), *const checked = setup_.defender_checked;
  generator_.each_of(candidates_attacker_, [&](const Row& row, Points points) {
    points &= trap_attacker_[row.number()];
    if (!points.any()) return;
    won_.add(row, generator_.without_move(row, points, attacker_,
                                          [=](std::size_t at) { return trap[at] - checked[at]; }));
  });
  if (won_.empty()) return false;
  // In `won_` the attacker must check. Keep those where every check lets the defender come back.
  Frontier other_buffer(generator_.move_table());
  Frontier *bound = &won_, *still_bound = &other_buffer;
  for (;;) {
    generator_.each_predecessor(*bound, defender_, [&](const Row& row, Points points) {
      points &= trap[row.number()] & checked[row.number()];
      if (!points.any()) return;
      trap_defender_[row.number()] -= points;
      lost_.add(row, points);
    });
    std::atomic<bool> stable{true};
    generator_.each_of(*bound, [&](const Row& row, Points points) {
      const Points kept =
          generator_.without_move(row, points, attacker_, [=](std::size_t at) { return trap[at]; });
      if ((points - kept).any()) stable = false;
      still_bound->add(row, kept);
    });
    bound->clear();
    if (stable) break;
    generator_.each_of(
        lost_, [&](const Row& row, Points points) { trap_defender_[row.number()] |= points; });
    lost_.clear();
    std::swap(bound, still_bound);
  }
  won_.clear();
  return !lost_.empty();
}

// The defender is not forced after all where a marked move is idle: its attack is old, or harmless.
void RepetitionGame::remove_idle_moves() {
  generator_.each_with_thread(candidates_defender_, [&](const Row& row, Points points, int thread) {
    Cursor& cursor = cursors_[thread];
    const auto escapes = [&](Cursor::Successor next) {
      return next.number != kElsewhere &&
             setup_.unwon[row_of(next.number)].meets(point_of(next.number)) &&
             wxf::is_idle(cursor.board(), next.move);
    };
    Points free = kNoPoints;
    (points & trap_defender_[row.number()]).each([&](Point point) {
      cursor.go_to(row.number() * kCellsPerRow + point);
      const std::vector<Cursor::Successor>& successors = cursor.successors(defender_);
      if (std::any_of(successors.begin(), successors.end(), escapes)) free |= grid.only[point];
    });
    if (!free.any()) return;
    forced_[row.number()] -= free;
    trap_defender_[row.number()] -= free;
    lost_.add(row, free);
  });
  remove_escapes();
}

void RepetitionGame::commit_trap() {
  ++step_;
  generator_.each_of(candidates_defender_, [&](const Row& row, Points points) {
    lose(row, points & trap_defender_[row.number()]);
    trap_defender_[row.number()] -= points;
  });
  generator_.each_of(candidates_attacker_,
                     [&](const Row& row, Points) { trap_attacker_[row.number()] = kNoPoints; });
  candidates_defender_.clear();
  candidates_attacker_.clear();
}

}  // namespace xq::tables

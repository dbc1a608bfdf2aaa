#include "endgame/traps.h"

#include "cycles/idle.h"

namespace xq::endgame {

Traps::Traps(Sweeper& sweeper)
    : sweeper_(sweeper),
      boards_(sweeper.hands(), Forward(sweeper.atlas().layout())),
      won_(sweeper.atlas()),
      lost_(sweeper.atlas()),
      forced_(sweeper.atlas().layout().rows()),
      seeds_(sweeper.atlas()),
      trap_hunter_(forced_.size()),
      trap_prey_(forced_.size()),
      laid_hunter_(sweeper.atlas()),
      laid_prey_(sweeper.atlas()) {}

void Traps::play(const Game& game, const Frontier& exits) {
  game_ = game;
  hunter_ = game.hunter;
  prey_ = other(hunter_);
  sweeper_.each_of(exits, [&](const Row& row, Points points) { win(row, points); });
  ++step_;
  sweeper_.each_row([&](const Row& row) {
    if (forced_[row.number()].any()) forced_[row.number()] = kNoPoints;
    confine(row, kAllCells);
  });
  force();
  while (!seeds_.empty()) {
    lay_trap();
    tighten();
    if (game_.goal == kWinByRule) {
      while (let_out_mutual_checks()) let_out();
    } else {
      let_out_idle_moves();
    }
    spring();
    force();
  }
}

void Traps::win(const Row& row, Points points) {
  points &= game_.unwon[row.number()];
  if (!points.any()) return;
  game_.unwon[row.number()] -= points;
  game_.record_won(row.number(), points);
  won_.add(row, points);
}

void Traps::lose(const Row& row, Points points) {
  if (!points.any()) return;
  game_.defence[row.number()].unlost -= points;
  game_.record_lost(row.number(), points);
  lost_.add(row, points);
}

// Sorts the prey's positions into those that are free, those that are forced, and those lost.
void Traps::confine(const Row& row, Points points) {
  const Defence& defence = game_.defence[row.number()];
  points &= defence.unlost - defence.barred;
  if (!points.any()) return;
  const Points *const unwon = game_.unwon, *const marked = game_.marked;
  points = sweeper_.without_move(row, points, prey_,
                                 [=](std::size_t at) { return unwon[at] - marked[at]; });
  if (!points.any()) return;
  const Points lost =
      sweeper_.without_move(row, points, prey_, [=](std::size_t at) { return unwon[at]; });
  lose(row, lost);
  forced_[row.number()] |= points - lost;
  seeds_.add(row, points - lost);
}

// Takes in all that the hunter can force into `lost_`.
void Traps::force() {
  while (!lost_.empty()) {
    won_.clear();
    sweeper_.before(lost_, hunter_, [&](const Row& row, Points points) { win(row, points); });
    lost_.clear();
    ++step_;
    sweeper_.before(won_, prey_, [&](const Row& row, Points points) { confine(row, points); });
  }
  won_.clear();
}

// Starts with every forced and marked position that leads to a seed through such positions.
void Traps::lay_trap() {
  const auto lay_prey = [&](const Row& row, Points points) {
    const std::size_t number = row.number();
    points &= forced_[number];
    if (!points.any()) return;
    points &= game_.defence[number].unlost - trap_prey_[number];
    trap_prey_[number] |= points;
    laid_prey_.add(row, points);
    lost_.add(row, points);
  };
  const auto lay_hunter = [&](const Row& row, Points points) {
    const std::size_t number = row.number();
    points &= game_.marked[number];
    if (!points.any()) return;
    points &= game_.unwon[number] - trap_hunter_[number];
    trap_hunter_[number] |= points;
    laid_hunter_.add(row, points);
    won_.add(row, points);
  };
  sweeper_.each_of(seeds_, lay_prey);
  seeds_.clear();
  while (!lost_.empty()) {
    sweeper_.before(lost_, hunter_, lay_hunter);
    lost_.clear();
    sweeper_.before(won_, prey_, lay_prey);
    won_.clear();
  }
}

// Leaves only the positions that the prey cannot get out of.
void Traps::tighten() {
  const Points *const unwon = game_.unwon, *const trap = trap_hunter_.data();
  sweeper_.each_of(laid_prey_, [&](const Row& row, Points points) {
    points -= sweeper_.without_move(row, points, prey_,
                                    [=](std::size_t at) { return unwon[at] - trap[at]; });
    trap_prey_[row.number()] -= points;
    lost_.add(row, points);
  });
  let_out();
}

// `lost_` has just left the trap. So does all that the prey can force into it.
void Traps::let_out() {
  const Points* const trap = trap_prey_.data();
  while (!lost_.empty()) {
    sweeper_.before(lost_, hunter_, [&](const Row& row, Points points) {
      points &= trap_hunter_[row.number()];
      if (!points.any()) return;
      points =
          sweeper_.without_move(row, points, hunter_, [=](std::size_t at) { return trap[at]; });
      trap_hunter_[row.number()] -= points;
      won_.add(row, points);
    });
    lost_.clear();
    sweeper_.before(won_, prey_, [&](const Row& row, Points points) {
      points &= trap_prey_[row.number()];
      if (!points.any()) return;
      trap_prey_[row.number()] -= points;
      lost_.add(row, points);
    });
    won_.clear();
  }
}

// Finds where the hunter keeps the prey in the trap only by checking for ever too, which draws.
// Takes the prey's positions there out of the trap and into `lost_`. False if there are none.
bool Traps::let_out_mutual_checks() {
  const Points *const trap = trap_prey_.data(), *const checked = game_.prey_checked;
  sweeper_.each_of(laid_hunter_, [&](const Row& row, Points points) {
    points &= trap_hunter_[row.number()];
    if (!points.any()) return;
    won_.add(row, sweeper_.without_move(row, points, hunter_,
                                        [=](std::size_t at) { return trap[at] - checked[at]; }));
  });
  if (won_.empty()) return false;
  // In `won_` the hunter must check. Keep those where every check lets the prey come back.
  Frontier other_buffer(sweeper_.atlas());
  Frontier *bound = &won_, *still_bound = &other_buffer;
  for (;;) {
    sweeper_.before(*bound, prey_, [&](const Row& row, Points points) {
      points &= trap[row.number()] & checked[row.number()];
      if (!points.any()) return;
      trap_prey_[row.number()] -= points;
      lost_.add(row, points);
    });
    std::atomic<bool> stable{true};
    sweeper_.each_of(*bound, [&](const Row& row, Points points) {
      const Points kept =
          sweeper_.without_move(row, points, hunter_, [=](std::size_t at) { return trap[at]; });
      if ((points - kept).any()) stable = false;
      still_bound->add(row, kept);
    });
    bound->clear();
    if (stable) break;
    sweeper_.each_of(lost_,
                     [&](const Row& row, Points points) { trap_prey_[row.number()] |= points; });
    lost_.clear();
    std::swap(bound, still_bound);
  }
  won_.clear();
  return !lost_.empty();
}

// The prey is not forced after all where a marked move is idle: its attack is old, or harmless.
void Traps::let_out_idle_moves() {
  sweeper_.each_by_hand(laid_prey_, [&](const Row& row, Points points, int hand) {
    Forward& view = boards_[hand];
    const auto escapes = [&](Forward::Successor next) {
      return next.number != kElsewhere &&
             game_.unwon[row_of(next.number)].meets(point_of(next.number)) &&
             is_idle(view.board(), next.move);
    };
    Points free = kNoPoints;
    (points & trap_prey_[row.number()]).each([&](Point point) {
      view.go_to(row.number() * kCellsPerRow + point);
      const std::vector<Forward::Successor>& successors = view.successors(prey_);
      if (std::any_of(successors.begin(), successors.end(), escapes)) free |= grid.only[point];
    });
    if (!free.any()) return;
    forced_[row.number()] -= free;
    trap_prey_[row.number()] -= free;
    lost_.add(row, free);
  });
  let_out();
}

void Traps::spring() {
  ++step_;
  sweeper_.each_of(laid_prey_, [&](const Row& row, Points points) {
    lose(row, points & trap_prey_[row.number()]);
    trap_prey_[row.number()] -= points;
  });
  sweeper_.each_of(laid_hunter_,
                   [&](const Row& row, Points) { trap_hunter_[row.number()] = kNoPoints; });
  laid_prey_.clear();
  laid_hunter_.clear();
}

}  // namespace xq::endgame

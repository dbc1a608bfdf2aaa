// Solving a part. It is the co-Büchi game of `tables/repetition_game.h`, played on whole rows.
//
// The *aggressor* is the claimant of a win, or the opponent of one that holds. Its winning region
// grows by its attractor and by traps in turn. A position with the aggressor to move is *marked* if
// the other side, the *resister*, has just checked; or, where more than checks count, may have
// killed or chased. A trap is first entered into the sheets as if it were won, and what does not
// bear that out is taken back.
#pragma once

#include <mutex>
#include <utility>

#include "bitbases/mutual_offences.h"
#include "bitbases/passes.h"

namespace xq::bitbases {

template <class L>
class Game {
 public:
  explicit Game(const Part& part)
      : part_(part),
        aggressor_(part.scope.aggressor()),
        resister_(other(aggressor_)),
        trap_(part.workspace.trap),
        marked_(part.workspace.marked),
        forced_(part.workspace.forced),
        has_grown_(part.strips(resister_)),
        received_(std::max(part.strips(kAttacker), part.strips(kDefender))) {}

  void play() {
    start();
    settle(resister_, Phase::kAttract);
    // Checks alone find most traps, and are far fewer than the moves that may chase.
    const Scope& scope = part_.scope;
    // A win under the Chinese rules has one kind of trap, so that the verifier has one test.
    if (scope.goal == Goal::kHold || !scope.counts_chases()) find_traps(false);
    if (scope.counts_chases()) find_traps(true);
    finish();
  }

 private:
  using Strip = bitbases::Strip<L>;

  enum class Phase {
    kGrow,     // the trap takes in what leads to it, through marked positions alone
    kShrink,   // it gives up what can get out
    kAttract,  // what can be forced into the region is won
    kCommit,   // the same, after changes that are in the sheet already
  };

  void find_traps(bool marks_chases) {
    marks_chases_ = marks_chases;
    if (mark())
      while (find_trap()) commit_trap();
  }

  // Where the resister, whose army is the row's, may just have offended. Under the Chinese rules
  // a threat may take a run of checks, and only guards have none.
  L may_offend(const Strip& s, std::size_t row) const {
    if (!marks_chases_) return s.checks(row);
    if (part_.scope.rules == Rules::kChinese) {
      const Army army = s.army_in_row(row);
      if (army[kChariot] | army[kCannon] | army[kHorse] | army[kSoldier])
        return L::repeated(~std::uint64_t(0));
    }
    return s.checks(row) | s.attacks(row);
  }

  static bool is_final(Phase phase) { return phase == Phase::kAttract || phase == Phase::kCommit; }

  template <class... Passes>
  void on_all(Side side, Passes&&... passes) {
    sent_ = over_all_rows<L>(part_, side, passes...);
  }

  // Finds the legal positions, and plays every move once.
  void start() {
    on_all(aggressor_, [&](Strip& s) {
      s.work_out_paths();
      for (std::size_t row = s.begin; row < s.end; ++row) {
        const L open = s.legal(row) - s.with_good_exit(row);
        open.store(s.own[row]);
        s.send(row, open | s.bad_losses(row));
      }
    });
    const auto receive = [&](Strip& s) {
      s.receive([&](std::size_t row, const L& bits) { bits.store(s.next[row]); });
    };
    on_all(resister_, receive, [&](Strip& s) {
      s.work_out_paths();
      for (std::size_t row = s.begin; row < s.end; ++row) {
        const L open = s.legal(row) - s.with_good_exit(row), lost = s.without_good_move(row, open);
        (open - lost).store(s.own[row]);
        s.send(row, lost | s.bad_losses(row));
        note_level(s, row, lost);
      }
    });
    step(aggressor_, Phase::kAttract);
  }

  // The sides answer each other's changes until there are none.
  void settle(Side side, Phase phase) {
    for (; sent_; side = other(side)) step(side, phase);
  }

  // One side takes in what the other has changed, and changes what follows from that.
  void step(Side side, Phase phase) {
    level_ += is_final(phase);
    sent_ = each_range<L>(
        part_, side, 4 * sent_, [&](Strip& s) { count_changes(s, phase); },
        [&](Strip& s) { receive_changes(s, phase); }, [&](Strip& s) { answer_changes(s, phase); });
  }

  void count_changes(Strip& s, Phase phase) {
    if (s.begin != 0) return;
    received_[s.number] = s.rows_to_receive();
    if (received_[s.number] && s.side == resister_ && phase == Phase::kGrow)
      has_grown_[s.number] = true;
  }

  // Tracing a change back costs about as much as looking at a row, which must often follow.
  bool is_dense(const Strip& s, Phase phase) const {
    return received_[s.number] * (s.side == aggressor_ && phase != Phase::kShrink ? 2 : 3) > s.rows;
  }

  void receive_changes(Strip& s, Phase phase) const {
    if (!received_[s.number]) return;
    const bool traces_back = !is_dense(s, phase);
    const bool unmarks = s.side == resister_ && is_marked_ && is_final(phase);
    if (traces_back) s.work_out_paths();
    const SparseLines& candidates = s.scratch.candidates;
    s.receive([&](std::size_t row, const L& bits) {
      if (phase != Phase::kCommit) (bits ^ s.next[row]).store(s.next[row]);
      if (unmarks)
        (L(marked_[resister_][s.first + row]) - bits).store(marked_[resister_][s.first + row]);
      if (!traces_back) return;
      s.each(s.band.origins, row,
             [&](Link origin, const L& open) { candidates.add(origin.to, bits & open); });
    });
  }

  void answer_changes(Strip& s, Phase phase) const {
    if (!received_[s.number]) return;
    s.work_out_paths();
    const bool dense = is_dense(s, phase);
    const SparseLines& candidates = s.gather_candidates();
    for (std::size_t row = s.begin; (row = dense ? row : candidates.next(row, s.end)) < s.end;
         ++row) {
      const L lanes = dense ? L::repeated(~std::uint64_t(0)) : candidates.take<L>(row);
      change(s, row,
             s.side == aggressor_ ? aggressors_changes(s, row, lanes, phase, dense)
                                  : resisters_changes(s, row, lanes, phase, dense));
    }
  }

  // Unless `is_dense`, each of the lanes `among` has a move to a position that has changed.
  L aggressors_changes(Strip& s, std::size_t row, const L& among, Phase phase,
                       bool is_dense) const {
    L lanes = among;
    if (!is_final(phase)) lanes = lanes & marked_[aggressor_][s.first + row];
    lanes = phase == Phase::kShrink ? lanes - s.own[row] : lanes & s.own[row];
    if (phase != Phase::kShrink && !is_dense) return lanes;
    const L unwon = s.without_good_move(row, lanes);
    return phase == Phase::kShrink ? unwon : lanes - unwon;
  }

  L resisters_changes(Strip& s, std::size_t row, const L& among, Phase phase, bool is_dense) const {
    const std::size_t at = s.first + row;
    L lanes = among & (phase == Phase::kShrink ? trap_[at] : s.own[row]);
    if (phase == Phase::kGrow) {
      lanes = lanes & forced_[at];
      if (lanes.any()) trap_.add(at, lanes);
      return lanes;
    }
    const L lost = phase == Phase::kShrink && !is_dense ? L() : s.without_good_move(row, lanes);
    if (phase == Phase::kShrink) {
      (L(trap_[at]) - (lanes - lost)).store(trap_[at]);
      return lanes - lost;
    }
    // Between traps, `trap_` gathers the seeds of the next: what may have lost a move.
    if (is_marked_ && (lanes - lost).any()) trap_.add(at, lanes - lost);
    return lost;
  }

  L without_unmarked_move(Strip& s, std::size_t row, const L& lanes) const {
    const Line *next = s.next, *marked = &marked_[resister_][s.first];
    return s.without_move(row, lanes, [=](std::size_t to) { return L(next[to]) - marked[to]; });
  }

  void change(Strip& s, std::size_t row, const L& lanes) const {
    if (!lanes.any()) return;
    (lanes ^ s.own[row]).store(s.own[row]);
    s.send(row, lanes);
    note_level(s, row, lanes);
  }

  void note_level(const Strip& s, std::size_t row, const L& lanes) const {
    if (std::uint16_t* levels = part_.levels[s.side])
      lanes.line().each([&](int lane) { levels[(s.first + row) * kLanes + lane] = level_; });
  }

  // Both sides get the marks, and every open position is a seed. False if there are none.
  bool mark() {
    on_all(resister_, [&](Strip& s) {
      s.work_out_paths();
      for (std::size_t row = s.begin; row < s.end; ++row) {
        L marked = s.next[row];
        // A capture is on no cycle.
        if (marked.any()) marked = (marked & may_offend(s, row)) - s.overlaps(row);
        marked.store(marked_[resister_][s.first + row]);
        s.send(row, marked);
      }
    });
    if (!sent_) return false;
    on_all(aggressor_, [&](Strip& s) {
      Line* marked = &marked_[aggressor_][s.first];
      std::fill(marked + s.begin, marked + s.end, Line{});
      s.receive([&](std::size_t row, const L& bits) { bits.store(marked[row]); });
    });
    on_all(resister_, [&](Strip& s) {
      std::fill_n(&forced_[s.first + s.begin], s.end - s.begin, Line{});
      for (std::size_t row = s.begin; row < s.end; ++row)
        if (L(s.own[row]).any()) trap_.add(s.first + row, L(s.own[row]));
    });
    return is_marked_ = true;
  }

  // Calls `visit(strip, row, lanes)` with each row of the trap, and keeps what that returns.
  template <class Visit>
  void on_trap(Visit&& visit) {
    on_all(resister_, [&](Strip& s) {
      const std::size_t end = s.first + s.end;
      for (std::size_t at = s.first + s.begin; (at = trap_.next(at, end)) < end; ++at) {
        s.work_out_paths();
        const L kept = visit(s, at - s.first, trap_.take<L>(at));
        if (kept.any()) trap_.add(at, kept);
      }
    });
  }

  // Takes `escapes(strip, row, lanes)` out of the trap, and all that can then get out too.
  template <class Escapes>
  void release(Escapes&& escapes) {
    on_trap([&](Strip& s, std::size_t row, const L& lanes) {
      const L free = escapes(s, row, lanes);
      change(s, row, free);
      return lanes - free;
    });
    settle(aggressor_, Phase::kShrink);
  }

  // A new trap must lead to a seed, or it would have been found before. False if none is forced.
  bool find_trap() {
    ++level_;
    on_trap([&](Strip& s, std::size_t row, const L& seeds) {
      const L open = seeds & s.own[row], known = open & forced_[s.first + row];
      const L forced = known | without_unmarked_move(s, row, open - known);
      (forced | forced_[s.first + row]).store(forced_[s.first + row]);
      change(s, row, forced);
      return forced;
    });
    if (!sent_) return false;
    settle(aggressor_, Phase::kGrow);
    release([&](Strip& s, std::size_t row, const L& lanes) {
      return lanes - s.without_good_move(row, lanes);
    });
    if (marks_chases_)
      release([&](Strip& s, std::size_t row, const L& lanes) { return idle(s, row, lanes); });
    if (part_.scope.goal == Goal::kWin)
      while (release_mutual_offences()) continue;
    return true;
  }

  // Of `lanes`, those with a marked move into the trap that proves idle: its attack is old, or
  // harmless. For a win, a move is idle unless it surely offends.
  L idle(Strip& s, std::size_t row, const L& lanes) const {
    Line found{};
    s.each(s.band.moves, row, [&](Link move, const L& open) {
      const L trapped = (lanes & open & marked_[resister_][s.first + move.to]) - found;
      if (trapped.any()) add_idle(s, row, move.to, (trapped - s.checks(move.to)).line(), found);
    });
    (L(forced_[s.first + row]) - found).store(forced_[s.first + row]);
    return found;
  }

  XQ_NOINLINE static void add_idle(const Strip& s, std::size_t row, std::size_t to,
                                   const Line& lanes, Line& found) {
    const Scope& scope = s.part.scope;
    Referee& referee = s.scratch.referee;
    Move move = kNoMove;
    lanes.each([&](int lane) {
      if (!move) {
        const Bitboard before = points_of(s.army_in_row(row)), after = points_of(s.army_in_row(to));
        move = move_of(lsb(before & ~after), lsb(after & ~before));
      }
      Board board = s.board(row, lane);
      if (scope.goal == Goal::kHold ? referee.is_idle(board, move, scope.rules)
                                    : !referee.offences(board, move, scope.rules))
        found.add(lane);
    });
  }

  // False if there are none.
  bool release_mutual_offences() {
    on_trap([&](Strip& s, std::size_t row, const L& lanes) {
      s.send(row, lanes);
      return lanes;
    });
    if (!sent_) return false;
    std::vector<std::size_t> attacked;
    std::mutex mutex;
    on_all(aggressor_, [&](Strip& s) {
      s.receive([&](std::size_t row, const L& lanes) {
        s.work_out_paths();
        const L forced = marks_chases_ ? lanes : lanes & s.checks(row);
        if (forced.any()) add_transposed(s, row, forced.line(), attacked, mutex);
      });
    });
    const std::vector<std::size_t> bound = mutual_offences(part_, std::move(attacked));
    if (bound.empty()) return false;
    release([&](Strip& s, std::size_t row, const L&) {
      const std::size_t first = (s.first + row) * kLanes;
      Line free{};
      for (auto at = std::lower_bound(bound.begin(), bound.end(), first);
           at != bound.end() && *at < first + kLanes; ++at)
        free.add(int(*at - first));
      return L(free);
    });
    return true;
  }

  // Adds the numbers that some bits of a row have in the other side's sheet.
  XQ_NOINLINE static void add_transposed(const Strip& s, std::size_t row, const Line& lanes,
                                         std::vector<std::size_t>& bits, std::mutex& mutex) {
    const std::lock_guard<std::mutex> lock(mutex);
    lanes.each([&](int lane) {
      const Cell cell = s.part.layout.cell({s.number * kLanes + lane, false},
                                           {row >> s.folded, bool(row & s.folded)});
      bits.push_back((cell.strip * s.part.rows(other(s.side)) + cell.row) * kLanes + cell.lane);
    });
  }

  // The trap is in the sheets already. What leads to it in other ways is not.
  void commit_trap() {
    on_trap([&](Strip& s, std::size_t row, const L& lanes) {
      s.send(row, lanes);
      return L();
    });
    each_strip<L>(part_, resister_, part_.lines(resister_), [&](Strip& s) {
      if (std::exchange(has_grown_[s.number], false)) unmark_trap(s);
    });
    step(aggressor_, Phase::kCommit);
    settle(resister_, Phase::kAttract);
  }

  // What had only idle moves into the trap is not forced yet, and becomes a seed.
  void unmark_trap(Strip& s) {
    if (marks_chases_) s.work_out_paths();
    Line* const marked = &marked_[resister_][s.first];
    for (std::size_t row = s.begin; row < s.end; ++row) {
      const L won = L(marked[row]) - s.next[row];
      if (!won.any()) continue;
      (won ^ marked[row]).store(marked[row]);
      if (!marks_chases_) continue;
      s.each(s.band.origins, row, [&](Link origin, const L& open) {
        const L lanes = (won & open & s.own[origin.to]) - forced_[s.first + origin.to];
        if (lanes.any()) trap_.add(s.first + origin.to, lanes);
      });
    }
  }

  // The resister's sheet has held what is open, and is to hold what is lost.
  void finish() {
    on_all(resister_, [&](Strip& s) {
      s.work_out_paths();
      for (std::size_t row = s.begin; row < s.end; ++row)
        (s.legal(row) - s.with_good_exit(row) - s.own[row]).store(s.own[row]);
    });
  }

  const Part& part_;
  const Side aggressor_, resister_;
  const SparseLines& trap_;  // the resister to move
  // The marked positions, by the side whose armies are the rows. The resister's copy leaves out
  // those that are won for good.
  const Lines* const marked_;
  // The resister to move: where it is known to have no way out but through marked positions.
  const Lines& forced_;
  std::vector<char> has_grown_;        // by the resister's strip: whether the trap has reached it
  std::vector<std::size_t> received_;  // by strip: the rows that this step takes in
  bool is_marked_ = false, marks_chases_ = false;
  std::size_t sent_ = 0;  // the rows that the last step changed
  std::uint16_t level_ = 1;
};

}  // namespace xq::bitbases

#include "bitbases/verifier.h"

#include <deque>
#include <mutex>

#include "board/movegen.h"

namespace xq::bitbases {
namespace {

constexpr std::size_t kUnlisted = ~std::size_t(0);

struct Position {
  Place places[2];
  Side to_move;
};

// A bitbase in memory.
class Bits {
 public:
  Bits(const Builder& builder, const Storage& storage)
      : builder_(builder),
        layout_(builder.layout()),
        storage_(storage),
        lines_((layout_.bit_block(kDefender, 0, 0) + layout_.blocks_per_side()) * kLinesPerBlock) {
    expect(0, layout_.words());
    for (const Side side : {kAttacker, kDefender})
      expect(layout_.key_block(side, 0), builder.armies(side).keys());
  }

  // False if the part is not stored.
  bool load(const Part& part) {
    for (const Side side : {kAttacker, kDefender})
      for (std::size_t strip = 0; strip < part.strips(side); ++strip) {
        const std::size_t block =
            layout_.bit_block(side, part.band(other(side)).first / kLanes + strip,
                              part.band(side).first << layout_.folded);
        const std::size_t rows = part.band(side).strips.size() * kLanes << layout_.folded;
        if (storage_.read(block, &lines_[block * kLinesPerBlock], rows * sizeof(Line))) continue;
        if (side == kAttacker && strip == 0) return false;
        throw Fault{Fault::kWrongIndex, {}, side};
      }
    return true;
  }

  std::size_t number_of(const Position& at) const {
    const Cell cell = layout_.cell(at.places[at.to_move], at.places[other(at.to_move)]);
    const std::size_t block = layout_.bit_block(at.to_move, cell.strip, cell.row);
    return (block * kLinesPerBlock + cell.row % kLinesPerBlock) * kLanes + cell.lane;
  }

  bool is_set(const Position& at) const {
    const std::size_t number = number_of(at);
    return lines_[number / kLanes].has(number % kLanes);
  }

  Army army_at(Side side, Place place) const {
    return army_of(builder_.armies(side).keys()[place.number], side, place.mirror);
  }

  Board board_at(const Position& at) const {
    Board board;
    for (const Side side : {kAttacker, kDefender}) put(board, army_at(side, at.places[side]), side);
    return board;
  }

  Place place_of(const Board& board, Side side) const {
    const Army army = army_on(board, side);
    const ArmyKey plain = key_of(army, side, false);
    const ArmyKey key = layout_.folded ? std::min(plain, key_of(army, side, true)) : plain;
    const std::vector<ArmyKey>& keys = builder_.armies(side).keys();
    const auto found = std::lower_bound(keys.begin(), keys.end(), key);
    if (found == keys.end() || *found != key) return {kUnlisted, false};
    return {std::size_t(found - keys.begin()), key != plain};
  }

 private:
  void expect(std::size_t block, const std::vector<std::uint64_t>& words) const {
    std::vector<std::uint64_t> stored(words.size());
    if (!storage_.read(block, stored.data(), words.size() * sizeof(words[0])) || stored != words)
      throw Fault{Fault::kWrongIndex, {}, kAttacker};
  }

  const Builder& builder_;
  const Layout& layout_;
  const Storage& storage_;
  Lines lines_;
};

// Gives the positions that moves lead to. It remembers where each move takes the latest army.
class Successors {
 public:
  explicit Successors(const Bits& bits) : bits_(bits), moved_(kSquares << 7), taken_(kLanes << 7) {}

  // An army that is not listed has the number kUnlisted.
  template <Side Us>
  Position after(Board& board, const Position& at, Move move) {
    const auto recall = [&](Memo& memo, Side side) {
      const Place now = at.places[side];
      if (memo.from.number != now.number || memo.from.mirror != now.mirror) {
        const ScopedMove<Us> played(board, move);
        memo = {now, bits_.place_of(board, side)};
      }
      return memo.to;
    };
    Position next{{at.places[0], at.places[1]}, other(Us)};
    next.places[Us] = recall(moved_[move], Us);
    if (board.at(target(move)))
      next.places[other(Us)] =
          recall(taken_[at.places[other(Us)].number % kLanes << 7 | target(move)], other(Us));
    return next;
  }

 private:
  struct Memo {
    Place from{kUnlisted, false}, to;
  };

  const Bits& bits_;
  std::vector<Memo> moved_, taken_;
};

// Calls `visit(board, position, thread)` with each legal position of a part, and counts those for
// which it returns true. Every other bit must be clear.
template <class Visit>
std::uint64_t each_position(const Part& part, const Bits& bits, Visit&& visit) {
  std::atomic<std::uint64_t> total{0};
  for (const Side side : {kAttacker, kDefender}) {
    const Band &rows = part.band(side), &lanes = part.band(other(side));
    constexpr std::size_t kArmies = 32;
    const std::size_t per_strip = rows.strips.size() * kLanes / kArmies;
    const std::size_t tasks = lanes.strips.size() * per_strip;
    part.pool.run(tasks, tasks * kArmies * kLanes, [&](std::size_t task, int thread) {
      const std::size_t first_row = task % per_strip * kArmies, first = task / per_strip * kLanes;
      std::vector<Army> waiting;
      for (std::size_t lane = first; first_row < rows.size && lane < first + kLanes; ++lane)
        waiting.push_back(bits.army_at(other(side), {lanes.first + lane, false}));
      std::uint64_t counted = 0;
      Position at{{}, side};
      for (std::size_t row = 0; row < kArmies << part.layout.folded; ++row) {
        const std::size_t number = first_row + (row >> part.layout.folded);
        at.places[side] = {rows.first + number, bool(row & part.layout.folded)};
        Board own;
        put(own, bits.army_at(side, at.places[side]), side);
        for (std::size_t lane = 0; lane < kLanes; ++lane) {
          at.places[other(side)] = {lanes.first + first + lane, false};
          if (number < rows.size && first + lane < lanes.size &&
              !(own.occupied() & points_of(waiting[lane]))) {
            Board board = own;
            put(board, waiting[lane], other(side));
            if (!(side == kAttacker ? in_check<kDefender>(board) : in_check<kAttacker>(board))) {
              counted += visit(board, at, thread);
              continue;
            }
          }
          if (bits.is_set(at)) throw Fault{Fault::kNoPosition, {}, side};
        }
      }
      total += counted;
    });
  }
  return total;
}

class PartCheck {
 public:
  PartCheck(const Part& part, const Bits& bits) : part_(part), bits_(bits) {
    for (int thread = 0; thread < 2 * part.pool.threads(); ++thread) successors_.emplace_back(bits);
    // The builder's searches may have ended sooner, for what they had learnt before.
    for (int thread = 0; thread < part.pool.threads(); ++thread)
      referees_.emplace_back(100 * kNodesForThreats);
  }

  std::uint64_t run() {
    const std::uint64_t checked =
        each_position(part_, bits_, [&](Board& board, const Position& at, int thread) {
          if (at.to_move == kAttacker)
            check_claimant(board, at, thread);
          else
            check_opponent(board, at, thread);
          return true;
        });
    settle_offences();
    return checked;
  }

 private:
  // Calls `visit(move, position)` with each legal move within the scope, until it returns true.
  template <Side Us, class Visit>
  bool each_move(Board& board, const Position& at, int thread, Visit&& visit) {
    Move moves[kMaxMoves];
    const int size = legal_moves<Us>(board, check_info<Us>(board), moves);
    for (const Move move : Span<Move>{moves, moves + size}) {
      const Position next = successors_[2 * thread + Us].after<Us>(board, at, move);
      if (next.places[0].number != kUnlisted && next.places[1].number != kUnlisted) {
        if (visit(move, next)) return true;
      } else if (Us == kDefender || part_.layout.unrestricted) {
        throw Fault{Fault::kWrongIndex, board, Us};
      }
    }
    return false;
  }

  // -1 in an earlier part. A claim to hold has only one level.
  int level_of(const Position& at) const {
    Place places[2];
    for (const Side side : {kAttacker, kDefender}) {
      if (at.places[side].number < part_.band(side).first) return -1;
      places[side] = {at.places[side].number - part_.band(side).first, at.places[side].mirror};
    }
    const std::uint16_t* levels = part_.levels[at.to_move];
    const Cell cell = part_.layout.cell(places[at.to_move], places[other(at.to_move)]);
    return levels ? levels[(cell.strip * part_.rows(at.to_move) + cell.row) * kLanes + cell.lane]
                  : 0;
  }

  template <Side Us>
  static bool checks(Board& board, Move move) {
    const ScopedMove<Us> played(board, move);
    return in_check<other(Us)>(board);
  }

  bool offends(Board& board, Move defence, int thread) {
    if (!part_.scope.counts_chases()) return checks<kDefender>(board, defence);
    return any(referees_[thread].offences(board, defence, part_.scope.rules));
  }

  bool is_non_forcing(Board& board, Move attack, int thread) {
    if (!part_.scope.counts_chases()) return !checks<kAttacker>(board, attack);
    return referees_[thread].is_idle(board, attack, part_.scope.rules);
  }

  void check_opponent(Board& board, const Position& at, int thread) {
    const bool is_set = bits_.is_set(at), needs_progress = is_set && part_.levels[0];
    const int level = needs_progress ? level_of(at) : 0;
    bool makes_progress = true;
    const bool escapes = each_move<kDefender>(board, at, thread, [&](Move move, Position next) {
      if (needs_progress && level_of(next) >= level)
        makes_progress &= level_of(next) == level && offends(board, move, thread);
      return !bits_.is_set(next);
    });
    if (is_set == escapes) throw Fault{Fault::kDoesNotFollow, board, kDefender};
    if (!makes_progress) throw Fault{Fault::kNoProgress, board, kDefender};
  }

  void check_claimant(Board& board, const Position& at, int thread) {
    const int level = level_of(at);
    bool keeps_claim = false;
    const bool is_clean = each_move<kAttacker>(board, at, thread, [&](Move move, Position next) {
      if (!bits_.is_set(next)) return false;
      keeps_claim = true;
      if (level_of(next) != level) return level_of(next) < level;
      return is_non_forcing(board, move, thread);
    });
    if (bits_.is_set(at) != keeps_claim) throw Fault{Fault::kDoesNotFollow, board, kAttacker};
    if (!keeps_claim || is_clean) return;
    const std::lock_guard<std::mutex> lock(mutex_);
    offences_.push_back(at);
  }

  // From each of `offences_`, the claimant must be able to force its way out of them all.
  void settle_offences() {
    while (!offences_.empty()) {
      std::vector<std::size_t> numbers;
      for (const Position& at : offences_) numbers.push_back(bits_.number_of(at));
      std::sort(numbers.begin(), numbers.end());
      const auto is_offence = [&](Move, const Position& at) {
        return std::binary_search(numbers.begin(), numbers.end(), bits_.number_of(at));
      };
      std::vector<Position> left;
      part_.pool.run(offences_.size(), 64 * offences_.size(), [&](std::size_t task, int thread) {
        const Position& at = offences_[task];
        Board board = bits_.board_at(at);
        const auto gets_out = [&](Move move, const Position& next) {
          if (!bits_.is_set(next) || level_of(next) > level_of(at)) return false;
          const ScopedMove<kAttacker> played(board, move);
          return !each_move<kDefender>(board, next, thread, is_offence);
        };
        if (each_move<kAttacker>(board, at, thread, gets_out)) return;
        const std::lock_guard<std::mutex> lock(mutex_);
        left.push_back(at);
      });
      if (left.size() == offences_.size())
        throw Fault{Fault::kNoProgress, bits_.board_at(left[0]), kAttacker};
      offences_ = std::move(left);
    }
  }

  const Part& part_;
  const Bits& bits_;
  std::vector<Successors> successors_;  // by thread and side
  std::deque<Referee> referees_;        // by thread
  // Where every move that keeps the claim is forcing.
  std::vector<Position> offences_;
  std::mutex mutex_;
};

// Adds up `check(builder, part, bits)` over the stored parts. They come before all the others.
template <class Check>
std::uint64_t each_stored_part(const Scope& scope, const Storage& storage, const ThreadPool& pool,
                               Check&& check) {
  Builder builder(scope, pool, sizeof(Line));
  Bits bits(builder, storage);
  std::uint64_t total = 0;
  bool has_ended = false;
  builder.each_part([&](Part& part) {
    const bool is_stored = bits.load(part);
    if (is_stored && has_ended) throw Fault{Fault::kWrongIndex, {}, kAttacker};
    if (is_stored) total += check(builder, part, bits);
    has_ended = !is_stored;
  });
  return total;
}

}  // namespace

std::uint64_t verify(const Scope& scope, const Storage& storage, const ThreadPool& pool) {
  return each_stored_part(scope, storage, pool, [&](Builder& builder, Part& part, Bits& bits) {
    if (scope.goal == Goal::kHold) return PartCheck(part, bits).run();
    const auto cells = [&](Side side) { return part.lines(side) * kLanes; };
    const ZeroedArray<std::uint16_t> claimants(cells(kAttacker)), opponents(cells(kDefender));
    part.levels[kAttacker] = claimants.data();
    part.levels[kDefender] = opponents.data();
    builder.solve_only(part);
    return PartCheck(part, bits).run();
  });
}

std::uint64_t compare(const Scope& scope, const Storage& storage, const tables::Tablebase& tables,
                      const ThreadPool& pool) {
  const int needed = scope.goal == Goal::kWin ? tables::kWin : tables::kDraw;
  return each_stored_part(scope, storage, pool, [&](Builder&, Part& part, Bits& bits) {
    return each_position(part, bits, [&](const Board& board, const Position& at, int) {
      const std::optional<tables::Value> value = tables.probe(board, at.to_move);
      if (!value) return false;
      const bool is_true = (at.to_move == kAttacker ? value->at_least : -value->at_most) >= needed;
      if (bits.is_set(at) ? !is_true : is_true && part.layout.unrestricted)
        throw Fault{Fault::kTableDisagrees, board, at.to_move};
      return true;
    });
  });
}

}  // namespace xq::bitbases

// The kernel's shortcuts against their plain definitions, on seeded random positions.
// test_kernel.py builds this with the sanitizers. An argument multiplies the number of positions.
#include <cstdio>
#include <cstdlib>
#include <random>
#include <set>
#include <string>

#include "mate/last_move.h"
#include "mate/searcher.h"

namespace {

using namespace xq;
using Moves = std::multiset<Move>;

constexpr char kLetters[] = ".KABNRCP.kabnrcp";
std::mt19937 rng(1);

void require(bool holds, const char* what, const Board& b) {
  if (holds) return;
  std::printf("%s: ", what);
  for (Square s = 0; s < kSquares; ++s) std::putchar(kLetters[b.at(s)]);
  std::exit(1);
}

Board random_board(const std::string& pool, unsigned most) {
  for (;;) {
    Board b;
    const auto in_palace = [](int top) { return (top + rng() % 3) * kCols + 3 + rng() % 3; };
    b.put(piece_of(kAttacker, kGeneral), Square(in_palace(7)));
    b.put(piece_of(kDefender, kGeneral), Square(in_palace(0)));
    for (unsigned n = 1 + rng() % most; n; --n) {
      const char letter = pool[rng() % pool.size()];
      const auto s =
          Square(letter == 'a' || rng() % 6 == 0 ? in_palace(0) : rng() % (rng() % 2 ? 45 : 90));
      if (!b.at(s)) b.put(Piece(std::string(kLetters).find(letter)), s);
    }
    if (!in_check<kDefender>(b)) return b;
  }
}

template <Side Us>
Moves plain_legal(Board& b) {
  Moves moves;
  for (Bitboard pieces = b.pieces(Us); pieces;) {
    const Square from = pop(pieces);
    for (Bitboard to = targets<Us>(b, from); to;) {
      const Move move = move_of(from, pop(to));
      const Played<Us> played(b, move);
      if (!in_check<Us>(b)) moves.insert(move);
    }
  }
  return moves;
}

template <Side Us>
Moves check_generators(Board& b) {
  const Moves legal = plain_legal<Us>(b);
  const Siege own = siege<Us>(b), enemy = siege<other(Us)>(b);
  Moves checks;
  for (const Move move : legal) {
    const bool predicted = gives_check(b, enemy, origin(move), target(move));
    const Played<Us> played(b, move);
    require(predicted == in_check<other(Us)>(b), "gives_check", b);
    if (predicted) checks.insert(move);
  }
  Move list[kMaxMoves];
  require(Moves(list, list + legal_moves<Us>(b, own, list)) == legal, "legal_moves", b);
  require(Moves(list, list + checking_moves<Us>(b, list)) == checks, "checking_moves", b);
  require(count_legal<Us>(b) == int(legal.size()), "count_legal", b);
  require(has_legal_move<Us>(b) == !legal.empty(), "has_legal_move", b);
  for (Bitboard pieces = b.occupied(); pieces;) {
    const Square from = pop(pieces);
    for (Square to = 0; to < kSquares; ++to)
      require(is_legal<Us>(b, own, move_of(from, to)) == legal.count(move_of(from, to)), "is_legal",
              b);
  }
  return legal;
}

bool plain_mate(Board& b, int left, Mode mode);

bool plain_key(Board& b, Move move, int left, Mode mode) {
  const Played<kAttacker> played(b, move);
  if (mode == kChecksOnly && !in_check<kDefender>(b)) return false;
  if (left == 1) return !has_legal_move<kDefender>(b);
  for (const Move reply : plain_legal<kDefender>(b)) {
    const Played<kDefender> answered(b, reply);
    if (!plain_mate(b, left - 1, mode)) return false;
  }
  return true;
}

bool plain_mate(Board& b, int left, Mode mode) {
  Move moves[kMaxMoves];
  const int size = legal_moves<kAttacker>(b, siege<kAttacker>(b), moves);
  return std::any_of(moves, moves + size, [&](Move m) { return plain_key(b, m, left, mode); });
}

Query query(const Board& b, int left, Mode mode, std::uint64_t nodes = 1 << 30) {
  return {b, left, mode, {nodes, [] { return false; }}};
}

void check_moves(int count) {
  for (int i = 0; i < count; ++i) {
    Board b = random_board("RNCCPABrnccpab", i % 10 ? 16 : 120);
    const Moves legal = check_generators<kAttacker>(b);
    if (legal.empty()) continue;
    b.make<kAttacker>(*std::next(legal.begin(), long(rng() % legal.size())));
    check_generators<kDefender>(b);
  }
}

void check_last_move(int count) {
  int stalemates = 0;
  for (int i = 0; i < count; ++i) {
    Board b = random_board(i % 2 ? "RNCCPPaancpb" : "RNCCPPAaanr", 9);
    const Move move = mate_in_one(b, kAnyMove);
    require(move ? plain_key(b, move, 1, kAnyMove) : !plain_mate(b, 1, kAnyMove), "mate_in_one", b);
    stalemates += move && !plain_mate(b, 1, kChecksOnly);
  }
  require(stalemates > count / 100, "too few stalemates to mean anything", Board{});
}

void check_searches(Searcher& searcher, Mode mode, int left, int count) {
  int mates = 0;
  for (int i = 0; i < count; ++i) {
    Board b = random_board("RNCPPrncpaab", 8);
    Moves keys;
    for (const Move move : plain_legal<kAttacker>(b))
      if (plain_key(b, move, left, mode)) keys.insert(move);
    for (const auto search : {&Searcher::attack, &Searcher::dfpn}) {
      searcher.restart(mode);
      (searcher.*search)(query(b, left, mode, rng() % 200));  // a search cut short does no harm
      const Bounds found = (searcher.*search)(query(b, left, mode));
      require(found.hi <= left ? keys.count(found.move) : keys.empty(), "search", b);
      if (!keys.empty())
        require(searcher.certificate(query(b, left, mode))->height <= left, "height", b);
      const std::vector<Move> listed = searcher.keys(query(b, left, mode)).moves;
      require(Moves(listed.begin(), listed.end()) == keys, "keys", b);
    }
    for (const Move move : plain_legal<kAttacker>(b)) {
      const Played<kAttacker> played(b, move);
      if (mode == kAnyMove || in_check<kDefender>(b))
        require((searcher.defend(query(b, left, mode)).hi <= left) == keys.count(move), "defend",
                b);
    }
    mates += !keys.empty();
  }
  require(mates > 0 && mates < count, "one verdict only", Board{});
}

// Df-pn cuts repetitions, and exhaustive search does not.
void check_cycles(Searcher& searcher, Mode mode, int left, int count) {
  int endless = 0;
  for (int i = 0; i < count; ++i) {
    const Board b =
        mode == kChecksOnly ? random_board("RRNNCCPrncaab", 9) : random_board("PPCAa", 2);
    searcher.restart(mode);
    const Bounds selective = searcher.dfpn(query(b, kMaxMate, mode, 30000));
    searcher.restart(mode);
    const Bounds exact = searcher.attack(query(b, std::min<int>(left, selective.hi), mode, 100000));
    require(selective.lo < exact.hi || exact.hi == kNever, "df-pn missed a mate", b);
    require(exact.lo < selective.hi || selective.hi == kNever, "df-pn made up a mate", b);
    endless += selective.lo == kNever && exact.lo < kNever;
  }
  require(endless > 0, "no cycles", Board{});
}

}  // namespace

int main(int argc, char** argv) {
  const int scale = argc > 1 ? std::atoi(argv[1]) : 1;
  check_moves(5000 * scale);
  check_last_move(60000 * scale);
  Searcher roomy(1 << 22, 1 << 20, 1), tiny(0, 1 << 20, 1), threaded(1 << 18, 1 << 20, 3);
  for (Searcher* searcher : {&roomy, &tiny, &threaded}) {
    check_searches(*searcher, kAnyMove, 3, 60 * scale);
    check_searches(*searcher, kChecksOnly, 6, 200 * scale);
    check_cycles(*searcher, kChecksOnly, 40, 300 * scale);
  }
  check_cycles(roomy, kAnyMove, 20, 30 * scale);
  std::puts("ok");
}

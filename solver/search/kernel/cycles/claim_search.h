// The queries about one goal of one side. They share a graph.
#pragma once

#include "cycles/certificate.h"

namespace xq::cycles {

struct Query {
  Board board;
  Side to_move;
  std::uint64_t nodes;
  std::function<bool()> must_stop;
};

class ClaimSearch {
 public:
  ClaimSearch(Goal goal, std::size_t bytes) : graph_({goal}, bytes, meter_) {}

  std::uint64_t nodes() const { return meter_.nodes(); }
  // They must live until the next call. Null for none.
  void use_tables(const endgame::Tables* tables) { graph_.use_tables(tables); }
  // The attacker is to try its moves of this line first. It is read as far as it is legal.
  void hint(Board board, Side to_move, const std::vector<Move>& line);

  // kFailed says only that more nodes would not help.
  Verdict prove(const Query& q);
  std::optional<std::vector<std::uint32_t>> certificate(const Query& q, const Form& form);
  std::vector<Wish> wishes(std::size_t most) { return wishes_.best(graph_.leaves(), most); }

 private:
  Meter meter_;
  Graph graph_;
  Wishes wishes_;
  Growth growth_{graph_, wishes_};
};

}  // namespace xq::cycles

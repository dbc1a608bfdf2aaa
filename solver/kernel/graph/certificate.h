// Writing a proved node out as a certificate. Nothing here is trusted: the checker comes next.
#pragma once

#include <vector>

#include "graph/pn_search.h"

namespace xq::graph {

// The words of a certificate are its nodes in order, each a kind, a move (or kNoMove), and then:
//   kPlayed: the number of replies, and for each its move and its node;
//   kTable:  the material of each side, four bits for each kind, once the move is played;
//            and the attacker's moves to mate, or 0, or one of the two codes below.
// If the defender moves first, the first entry is no node: it lists those moves as its replies.
enum NodeKind : std::uint32_t { kPlayed, kTable };
constexpr std::uint32_t kWonInABitbase = UINT32_MAX, kWonUnderChineseRules = UINT32_MAX - 1;

enum class Detail : int {
  kShortest,  // a move into a table is a table node too; only our own checker reads this
  kTableNodes,
  kWhole,  // no table nodes
};

struct CertificateOptions {
  Detail detail;
  std::size_t most_nodes;
};

struct Written {
  // kBroken: the proof rests on a table that has gone, or on merged nodes that were false.
  enum { kTooLarge, kBroken, kDone } result = kTooLarge;
  std::vector<std::uint32_t> words;
};

// For the position on the worker's board. Throws `Stopped`.
Written write_certificate(const Graph& graph, Worker& worker, Leaves leaves, Side to_move,
                          const CertificateOptions& options);

}  // namespace xq::graph

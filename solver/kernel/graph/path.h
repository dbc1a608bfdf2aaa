// The path of a depth-first search in which a cycle can be a success.
//
// A move back to a node on the path closes its line, if the goal allows that cycle. A node that is
// closed in this way is only *assumed*: it waits on a stack, as in Tarjan's algorithm for strongly
// connected components. When its lowlink, the first node that it depends on, is closed too, they
// are all proved together. When a node is left open instead, the assumptions below it are
// withdrawn.
//
// The goal allows a cycle if the attacker makes a non-forcing move on it (see `GraphContext`). For
// a win, every move of the defender's in a component must also offend against one and the same
// piece, the *victim*. Every cycle is tested at the latest when its last node is closed, since all
// its other moves are fixed by then. A move is named only once it is on a cycle, as that is costly.
#pragma once

#include <optional>

#include "graph/context.h"
#include "mate/dfpn/position_stack.h"

namespace xq::graph {

// Each call needs the position of the node in question on the board.
class Path {
 public:
  static constexpr int kNotFound = -1;

  // One node on the path, for the length of a scope. Unless it is closed, it is left open.
  class Step {
   public:
    // `arrival` is the move that led to it, or kNoMove for a root.
    Step(Path& path, Key key, Entry entry, Move arrival) : path_(path) {
      path.push(key, entry, arrival);
    }
    ~Step() {
      if (!is_closed_) path_.pop_open();
    }
    Step(const Step&) = delete;
    Step& operator=(const Step&) = delete;

    // Every line from the node is proved or assumed. `move` is the attacker's, if it moves there.
    void close(Move move) {
      path_.pop_closed(move);
      is_closed_ = true;
    }

   private:
    Path& path_;
    bool is_closed_ = false;
  };

  Path(GraphContext& context, Offences offences) : g_(context), offences_(offences) {}

  int depth() const { return int(frames_.size()); }
  // The place of a node that is on the path or assumed. A move to it can be assumed to succeed, but
  // is not searched. `key` is `Keys::attacker`.
  int find(Key key) const { return assumed_.find(key); }
  // Assumes that the last node's move to that place succeeds. False if that would close a cycle
  // that the goal does not allow.
  bool assume(int place, Move move);

 private:
  static constexpr Square kNoVictim = -1;

  struct Assumed {
    Key key;
    bool live;
    bool is_on_path;
    Square victim;
    Proved claim;
    int last_link;       // in `links_`
    std::uint32_t seen;  // by the traversal with this stamp
  };
  // A move from one assumed node to another, unless it is non-forcing.
  struct Link {
    int place, previous;
  };
  struct Edge {
    Move move;
    bool by_attacker;
    std::optional<bool> is_non_forcing = {};
    std::optional<Bitboard> offences = {};
  };
  // The numbers but the last are places on `assumed_`.
  struct Frame {
    Edge arrival;
    int place;
    int lowlink;  // the first node that anything from here on depends on
    std::size_t links_before;
  };

  void push(Key key, Entry entry, Move arrival);
  void pop_closed(Move move);
  void pop_open();
  void link(int place, int lowlink, bool by_non_forcing_move);

  template <class Visit>
  void walk_back(Edge& last, Visit&& visit);
  bool is_non_forcing(Edge& edge, Board& before);
  bool is_non_forcing(Edge& last);
  bool forces_a_return(int place, Edge& last);
  int last_reached_by_force(int place);
  bool name_victim(int place, Edge& last);

  GraphContext& g_;
  const Offences offences_;
  std::vector<Frame> frames_;
  PositionStack<Assumed> assumed_;  // the path's nodes too
  std::vector<Link> links_;
  std::vector<Proved> component_;
  std::vector<int> pending_;
  std::uint32_t stamp_ = 0;
};

}  // namespace xq::graph

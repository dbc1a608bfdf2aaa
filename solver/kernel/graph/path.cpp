#include "graph/path.h"

namespace xq::graph {
namespace {

// What was assumed once is likely to close again at once.
constexpr Cost kAlmostClosed = 4;

// Where the piece on `square` stands after a move.
Square followed(Square square, Move move) { return square == origin(move) ? target(move) : square; }

}  // namespace

void Path::push(Key key, Entry entry, Move arrival) {
  const int place = assumed_.size();
  frames_.push_back({{arrival, entry.to_move() == kDefender}, place, place, links_.size()});
  assumed_.push({key, true, true, kNoVictim, {entry, kNoMove}, kNotFound, 0});
}

bool Path::assume(int place, Move move) {
  Edge last{move, assumed_[place].claim.entry.to_move() == kDefender};
  if (g_.leaves.goal == Goal::kWin && !name_victim(place, last)) return false;
  if (forces_a_return(place, last)) return false;
  link(place, place, is_non_forcing(last));
  return true;
}

// The last node has a move to `place`, which depends on `lowlink`.
void Path::link(int place, int lowlink, bool by_non_forcing_move) {
  Frame& last = frames_.back();
  last.lowlink = std::min(last.lowlink, lowlink);
  if (by_non_forcing_move) return;
  links_.push_back({place, assumed_[last.place].last_link});
  assumed_[last.place].last_link = int(links_.size()) - 1;
}

void Path::pop_closed(Move move) {
  Frame frame = frames_.back();
  const bool is_on_a_cycle = frame.lowlink < frame.place;
  const bool by_non_forcing_move = is_on_a_cycle && is_non_forcing(frame.arrival);
  frames_.pop_back();
  Assumed& node = assumed_[frame.place];
  node.is_on_path = false;
  node.claim.move = move;
  if (is_on_a_cycle) return link(frame.place, frame.lowlink, by_non_forcing_move);
  component_.clear();
  for (int place = frame.place; place < assumed_.size(); ++place)
    component_.push_back(assumed_[place].claim);
  g_.graph.prove({component_.data(), component_.data() + component_.size()});
  assumed_.truncate(frame.place);
  links_.resize(frame.links_before);
}

void Path::pop_open() {
  const Frame frame = frames_.back();
  frames_.pop_back();
  for (int place = frame.place + 1; place < assumed_.size(); ++place)
    assumed_[place].claim.entry.update([](Claim& claim) { claim.set_cost(kAlmostClosed); });
  assumed_.truncate(frame.place);
  links_.resize(frame.links_before);
}

// Calls `visit(edge, the board before it, the frame that it leaves)` for `last` and then for the
// path's moves, for as long as that returns true. They must be on a cycle, and so take nothing.
template <class Visit>
void Path::walk_back(Edge& last, Visit&& visit) {
  Board b = g_.c.board;
  Edge* edge = &last;
  for (auto frame = frames_.rbegin();; edge = &frame++->arrival) {
    const Move back = move_of(target(edge->move), origin(edge->move));
    edge->by_attacker ? b.make<kAttacker>(back) : b.make<kDefender>(back);
    if (!visit(*edge, b, *frame)) return;
  }
}

bool Path::is_non_forcing(Edge& edge, Board& before) {
  if (!edge.is_non_forcing)
    edge.is_non_forcing = edge.by_attacker && g_.is_non_forcing(before, edge.move, offences_);
  return *edge.is_non_forcing;
}

// For the move that led to the position on the board.
bool Path::is_non_forcing(Edge& last) {
  if (last.by_attacker && !last.is_non_forcing)
    walk_back(last, [&](Edge&, Board& before, const Frame&) {
      is_non_forcing(last, before);
      return false;
    });
  return last.is_non_forcing.value_or(false);
}

// Whether a move to `place` would close a cycle on which the attacker only forces.
bool Path::forces_a_return(int place, Edge& last) {
  const int start = last_reached_by_force(place);
  bool only_forces = start != kNotFound;
  if (only_forces)
    walk_back(last, [&](Edge& edge, Board& before, const Frame& frame) {
      only_forces = !is_non_forcing(edge, before);
      return only_forces && frame.place > start;
    });
  return only_forces;
}

// Of the path's nodes to which a line of forcing moves leads from `place`.
int Path::last_reached_by_force(int place) {
  int last = kNotFound;
  ++stamp_;
  pending_.assign(1, place);
  while (!pending_.empty()) {
    const int at = pending_.back();
    pending_.pop_back();
    Assumed& node = assumed_[at];
    if (node.is_on_path) last = std::max(last, at);
    if (node.is_on_path || node.seen == stamp_) continue;
    node.seen = stamp_;
    for (int link = node.last_link; link != kNotFound; link = links_[std::size_t(link)].previous)
      pending_.push_back(links_[std::size_t(link)].place);
  }
  return last;
}

// Finds a piece against which every defence on the way to `place` offends, and notes in each node
// where it stands. False if there is none, or if a node has another victim already.
bool Path::name_victim(int place, Edge& last) {
  const auto allowed_at = [&](int at) {
    return assumed_[at].victim == kNoVictim ? kAllSquares : bit(assumed_[at].victim);
  };
  Bitboard victims = allowed_at(place) & g_.c.board.pieces(kAttacker);
  std::size_t first = frames_.size();
  walk_back(last, [&](Edge& edge, Board& before, const Frame& frame) {
    if (!edge.by_attacker && !edge.offences)
      edge.offences = g_.offences(before, edge.move, offences_);
    if (!edge.by_attacker)
      victims &= *edge.offences;
    else if (has(victims, target(edge.move)))
      victims ^= bit(origin(edge.move)) | bit(target(edge.move));
    victims &= allowed_at(frame.place);
    --first;
    return victims && frame.place > place;
  });
  if (!victims) return false;

  // Like pieces may have changed places on the way.
  Square at_the_end = lsb(victims);
  for (std::size_t at = first + 1; at < frames_.size(); ++at)
    at_the_end = followed(at_the_end, frames_[at].arrival.move);
  if (assumed_[place].is_on_path && followed(at_the_end, last.move) != lsb(victims)) return false;

  Square victim = lsb(victims);
  for (std::size_t at = first; at < frames_.size(); ++at) {
    if (at > first) victim = followed(victim, frames_[at].arrival.move);
    assumed_[frames_[at].place].victim = victim;
  }
  return true;
}

}  // namespace xq::graph

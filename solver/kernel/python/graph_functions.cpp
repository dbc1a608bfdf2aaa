// The proof graph, as functions of the Python module.
//
// A board is the ninety letters of a legal position in which the claim is Red's.
#include "graph/open_lines.h"
#include "graph/searcher.h"
#include "python/calls.h"
#include "python/table_probes.h"

namespace xq {
namespace {

using graph::GraphSearcher;

Side side_to_move(int red_moves) { return red_moves ? kAttacker : kDefender; }

// Reads (search, board, red_moves, claim, tables, nodes, seconds, stop[, detail, most_nodes]) and
// runs `ask(search, query, options)`.
template <class Ask>
auto answer(PyObject* args, Ask&& ask) {
  PyObject *capsule, *tables, *stop;
  const char* points;
  int red_moves, claim, detail = 0;
  unsigned long long nodes, most_nodes = 0;
  double seconds;
  if (!PyArg_ParseTuple(args, "OspiOKdO|iK", &capsule, &points, &red_moves, &claim, &tables, &nodes,
                        &seconds, &stop, &detail, &most_nodes))
    throw PythonError{};
  GraphSearcher& search = object_in<GraphSearcher>(capsule);
  const Side to_move = side_to_move(red_moves);
  graph::Query query{{read_board(points, to_move), kMaxMate, kAnyMove, {nodes, {}}},
                     to_move,
                     {goal_in(claim), tables_in(tables), rules_in(claim)}};
  const WinProbe probe(query.leaves.tables);
  if (query.leaves.tables) query.mates.tablebase = &probe;
  const graph::CertificateOptions options{graph::Detail(detail), std::size_t(most_nodes)};
  return without_gil(seconds, stop, [&](auto must_stop) {
    query.mates.limit.must_stop = must_stop;
    return ask(search, query, options);
  });
}

PyObject* graph_searcher(PyObject* args) {
  PyObject* mates;
  int threads;
  unsigned long long bytes;
  if (!PyArg_ParseTuple(args, "OiK", &mates, &threads, &bytes)) return nullptr;
  if (threads < 1) throw std::invalid_argument("no threads");
  return new_capsule<GraphSearcher>(object_in<Searcher>(mates), threads, bytes);
}

// The cost, or None for a failure.
PyObject* prove(PyObject* args) {
  const graph::Cost cost = answer(args, [](GraphSearcher& search, const graph::Query& q,
                                           const auto&) { return search.prove(q); });
  if (cost == kInfinite) Py_RETURN_NONE;
  return PyLong_FromUnsignedLongLong(cost);
}

// Whether the proof is broken, and the words, or None.
PyObject* graph_certificate(PyObject* args) {
  const graph::Written written =
      answer(args, [](GraphSearcher& search, const graph::Query& q, const auto& options) {
        return search.certificate(q, options);
      });
  PyObject* words = written.result == written.kDone ? as_bytes(written.words) : Py_NewRef(Py_None);
  return Py_BuildValue("iN", written.result == written.kBroken, words);
}

// For the rules of a claim. Each as its ninety letters, `w` or `b`, `win` or `hold`, and its work.
PyObject* table_candidates(PyObject* args) {
  PyObject *capsule, *tables;
  int claim, most;
  float largest, per_node;
  if (!PyArg_ParseTuple(args, "OOiiff", &capsule, &tables, &claim, &most, &largest, &per_node))
    return nullptr;
  std::string text;
  for (const graph::TableCandidate& candidate : object_in<GraphSearcher>(capsule).table_candidates(
           tables_in(tables), rules_in(claim), {std::size_t(most), largest, per_node})) {
    text += letters_of(candidate.board.unpacked());
    text += candidate.to_move == kAttacker ? " w " : " b ";
    text += candidate.goal == Goal::kWin ? "win " : "hold ";
    text += std::to_string(std::uint64_t(candidate.work)) + "\n";
  }
  if (PyErr_Occurred()) return nullptr;
  return PyUnicode_FromString(text.c_str());
}

// The moves of each line, and then kNoMove.
PyObject* open_lines(PyObject* args) {
  PyObject* capsule;
  const char* points;
  int red_moves, claim, most;
  if (!PyArg_ParseTuple(args, "Ospii", &capsule, &points, &red_moves, &claim, &most))
    return nullptr;
  const Side to_move = side_to_move(red_moves);
  std::vector<Move> words;
  for (const auto& line :
       graph::open_lines(object_in<GraphSearcher>(capsule).graph, read_board(points, to_move),
                         to_move, goal_in(claim), std::size_t(most))) {
    words.insert(words.end(), line.begin(), line.end());
    words.push_back(kNoMove);
  }
  return as_bytes(words);
}

PyObject* snapshot(PyObject* capsule) {
  return as_bytes(object_in<GraphSearcher>(capsule).graph.to_save(false));
}

PyObject* changes(PyObject* capsule) {
  return as_bytes(object_in<GraphSearcher>(capsule).graph.to_save(true));
}

PyObject* merge(PyObject* args) {
  PyObject* capsule;
  const char* data;
  Py_ssize_t bytes;
  if (!PyArg_ParseTuple(args, "Oy#", &capsule, &data, &bytes)) return nullptr;
  graph::Graph& graph = object_in<GraphSearcher>(capsule).graph;
  return PyBool_FromLong(graph.merge(words_in<graph::Node>(data, bytes)));
}

PyObject* clear(PyObject* capsule) {
  object_in<GraphSearcher>(capsule).graph.clear();
  Py_RETURN_NONE;
}

// Reads (board, red_moves, claim). For the rules of the claim, each legal move, whether it is idle,
// and for Black the number of pieces against which it offends.
PyObject* name_moves(PyObject* args) {
  const char* points;
  int red, claim;
  if (!PyArg_ParseTuple(args, "spi", &points, &red, &claim)) return nullptr;
  Board board = read_board(points, side_to_move(red));
  Move moves[kMaxMoves];
  const int size = red ? legal_moves<kAttacker>(board, check_info<kAttacker>(board), moves)
                       : legal_moves<kDefender>(board, check_info<kDefender>(board), moves);
  Referee referee(100'000);
  std::vector<std::uint16_t> words;
  for (const Move move : Span<Move>{moves, moves + size}) {
    const bool is_idle = referee.is_idle(board, move, rules_in(claim));
    const int victims = red ? 0 : popcount(referee.offences(board, move, rules_in(claim)));
    words.insert(words.end(), {move, is_idle, std::uint16_t(victims)});
  }
  return as_bytes(words);
}

}  // namespace

PyMethodDef graph_functions[] = {
    {"graph_searcher", guarded<graph_searcher>, METH_VARARGS, nullptr},
    {"graph_prove", guarded<prove>, METH_VARARGS, nullptr},
    {"graph_certificate", guarded<graph_certificate>, METH_VARARGS, nullptr},
    {"graph_table_candidates", guarded<table_candidates>, METH_VARARGS, nullptr},
    {"graph_open_lines", guarded<open_lines>, METH_VARARGS, nullptr},
    {"graph_snapshot", guarded<snapshot>, METH_O, nullptr},
    {"graph_changes", guarded<changes>, METH_O, nullptr},
    {"graph_merge", guarded<merge>, METH_VARARGS, nullptr},
    {"graph_clear", guarded<clear>, METH_O, nullptr},
    {"name_moves", guarded<name_moves>, METH_VARARGS, nullptr},
    {nullptr, nullptr, 0, nullptr},
};

}  // namespace xq

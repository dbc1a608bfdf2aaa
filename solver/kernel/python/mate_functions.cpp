// The mate searches and perft, as functions of the Python module.
//
// A board is the ninety letters of a legal position whose attacker is Red.
#include "board/perft.h"
#include "eval/network.h"
#include "mate/searcher.h"
#include "python/calls.h"
#include "python/table_probes.h"

namespace xq {
namespace {

constexpr int kMaxPerftDepth = 64;

Mode mode_of(int checks_only) { return checks_only ? kChecksOnly : kAnyMove; }

// Reads (searcher, board, moves_left, checks_only, first_moves, tables, table_nodes, nodes,
// seconds, stop), and asks.
template <class Answer>
Answer answer(PyObject* args, Side to_move, Answer (Searcher::*ask)(const Query&)) {
  PyObject *capsule, *tables, *stop;
  const char *points, *first_moves;
  Py_ssize_t first_moves_bytes;
  int moves_left, checks_only, table_nodes;
  unsigned long long nodes;
  double seconds;
  if (!PyArg_ParseTuple(args, "Osipy#OpKdO", &capsule, &points, &moves_left, &checks_only,
                        &first_moves, &first_moves_bytes, &tables, &table_nodes, &nodes, &seconds,
                        &stop))
    throw PythonError{};
  if (moves_left < 1 || moves_left > kMaxMate) throw std::invalid_argument("length out of range");
  Searcher& searcher = object_in<Searcher>(capsule);
  Query query{read_board(points, to_move), moves_left, mode_of(checks_only), {nodes, {}}};
  query.among = words_in<Move>(first_moves, first_moves_bytes);
  const MateProbe probe(tables_in(tables));
  if (tables != Py_None) query.tablebase = &probe;
  query.table_nodes = table_nodes;
  return without_gil(seconds, stop, [&](auto must_stop) {
    query.limit.must_stop = must_stop;
    return (searcher.*ask)(query);
  });
}

template <Bounds (Searcher::*Method)(const Query&), Side ToMove>
PyObject* bounds(PyObject* args) {
  const Bounds found = answer(args, ToMove, Method);
  return Py_BuildValue("iii", found.lo, found.hi, found.move);
}

PyObject* best_line(PyObject* args) {
  return as_bytes(answer(args, kAttacker, &Searcher::best_line));
}

PyObject* keys(PyObject* args) {
  const Keys found = answer(args, kAttacker, &Searcher::keys);
  return Py_BuildValue("iN", found.complete, as_bytes(found.moves));
}

PyObject* certificate(PyObject* args) {
  const auto found = answer(args, kAttacker, &Searcher::certificate);
  if (!found) Py_RETURN_NONE;
  return Py_BuildValue("iiN", found->height, found->all_checks, as_bytes(found->words));
}

PyObject* refutation(PyObject* args) {
  const auto found = answer(args, kAttacker, &Searcher::refutation);
  if (!found) Py_RETURN_NONE;
  return as_bytes(*found);
}

PyObject* create(PyObject* args) {
  unsigned long long bytes, certificate_nodes;
  int threads;
  if (!PyArg_ParseTuple(args, "KKi", &bytes, &certificate_nodes, &threads)) return nullptr;
  if (threads < 1) throw std::invalid_argument("no threads");
  return new_capsule<Searcher>(bytes, certificate_nodes, threads);
}

PyObject* restart(PyObject* args) {
  PyObject* capsule;
  int checks_only;
  if (!PyArg_ParseTuple(args, "Op", &capsule, &checks_only)) return nullptr;
  object_in<Searcher>(capsule).restart(mode_of(checks_only));
  Py_RETURN_NONE;
}

PyObject* bar(PyObject* args) {
  PyObject* capsule;
  const char* points;
  if (!PyArg_ParseTuple(args, "Os", &capsule, &points)) return nullptr;
  object_in<Searcher>(capsule).bar(read_board(points, kAttacker));
  Py_RETURN_NONE;
}

PyObject* load_network(PyObject* args) {
  const char* bytes;
  Py_ssize_t size;
  int for_graph;
  if (!PyArg_ParseTuple(args, "y#p", &bytes, &size, &for_graph)) return nullptr;
  (for_graph ? graph_network : mate_network).load(bytes, std::size_t(size));
  Py_RETURN_NONE;
}

PyObject* nodes(PyObject* capsule) {
  return PyLong_FromUnsignedLongLong(object_in<Searcher>(capsule).nodes());
}

PyObject* count_sequences(PyObject* args) {
  const char* points;
  int depth;
  if (!PyArg_ParseTuple(args, "si", &points, &depth)) return nullptr;
  if (depth < 0 || depth > kMaxPerftDepth) throw std::invalid_argument("depth out of range");
  Board board = read_board(points, kAttacker);
  return PyLong_FromUnsignedLongLong(without_gil(HUGE_VAL, Py_None, [&](auto must_stop) {
    Meter meter;
    meter.allow(UINT64_MAX, must_stop);
    try {
      return perft<kAttacker>(board, depth, meter);
    } catch (const Stopped&) {
      return std::uint64_t(0);  // only a signal stops it, and that is raised instead
    }
  }));
}

}  // namespace

PyMethodDef mate_functions[] = {
    {"create", guarded<create>, METH_VARARGS, nullptr},
    {"restart", guarded<restart>, METH_VARARGS, nullptr},
    {"bar", guarded<bar>, METH_VARARGS, nullptr},
    {"load_network", guarded<load_network>, METH_VARARGS, nullptr},
    {"nodes", guarded<nodes>, METH_O, nullptr},
    {"attack", guarded<bounds<&Searcher::attack, kAttacker>>, METH_VARARGS, nullptr},
    {"defend", guarded<bounds<&Searcher::defend, kDefender>>, METH_VARARGS, nullptr},
    {"dfpn", guarded<bounds<&Searcher::dfpn, kAttacker>>, METH_VARARGS, nullptr},
    {"best_line", guarded<best_line>, METH_VARARGS, nullptr},
    {"keys", guarded<keys>, METH_VARARGS, nullptr},
    {"certificate", guarded<certificate>, METH_VARARGS, nullptr},
    {"refutation", guarded<refutation>, METH_VARARGS, nullptr},
    {"perft", guarded<count_sequences>, METH_VARARGS, nullptr},
    {nullptr, nullptr, 0, nullptr},
};

}  // namespace xq

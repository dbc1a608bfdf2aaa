// Building, checking and probing bitbases, as functions of the Python module.
#include "bitbases/verifier.h"
#include "python/callbacks.h"

namespace xq {
namespace {

// Each man is its letter, whether it may be taken, and twelve bytes for its zone.
bitbases::Scope scope_of(int claim, const char* men, Py_ssize_t size) {
  constexpr Py_ssize_t kManBytes = 14;
  bitbases::Scope scope{goal_in(claim), rules_in(claim), {}};
  int generals[2] = {};
  for (const char* man = men; man + kManBytes <= men + size; man += kManBytes) {
    const std::size_t piece = kPieceLetters.find(man[0]);
    if (piece == kPieceLetters.npos || man[0] == '.') throw std::invalid_argument("not a piece");
    const Side side = side_of(Piece(piece));
    const Kind kind = kind_of(Piece(piece));
    std::uint64_t zone[2] = {};
    std::memcpy(zone, man + 2, kManBytes - 2);
    scope.men[side].push_back(
        {kind, Bitboard(zone[0], zone[1]) & kAllSquares, man[1] && kind != kGeneral});
    generals[side] += kind == kGeneral;
  }
  if (generals[0] != 1 || generals[1] != 1) throw std::invalid_argument("not one general a side");
  return scope;
}

// `file` has the methods `read`, and for a build `write` and `commit`.
bitbases::Storage storage_of(PyObject* file, Callbacks& calls) {
  const auto transfer = [file, &calls](const char* method) {
    return [=, &calls](std::size_t block, const void* data, std::size_t bytes) {
      return calls.ask([&] {
        return PyObject_CallMethod(file, method, "nN", Py_ssize_t(block),
                                   calls.view_of(data, bytes));
      });
    };
  };
  return {transfer("write"), transfer("read"), [file, &calls](double share) {
            calls.ask([&] { return PyObject_CallMethod(file, "commit", "d", share); });
          }};
}

// Reads (claim, men, file, threads, stop, most_vector_bytes).
PyObject* build_bitbase(PyObject* args) {
  int claim, threads, vector_bytes;
  const char* men;
  Py_ssize_t size;
  PyObject *file, *stop;
  if (!PyArg_ParseTuple(args, "iy#OiOi", &claim, &men, &size, &file, &threads, &stop,
                        &vector_bytes))
    return nullptr;
  const bitbases::Scope scope = scope_of(claim, men, size);
  return PyBool_FromLong(with_pool(threads, stop, [&](const ThreadPool& pool, Callbacks& calls) {
    bitbases::Builder(scope, pool, vector_bytes).build(storage_of(file, calls));
  }));
}

// Reads (claim, men, file, threads, stop, tables). With tables, it compares instead of verifying.
// Gives the positions checked, None if it was stopped, or a fault as (kind, board, side).
PyObject* verify_bitbase(PyObject* args) {
  int claim, threads;
  const char* men;
  Py_ssize_t size;
  PyObject *file, *stop, *capsule;
  if (!PyArg_ParseTuple(args, "iy#OiOO", &claim, &men, &size, &file, &threads, &stop, &capsule))
    return nullptr;
  const bitbases::Scope scope = scope_of(claim, men, size);
  const tables::Tablebase* tables = tables_in(capsule);
  unsigned long long checked = 0;
  try {
    const bool finished = with_pool(threads, stop, [&](const ThreadPool& pool, Callbacks& calls) {
      const bitbases::Storage storage = storage_of(file, calls);
      checked = tables ? bitbases::compare(scope, storage, *tables, pool)
                       : bitbases::verify(scope, storage, pool);
    });
    if (!finished) Py_RETURN_NONE;
  } catch (const bitbases::Fault& fault) {
    if (PyErr_Occurred()) return nullptr;
    const std::string points = letters_of(fault.board);
    return Py_BuildValue("isi", int(fault.kind), points.c_str(), int(fault.to_move));
  }
  return PyLong_FromUnsignedLongLong(checked);
}

// Reads (tables, board, side, claim), and gives a `Bit` for Red.
PyObject* probe_claim(PyObject* args) {
  PyObject* capsule;
  const char* points;
  int black, claim;
  if (!PyArg_ParseTuple(args, "Ospi", &capsule, &points, &black, &claim)) return nullptr;
  const tables::Tablebase* tables = tables_in(capsule);
  const Side side = black ? kDefender : kAttacker;
  const tables::Bit bit =
      tables ? tables->claim(read_board(points, side), side, goal_in(claim), rules_in(claim))
             : tables::Bit::kAbsent;
  return PyErr_Occurred() ? nullptr : PyLong_FromLong(long(bit));
}

}  // namespace

PyMethodDef bitbase_functions[] = {
    {"build_bitbase", guarded<build_bitbase>, METH_VARARGS, nullptr},
    {"verify_bitbase", guarded<verify_bitbase>, METH_VARARGS, nullptr},
    {"probe_claim", guarded<probe_claim>, METH_VARARGS, nullptr},
    {nullptr, nullptr, 0, nullptr},
};

}  // namespace xq

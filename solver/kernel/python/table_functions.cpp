// Building, checking and probing endgame tables, as functions of the Python module.
#include "python/callbacks.h"
#include "tables/builder.h"
#include "tables/verify/verifier.h"

namespace xq {
namespace {

std::vector<std::string> names_in(const char* text) {
  std::vector<std::string> names;
  for (const char* end; (end = std::strchr(text, '/')); text = end + 1)
    names.emplace_back(text, end);
  return names;
}

// A failure is a miss. Its exception, such as Ctrl-C, stays set for the search to find.
std::optional<tables::Tablebase::Bytes> read_block(PyObject* read, const std::string& part,
                                                   Side side, std::size_t block) {
  const Locked locked;
  if (PyErr_Occurred()) return std::nullopt;
  PyObject* answer = PyObject_CallFunction(read, "sin", part.c_str(), int(side), Py_ssize_t(block));
  if (!answer) return std::nullopt;
  const std::unique_ptr<PyObject, void (*)(PyObject*)> owner(answer, Py_DecRef);
  char* bytes;
  Py_ssize_t size;
  if (PyBytes_AsStringAndSize(answer, &bytes, &size) < 0) return std::nullopt;
  return tables::Tablebase::Bytes(bytes, bytes + size);
}

// Reads (names, read, cache_bytes, earlier). Each name ends with a slash.
PyObject* attach_tables(PyObject* args) {
  const char* names;
  PyObject *read, *capsule;
  unsigned long long cache_bytes;
  if (!PyArg_ParseTuple(args, "sOKO", &names, &read, &cache_bytes, &capsule)) return nullptr;
  const tables::Tablebase* earlier = tables_in(capsule);
  if (PyErr_Occurred()) return nullptr;
  const std::shared_ptr<PyObject> kept(Py_NewRef(read), Py_DecRef);
  return new_capsule<tables::Tablebase>(
      names_in(names),
      [kept](const std::string& part, Side side, std::size_t block) {
        return read_block(kept.get(), part, side, block);
      },
      cache_bytes, earlier);
}

// Reads (tables, board, side), and gives (at_least, at_most, moves) or None.
PyObject* probe_tables(PyObject* args) {
  PyObject* capsule;
  const char* points;
  int black;
  if (!PyArg_ParseTuple(args, "Osp", &capsule, &points, &black)) return nullptr;
  const tables::Tablebase* tables = tables_in(capsule);
  const Side side = black ? kDefender : kAttacker;
  const auto value = tables ? tables->probe(read_board(points, side), side) : std::nullopt;
  if (PyErr_Occurred()) return nullptr;
  if (!value) Py_RETURN_NONE;
  return Py_BuildValue("iii", value->at_least, value->at_most, value->moves);
}

tables::ReadSide reader(Callbacks& calls, PyObject* read) {
  return [&calls, read](const std::string& part, Side side, void* cells, std::size_t bytes) {
    return calls.ask([&] {
      return PyObject_CallFunction(read, "siN", part.c_str(), int(side),
                                   calls.view_of(cells, bytes));
    });
  };
}

tables::Part part_named(const char* name) {
  const std::optional<tables::Part> part = tables::Part::named(name);
  if (!part) throw std::invalid_argument("not a part of a table");
  return *part;
}

// Reads (name, sources, read, write, threads, stop, narrow_up_to).
PyObject* build_part(PyObject* args) {
  const char *name, *names;
  PyObject *read, *write, *stop;
  int threads, narrow_up_to;
  if (!PyArg_ParseTuple(args, "ssOOiOi", &name, &names, &read, &write, &threads, &stop,
                        &narrow_up_to))
    return nullptr;
  const tables::Directory sources(names_in(names));
  const tables::Part part = part_named(name);
  return PyBool_FromLong(with_pool(threads, stop, [&](const ThreadPool& pool, Callbacks& calls) {
    const auto store = [&](const void* red, const void* black, std::size_t bytes) {
      calls.ask([&] {
        return PyObject_CallFunction(write, "NN", calls.view_of(red, bytes),
                                     calls.view_of(black, bytes));
      });
    };
    tables::build_part(part, sources, reader(calls, read), store, pool, narrow_up_to);
  }));
}

// Reads (name, parts, read, threads, stop). Gives True, False if it was stopped, or a fault as
// (kind, board, side).
PyObject* verify_part(PyObject* args) {
  const char *name, *names;
  PyObject *read, *stop;
  int threads;
  if (!PyArg_ParseTuple(args, "ssOiO", &name, &names, &read, &threads, &stop)) return nullptr;
  const tables::Directory parts(names_in(names));
  const tables::Part part = part_named(name);
  std::optional<tables::Fault> fault;
  const bool finished = with_pool(threads, stop, [&](const ThreadPool& pool, Callbacks& calls) {
    fault = tables::verify_part(part, parts, reader(calls, read), pool);
  });
  if (!fault) return PyBool_FromLong(finished);
  const std::string points = letters_of(fault->board);
  return Py_BuildValue("isi", int(fault->kind), points.c_str(), int(fault->to_move));
}

}  // namespace

PyMethodDef table_functions[] = {
    {"attach_tables", guarded<attach_tables>, METH_VARARGS, nullptr},
    {"probe_tables", guarded<probe_tables>, METH_VARARGS, nullptr},
    {"build_part", guarded<build_part>, METH_VARARGS, nullptr},
    {"verify_part", guarded<verify_part>, METH_VARARGS, nullptr},
    {nullptr, nullptr, 0, nullptr},
};

}  // namespace xq

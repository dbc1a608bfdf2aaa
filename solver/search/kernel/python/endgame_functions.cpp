// Probing endgame tables, as functions of the Python module.
#include "python/endgame_functions.h"

namespace xq {
namespace {

constexpr char kCapsule[] = "xq.Tables";

// Holds the GIL for a scope, on any thread.
class Locked {
 public:
  Locked() : state_(PyGILState_Ensure()) {}
  ~Locked() { PyGILState_Release(state_); }
  Locked(const Locked&) = delete;

 private:
  const PyGILState_STATE state_;
};

std::vector<std::string> names_in(const char* text) {
  std::vector<std::string> names;
  for (const char* end; (end = std::strchr(text, '/')); text = end + 1)
    names.emplace_back(text, end);
  return names;
}

// A failure is a miss. Its exception, such as Ctrl-C, stays set for the search to find.
std::vector<std::uint8_t> read_block(PyObject* read, const std::string& part, Side side,
                                     std::size_t block) {
  const Locked locked;
  if (PyErr_Occurred()) return {};
  PyObject* answer = PyObject_CallFunction(read, "sin", part.c_str(), int(side), Py_ssize_t(block));
  if (!answer) return {};
  const std::unique_ptr<PyObject, void (*)(PyObject*)> owner(answer, Py_DecRef);
  char* bytes;
  Py_ssize_t size;
  if (PyBytes_AsStringAndSize(answer, &bytes, &size) < 0) return {};
  return {bytes, bytes + size};
}

// Reads (names, read, cache_bytes). Each name ends with a slash.
PyObject* attach_tables(PyObject* args) {
  const char* names;
  PyObject* read;
  unsigned long long cache_bytes;
  if (!PyArg_ParseTuple(args, "sOK", &names, &read, &cache_bytes)) return nullptr;
  const std::shared_ptr<PyObject> kept(Py_NewRef(read), Py_DecRef);
  auto tables = std::make_unique<endgame::Tables>(
      names_in(names),
      [kept](const std::string& part, Side side, std::size_t block) {
        return read_block(kept.get(), part, side, block);
      },
      cache_bytes);
  PyObject* capsule = PyCapsule_New(tables.get(), kCapsule, [](PyObject* dying) {
    delete static_cast<endgame::Tables*>(PyCapsule_GetPointer(dying, kCapsule));
  });
  if (capsule) tables.release();
  return capsule;
}

// Reads (tables, board, side), and gives (at_least, at_most, moves) or None.
PyObject* probe_tables(PyObject* args) {
  PyObject* capsule;
  const char* points;
  int black;
  if (!PyArg_ParseTuple(args, "Osp", &capsule, &points, &black)) return nullptr;
  const endgame::Tables* tables = tables_in(capsule);
  const Side side = black ? kDefender : kAttacker;
  const auto value = tables ? tables->probe(read_board(points, side), side) : std::nullopt;
  if (PyErr_Occurred()) return nullptr;
  if (!value) Py_RETURN_NONE;
  return Py_BuildValue("iii", value->at_least, value->at_most, value->moves);
}

}  // namespace

const endgame::Tables* tables_in(PyObject* capsule) {
  if (capsule == Py_None) return nullptr;
  const void* tables = PyCapsule_GetPointer(capsule, kCapsule);
  if (!tables) throw PythonError{};
  return static_cast<const endgame::Tables*>(tables);
}

PyMethodDef endgame_functions[] = {
    {"attach_tables", guarded<attach_tables>, METH_VARARGS, nullptr},
    {"probe_tables", guarded<probe_tables>, METH_VARARGS, nullptr},
    {nullptr, nullptr, 0, nullptr},
};

}  // namespace xq

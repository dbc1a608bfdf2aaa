// The Python module `solver.search._kernel`. Only `native_engine.py` calls it.
//
// A board is the ninety letters of a legal position whose attacker is Red.
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <chrono>
#include <cstring>
#include <stdexcept>

#include "perft.h"
#include "searcher.h"

namespace xq {
namespace {

using Clock = std::chrono::steady_clock;

constexpr char kCapsule[] = "xq.Searcher";
constexpr int kMaxPerftDepth = 64;

// Python has an exception set, which the caller is to see.
struct PythonError {};

// Releases the GIL for a scope, and takes it back now and then to hear of Ctrl-C and `stop`.
class Unlocked {
 public:
  Unlocked(double seconds, PyObject* stop)
      : seconds_(seconds), stop_(stop), state_(PyEval_SaveThread()) {}
  ~Unlocked() { PyEval_RestoreThread(state_); }

  bool must_stop() {
    const double now = std::chrono::duration<double>(Clock::now() - started_).count();
    if (!stopped_ && now >= next_look_) {
      next_look_ = now + kLookSeconds;
      PyEval_RestoreThread(state_);
      stopped_ = PyErr_CheckSignals() < 0 || asked_to_stop();
      state_ = PyEval_SaveThread();
    }
    return stopped_ || now >= seconds_;
  }

 private:
  static constexpr double kLookSeconds = 0.01;

  bool asked_to_stop() const {
    if (stop_ == Py_None) return false;
    PyObject* answer = PyObject_CallNoArgs(stop_);
    const bool yes = !answer || PyObject_IsTrue(answer);
    Py_XDECREF(answer);
    return yes;
  }

  const Clock::time_point started_ = Clock::now();
  const double seconds_;
  double next_look_ = kLookSeconds;
  bool stopped_ = false;
  PyObject* const stop_;
  PyThreadState* state_;
};

template <class Work>
auto without_gil(double seconds, PyObject* stop, Work&& work) {
  const auto result = [&] {
    Unlocked unlocked(seconds, stop);
    return work([&unlocked] { return unlocked.must_stop(); });
  }();
  if (PyErr_Occurred()) throw PythonError{};
  return result;
}

// Positions are validated in Python. This is the last guard of what memory safety rests on.
Board read_board(const char* points, Side to_move) {
  constexpr char kLetters[] = ".KABNRCP.kabnrcp";
  if (std::strlen(points) != kSquares || std::strspn(points, kLetters) != kSquares)
    throw std::invalid_argument("not a board");
  Board b;
  for (Square s = 0; s < kSquares; ++s)
    if (points[s] != '.') b.put(Piece(std::strchr(kLetters, points[s]) - kLetters), s);
  if (!single(b.pieces(kAttacker, kGeneral)) || !single(b.pieces(kDefender, kGeneral)) ||
      (to_move == kAttacker ? in_check<kDefender>(b) : in_check<kAttacker>(b)))
    throw std::invalid_argument("not a legal position");
  return b;
}

Searcher& searcher_in(PyObject* capsule) {
  void* searcher = PyCapsule_GetPointer(capsule, kCapsule);
  if (!searcher) throw PythonError{};
  return *static_cast<Searcher*>(searcher);
}

// Reads (searcher, board, moves_left, checks_only, nodes, seconds, stop[, size]) and runs
// `ask(searcher, query, size)`.
template <class Ask>
auto answer(PyObject* args, Side to_move, Ask&& ask) {
  PyObject *capsule, *stop;
  const char* points;
  int moves_left, checks_only;
  unsigned long long nodes, size = 0;
  double seconds;
  if (!PyArg_ParseTuple(args, "OsipKdO|K", &capsule, &points, &moves_left, &checks_only, &nodes,
                        &seconds, &stop, &size))
    throw PythonError{};
  if (moves_left < 1 || moves_left > kMaxMate) throw std::invalid_argument("length out of range");
  Searcher& searcher = searcher_in(capsule);
  Query query{
      read_board(points, to_move), moves_left, checks_only ? kChecksOnly : kAnyMove, nodes, {}};
  return without_gil(seconds, stop, [&](auto must_stop) {
    query.must_stop = must_stop;
    return ask(searcher, query, std::size_t(size));
  });
}

template <class Word>
PyObject* as_bytes(const std::vector<Word>& words) {
  const char* data = words.empty() ? "" : reinterpret_cast<const char*>(words.data());
  return PyBytes_FromStringAndSize(data, Py_ssize_t(words.size() * sizeof(Word)));
}

template <Bounds (Searcher::*Method)(const Query&), Side ToMove>
PyObject* bounds(PyObject* args) {
  const Bounds found =
      answer(args, ToMove, [](Searcher& s, const Query& q, std::size_t) { return (s.*Method)(q); });
  return Py_BuildValue("iii", found.lo, found.hi, found.move);
}

PyObject* keys(PyObject* args) {
  const Keys found =
      answer(args, kAttacker, [](Searcher& s, const Query& q, std::size_t) { return s.keys(q); });
  return Py_BuildValue("iN", found.complete, as_bytes(found.moves));
}

PyObject* certificate(PyObject* args) {
  const auto found = answer(args, kAttacker, [](Searcher& s, const Query& q, std::size_t size) {
    return s.certificate(q, size);
  });
  if (!found) Py_RETURN_NONE;
  return Py_BuildValue("iiN", found->height, found->all_checks, as_bytes(found->words));
}

PyObject* create(PyObject* args) {
  unsigned long long bytes;
  int threads;
  if (!PyArg_ParseTuple(args, "Ki", &bytes, &threads)) return nullptr;
  if (threads < 1) throw std::invalid_argument("no threads");
  auto searcher = std::make_unique<Searcher>(bytes, threads);
  PyObject* capsule = PyCapsule_New(searcher.get(), kCapsule, [](PyObject* dying) {
    delete static_cast<Searcher*>(PyCapsule_GetPointer(dying, kCapsule));
  });
  if (capsule) searcher.release();
  return capsule;
}

PyObject* restart(PyObject* capsule) {
  searcher_in(capsule).restart();
  Py_RETURN_NONE;
}

PyObject* nodes(PyObject* capsule) {
  return PyLong_FromUnsignedLongLong(searcher_in(capsule).nodes());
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

template <PyObject* (*Function)(PyObject*)>
PyObject* guarded(PyObject*, PyObject* args) {
  try {
    return Function(args);
  } catch (const PythonError&) {
  } catch (const std::bad_alloc&) {
    PyErr_NoMemory();
  } catch (const std::invalid_argument& error) {
    PyErr_SetString(PyExc_ValueError, error.what());
  } catch (const std::exception& error) {
    PyErr_Format(PyExc_RuntimeError, "internal error: %s", error.what());
  }
  return nullptr;
}

PyMethodDef functions[] = {
    {"create", guarded<create>, METH_VARARGS, nullptr},
    {"restart", guarded<restart>, METH_O, nullptr},
    {"nodes", guarded<nodes>, METH_O, nullptr},
    {"attack", guarded<bounds<&Searcher::attack, kAttacker>>, METH_VARARGS, nullptr},
    {"defend", guarded<bounds<&Searcher::defend, kDefender>>, METH_VARARGS, nullptr},
    {"hunt", guarded<bounds<&Searcher::hunt, kAttacker>>, METH_VARARGS, nullptr},
    {"keys", guarded<keys>, METH_VARARGS, nullptr},
    {"certificate", guarded<certificate>, METH_VARARGS, nullptr},
    {"perft", guarded<count_sequences>, METH_VARARGS, nullptr},
    {nullptr, nullptr, 0, nullptr},
};

PyModuleDef definition = {
    PyModuleDef_HEAD_INIT, "_kernel", nullptr, -1, functions, nullptr, nullptr, nullptr, nullptr};

}  // namespace
}  // namespace xq

PyMODINIT_FUNC PyInit__kernel() { return PyModule_Create(&xq::definition); }

// What every function of the module needs: the GIL, Ctrl-C, boards, bytes, objects and errors.
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <chrono>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <typeinfo>
#include <vector>

#include "board/letters.h"
#include "board/movegen.h"
#include "tables/tablebase.h"

namespace xq {

using Clock = std::chrono::steady_clock;

// Python has an exception set, which the caller is to see.
struct PythonError {};

// Releases the GIL for a scope, and takes it back now and then to poll Ctrl-C and `stop`.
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
      // A callback, such as the one that reads a table, may have left an exception.
      stopped_ = PyErr_Occurred() || PyErr_CheckSignals() < 0 || asked_to_stop();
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

// Positions are validated in Python. This checks again what memory safety depends on.
inline Board read_board(std::string_view points, Side to_move) {
  if (points.size() != kSquares || points.find_first_not_of(kPieceLetters) != points.npos)
    throw std::invalid_argument("not a board");
  const Board b = board_of(points);
  if (!exactly_one(b.pieces(kAttacker, kGeneral)) || !exactly_one(b.pieces(kDefender, kGeneral)) ||
      (to_move == kAttacker ? in_check<kDefender>(b) : in_check<kAttacker>(b)))
    throw std::invalid_argument("not a legal position");
  return b;
}

template <class Word>
PyObject* as_bytes(const std::vector<Word>& words) {
  const char* data = words.empty() ? "" : reinterpret_cast<const char*>(words.data());
  return PyBytes_FromStringAndSize(data, Py_ssize_t(words.size() * sizeof(Word)));
}

// The reverse of `as_bytes`.
template <class Word>
std::vector<Word> words_in(const char* data, Py_ssize_t bytes) {
  std::vector<Word> words(std::size_t(bytes) / sizeof(Word));
  if (!words.empty()) std::memcpy(words.data(), data, words.size() * sizeof(Word));
  return words;
}

// The object in a capsule that `new_capsule<T>` made. Anything else raises.
template <class T>
T& object_in(PyObject* capsule) {
  void* object = PyCapsule_GetPointer(capsule, typeid(T).name());
  if (!object) throw PythonError{};
  return *static_cast<T*>(object);
}

// Makes a `T`, which Python owns.
template <class T, class... Arguments>
PyObject* new_capsule(Arguments&&... arguments) {
  auto object = std::make_unique<T>(std::forward<Arguments>(arguments)...);
  PyObject* capsule = PyCapsule_New(object.get(), typeid(T).name(),
                                    [](PyObject* dying) { delete &object_in<T>(dying); });
  if (capsule) object.release();
  return capsule;
}

// The tables that `attach_tables` returned, or null for None. They live as long as the capsule.
inline const tables::Tablebase* tables_in(PyObject* capsule) {
  return capsule == Py_None ? nullptr : &object_in<tables::Tablebase>(capsule);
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

// The module's functions, by the file that defines them. Each list ends with a null entry.
extern PyMethodDef mate_functions[];
extern PyMethodDef mate_state_functions[];
extern PyMethodDef table_functions[];
extern PyMethodDef bitbase_functions[];
extern PyMethodDef graph_functions[];

// A claim comes as the number of its `Goal` in `solver/rules/goals.py`.
inline Goal goal_in(int claim) { return claim & 1 ? Goal::kWin : Goal::kHold; }
inline Rules rules_in(int claim) { return claim & 2 ? Rules::kChinese : Rules::kWxf; }

}  // namespace xq

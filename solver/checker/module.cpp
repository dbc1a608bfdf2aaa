// The Python module `solver.proof._checker`. Only `solver.proof.checkers.native` calls it.
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "check.h"

namespace checker {
namespace {

// Python has an exception set, which the caller is to see.
struct PythonError {};

// The check runs without the GIL, which each call of Python takes back.
class Caller {
 public:
  Caller() : state_(PyEval_SaveThread()) {}
  ~Caller() { PyEval_RestoreThread(state_); }

  template <class... Arguments>
  std::size_t call(PyObject* function, const char* format, Arguments... arguments) {
    PyEval_RestoreThread(state_);
    PyObject* answer =
        PyErr_CheckSignals() < 0 ? nullptr : PyObject_CallFunction(function, format, arguments...);
    const std::size_t number = answer && answer != Py_None ? PyLong_AsSize_t(answer) : 0;
    Py_XDECREF(answer);
    const bool has_failed = PyErr_Occurred();
    state_ = PyEval_SaveThread();
    if (has_failed) throw PythonError{};
    return number;
  }

 private:
  PyThreadState* state_;
};

Accepted check_with(std::string_view bytes, PyObject* table, PyObject* report) {
  Caller python;
  Host host;
  host.table = [&](std::size_t node, const Board& board, Move move, std::string_view name) {
    return python.call(table, "ns#iy#", Py_ssize_t(node), board.data(), Py_ssize_t(board.size()),
                       move.word(), name.data(), Py_ssize_t(name.size()));
  };
  host.report = [&](std::size_t done) { python.call(report, "n", Py_ssize_t(done)); };
  return check(bytes, host);
}

PyObject* check_bytes(PyObject*, PyObject* args) {
  const char* data;
  Py_ssize_t size;
  PyObject *table, *report;
  if (!PyArg_ParseTuple(args, "y#OO", &data, &size, &table, &report)) return nullptr;
  try {
    const Accepted accepted = check_with({data, std::size_t(size)}, table, report);
    return Py_BuildValue("snn", "", Py_ssize_t(accepted.nodes), Py_ssize_t(accepted.longest));
  } catch (const Rejected& fault) {
    return Py_BuildValue("sni", fault.code, Py_ssize_t(fault.node), 0);
  } catch (const Unchecked& limit) {
    return Py_BuildValue("sni", limit.code, Py_ssize_t(limit.node), 0);
  } catch (const std::bad_alloc&) {
    return PyErr_NoMemory();
  } catch (const PythonError&) {
    return nullptr;
  }
}

PyMethodDef functions[] = {{"check", check_bytes, METH_VARARGS, nullptr},
                           {nullptr, nullptr, 0, nullptr}};
PyModuleDef definition = {
    PyModuleDef_HEAD_INIT, "_checker", nullptr, -1, functions, nullptr, nullptr, nullptr, nullptr};

}  // namespace
}  // namespace checker

PyMODINIT_FUNC PyInit__checker() {
  PyObject* module = PyModule_Create(&checker::definition);
#ifdef Py_GIL_DISABLED
  if (module) PyUnstable_Module_SetGIL(module, Py_MOD_GIL_NOT_USED);
#endif
  return module;
}

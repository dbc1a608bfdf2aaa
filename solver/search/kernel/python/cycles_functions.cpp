// The search for wins by rule and draws, as functions of the Python module.
#include "cycles/idle.h"
#include "python/calls.h"

namespace xq {
namespace {

PyObject* idle_moves(PyObject* args) {
  const char* points;
  int red;
  if (!PyArg_ParseTuple(args, "sp", &points, &red)) return nullptr;
  Board board = read_board(points, red ? kAttacker : kDefender);
  Move moves[kMaxMoves];
  const int size = red ? legal_moves<kAttacker>(board, siege<kAttacker>(board), moves)
                       : legal_moves<kDefender>(board, siege<kDefender>(board), moves);
  std::vector<Move> idle;
  for (int i = 0; i < size; ++i)
    if (is_idle(board, moves[i])) idle.push_back(moves[i]);
  return as_bytes(idle);
}

}  // namespace

PyMethodDef cycles_functions[] = {
    {"idle_moves", guarded<idle_moves>, METH_VARARGS, nullptr},
    {nullptr, nullptr, 0, nullptr},
};

}  // namespace xq

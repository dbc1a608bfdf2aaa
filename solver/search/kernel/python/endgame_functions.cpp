// Building endgame tables, as functions of the Python module.
#include "python/calls.h"

namespace xq {

PyMethodDef endgame_functions[] = {
    {nullptr, nullptr, 0, nullptr},
};

}  // namespace xq

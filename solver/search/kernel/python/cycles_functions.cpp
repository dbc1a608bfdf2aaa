// The search for wins by rule and draws, as functions of the Python module.
#include "python/calls.h"

namespace xq {

PyMethodDef cycles_functions[] = {
    {nullptr, nullptr, 0, nullptr},
};

}  // namespace xq

// How the module's other functions get at the endgame tables.
#pragma once

#include "endgame/probe.h"
#include "python/calls.h"

namespace xq {

// The tables in what `attached_tables()` returned: null for None. They live as long as that does.
const endgame::Tables* tables_in(PyObject* capsule);

}  // namespace xq

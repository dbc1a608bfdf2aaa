"""The bitbases that could prove a claim in a position, one step after another."""

from contextlib import suppress
from typing import TYPE_CHECKING

from solver.rules import InputError
from solver.rules.goals import Question
from solver.search.endgames.building import missing_kernel
from solver.search.meter import Meter
from solver.tables import cache, open_tablebase
from solver.text import Message
from solver.text.system import cause_of

if TYPE_CHECKING:
    from solver.search.endgames.steps import Step
    from solver.tables.bitbases.scope import Scope

# A search that lost one of its tables would have to begin again, so no build may push them out.
# The rest of the limit is for the stored searches.
_SHARE_FOR_TABLES_IN_USE = 0.8
_NO_ROOM = Message(
    "the searches have no room for more endgame tables, and go on without: raise XQ_CACHE_MB",
    code="tables-full",
)


def step_in_passing(question: Question, memory_mb: int) -> "Step | None":
    """The next one for a search to build. None if none is left, or none fits."""
    # Imported late: most searches need no bitbase.
    from solver.search.endgames.steps import Room, next_step

    if missing_kernel():
        return None
    room = Room(memory_mb << 20, cache.limit_bytes())
    return next_step(open_tablebase(), question, room)


def build_scope_in_passing(scope: "Scope", meter: Meter, threads: int) -> bool:
    """As far as `meter` allows. Whether anything new was built."""
    from solver.search.endgames.bitbase_building import build_bitbase
    from solver.search.endgames.bitbase_costs import bitbase_cost

    tablebase = open_tablebase()
    needed = cache.bytes_in_use(tablebase.folder) + bitbase_cost(scope).disk_bytes
    if needed > _SHARE_FOR_TABLES_IN_USE * cache.limit_bytes():
        tablebase.folder.note(_NO_ROOM)
        return False
    try:
        with suppress(MemoryError):
            return build_bitbase(tablebase, scope, threads, meter.is_late, asked=False)
    except (InputError, OSError) as error:
        cause = cause_of(error) if isinstance(error, OSError) else error
        table = scope.bitbase.material
        tablebase.folder.note(Message("{table} was not built: {cause}", table=table, cause=cause))
    return False

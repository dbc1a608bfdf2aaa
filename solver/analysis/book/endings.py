"""From the record of an ending to a drill of the book."""

from solver.analysis.audit.genres import genre_of
from solver.analysis.audit.puzzle import Puzzle
from solver.analysis.audit.searches import Searches
from solver.analysis.book.contents import BAD_LINE, UNWANTED, LeftOut
from solver.analysis.book.plan import BookPlan
from solver.analysis.drills.drill import Drill, Task
from solver.analysis.drills.making import drill_of
from solver.analysis.genre import Genre
from solver.rules import Position, Rules
from solver.rules.bounds import Bounds, Value
from solver.search.endgames import plan_for
from solver.search.endgames.providing import build_in_passing
from solver.search.solver import Solver
from solver.tables import open_tablebase, probe
from solver.tables.excerpt import halves_for, stored_bytes
from solver.text import Message

#: What the tables of one drill may take, packed in a page and unpacked in a browser.
_MOST_MEGABYTES, _MOST_POSITIONS = 8, 100_000_000
_TOO_LARGE = LeftOut(
    "too-large",
    Message(
        "its endgame tables would add more than {megabytes} MB to the page",
        code="too-large",
        megabytes=_MOST_MEGABYTES,
    ),
)
_NO_TABLE = LeftOut("skipped", Message("no endgame table can hold it", code="no-table"))


def is_ending(puzzle: Puzzle, solver: Solver) -> bool:
    return genre_of(puzzle, Searches(solver)) is Genre.ENDING


def book_drill(puzzle: Puzzle, plan: BookPlan, solver: Solver) -> Drill | LeftOut:
    position = puzzle.position
    value = _table_value(position, solver)
    if isinstance(value, LeftOut):
        return value
    if objection := _objection(puzzle, value):
        return objection
    drill = drill_of(position, puzzle.printed)
    if drill is None:
        reason = Message("it has neither a mate nor a draw to play for", code="no-drill")
        return LeftOut("refuted" if value.value else "undecided", reason)
    if drill.task is Task.HOLD and plan.rules is Rules.CHINESE:
        reason = Message("a draw can be drilled only under the WXF rules", code="wxf-only")
        return LeftOut("skipped", reason)
    tablebase = open_tablebase()
    halves = halves_for(position, drill.student, tablebase)
    if halves is None:
        return _unbuilt(position)
    if stored_bytes(halves, tablebase) > _MOST_MEGABYTES << 20:
        return _TOO_LARGE
    return drill if plan.admits(drill) else UNWANTED


def _table_value(position: Position, solver: Solver) -> Bounds | LeftOut:
    needed = plan_for(position)
    if needed and needed.ending.positions > _MOST_POSITIONS:
        return _TOO_LARGE
    build_in_passing(position, solver.meter, solver.stores.memory_mb, solver.stores.threads)
    if needed and needed.missing:
        return _unbuilt(position)
    return probe(position) or _NO_TABLE


def _unbuilt(position: Position) -> LeftOut:
    needed = plan_for(position)
    if needed is None:
        return _NO_TABLE
    reason = Message(
        "the table {name} is not built: run {command}",
        code="no-table",
        name=needed.name,
        command=needed.command,
    )
    return LeftOut("undecided", reason)


def _objection(puzzle: Puzzle, value: Bounds) -> LeftOut | None:
    """The diagram may be misprinted if it does not bear out its own result, or its moves."""
    if puzzle.bad_move:
        return BAD_LINE
    if not puzzle.claim.readings or value.allows(puzzle.claim.readings):
        return None
    if value.by is None:
        # The Chinese rules may make a win of it, so the record is not accused.
        reason = Message("it is given as decided, but has no forced mate", code="no-mate")
        return LeftOut("undecided", reason)
    reason = Message("its result is not the one that it states; xq check says more", code="refuted")
    return LeftOut("draw" if puzzle.claim.outcome is Value.DRAW else "refuted", reason)

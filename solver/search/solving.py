"""`solve`: the whole answer for one position."""

from collections.abc import Callable, Iterable

from solver.proof import Mode, Solution
from solver.rules import MoveLike, Position
from solver.search.backends.choice import open_backend
from solver.search.budget import Budget
from solver.search.clock import Clock
from solver.search.mate_search import MateSearch
from solver.search.question import Question, legal_first_moves

# Most puzzles are solved in less time than the smallest table takes.
_NODES_BEFORE_BUILDING = 200_000
_SHARE_FOR_BUILDING = 2 / 3


def solve(
    position: Position | str,
    mode: Mode = Mode.ANY,
    budget: Budget | None = None,
    *,
    max_mate: int | None = None,
    first: bool = False,
    certify: bool = False,
    hint: Iterable[MoveLike] = (),
    first_moves: Iterable[MoveLike] | None = None,
    tables: bool = True,
    backend: str | None = None,
    on_progress: Callable[[Solution], None] | None = None,
) -> Solution:
    """Find the shortest mate with all its keys and a best line, or the bounds the budget allows.

    `position` may be a FEN. `max_mate` looks no further than that; `first` stops at the first
    proof, however long; `certify` fills in `certificate`. `hint` is a printed line: it guides the
    search, and cannot change a verdict. With `first_moves`, the answer and its bounds are about
    the mates that begin with one of those. Endgame tables are read, and one that fits the time
    is built, unless `tables` is false. `on_progress` is given the bounds now and then.
    """
    position, mode, budget = Position.of(position), Mode(mode), budget or Budget()
    among = () if first_moves is None else legal_first_moves(position, tuple(first_moves))
    question = Question(position, mode, max_mate, first, certify, tuple(hint), among, tables)
    opened = open_backend(backend, mode, budget)
    clock = Clock(budget, opened)
    search = MateSearch(question, opened, clock)
    may_build = tables and mode is Mode.ANY and budget.nodes is None and opened.name == "native"
    for _ in search.turns():
        if may_build and clock.nodes > _NODES_BEFORE_BUILDING and not search.is_answered():
            may_build = False
            _build_table(position, budget, clock)
        if on_progress:
            on_progress(search.solution())
    search.finish()
    return search.solution()


def _build_table(position: Position, budget: Budget, clock: Clock) -> None:
    """Build the position's endgame table, if it has one and the time that is left allows."""
    from solver.search.endgames import provide
    from solver.tables import open_tablebase

    seconds = None if budget.seconds is None else clock.limit().seconds * _SHARE_FOR_BUILDING
    provision = provide(
        position,
        seconds=seconds,
        memory_mb=budget.memory_mb,
        threads=budget.threads,
        stop=budget.stop,
    )
    # A solution has no place for them. The front ends take them from here.
    for notice in provision.notices:
        open_tablebase().folder.note(notice)

"""`solve`: the whole answer for one position."""

from collections.abc import Callable, Iterable

from solver.proof import Mode, Solution
from solver.rules import MoveLike, Position
from solver.search.backends.choice import open_backend
from solver.search.budget import Budget
from solver.search.clock import Clock
from solver.search.mate_search import MateSearch
from solver.search.question import Question, legal_first_moves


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
    backend: str | None = None,
    on_progress: Callable[[Solution], None] | None = None,
) -> Solution:
    """Find the shortest mate with all its keys and a best line, or the bounds the budget allows.

    `position` may be a FEN. `max_mate` looks no further than that; `first` stops at the first
    proof, however long; `certify` fills in `certificate`. `hint` is a printed line: it guides the
    search, and cannot change a verdict. With `first_moves`, the answer and its bounds are about
    the mates that begin with one of those. `on_progress` is given the bounds now and then.
    """
    position, mode, budget = Position.of(position), Mode(mode), budget or Budget()
    among = () if first_moves is None else legal_first_moves(position, tuple(first_moves))
    question = Question(position, mode, max_mate, first, certify, tuple(hint), among)
    opened = open_backend(backend, mode, budget)
    search = MateSearch(question, opened, Clock(budget, opened))
    for _ in search.turns():
        if on_progress:
            on_progress(search.solution())
    search.finish()
    return search.solution()

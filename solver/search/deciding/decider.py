"""`decide` and `Decider`: who wins, as far as a budget can prove it."""

from collections import deque
from collections.abc import Generator, Iterable
from dataclasses import replace

from solver.proof import Outcome, Value
from solver.proof.analysis import Analysis
from solver.rules import InputError, Move, MoveLike, Position
from solver.search.budget import Budget
from solver.search.deciding.provers import Provers
from solver.search.deciding.study import Study
from solver.search.deciding.table_supply import TableSupply


def decide(
    position: Position | str,
    budget: Budget | None = None,
    *,
    hint: Iterable[MoveLike] = (),
    tables: bool = True,
    certify: bool = False,
    backend: str | None = None,
) -> Outcome:
    """Who wins a position or a FEN, or the bounds that the budget allows.

    What it says has passed the checker, or is read from an endgame table. It builds the tables
    that fit the budget; `tables=False` neither reads nor builds any. `hint` is a printed line: it
    guides the search, and cannot change a verdict. `certify` fills in `certificates`.
    """
    decider = Decider(budget, tables=tables, backend=backend)
    return decider.decide(position, hint=hint, certify=certify)


class Decider:
    """Questions about any positions. They share what they learn, and one budget."""

    def __init__(
        self, budget: Budget | None = None, *, tables: bool = True, backend: str | None = None
    ) -> None:
        self._provers = Provers(budget or Budget(), tables, backend)
        self._supply = TableSupply(self._provers)

    @property
    def nodes(self) -> int:
        """The work charged to the present budget."""
        return self._provers.clock.nodes

    def allow(self, budget: Budget) -> None:
        """Start on the time and nodes of another budget, and keep what has been learnt."""
        self._provers.allow(budget)
        self._supply.renew()

    def decide(
        self,
        position: Position | str,
        *,
        claimed: Value | None = None,
        hint: Iterable[MoveLike] = (),
        certify: bool = False,
    ) -> Outcome:
        """As `decide`. With `claimed`, stop as soon as that is proved or disproved."""
        study = self._study(position, hint, claimed=claimed)
        deque(study.rounds(), maxlen=0)
        return _final(study, certify)

    def glance(self, position: Position | str) -> Outcome:
        """What the tables and a few thousand nodes show. No table is built."""
        study = self._study(position, ())
        deque(study.rounds(only_one=True), maxlen=0)
        return study.outcome()

    def analyse(
        self, position: Position | str, *, hint: Iterable[MoveLike] = (), certify: bool = False
    ) -> Generator[Analysis, None, None]:
        """The outcome of the position and of every move, each time that there is news of one."""
        study = self._study(position, hint, every_move=True)
        told = None
        for _ in study.rounds():
            analysis = Analysis.of(study.outcome(with_line=False), study.move_outcomes())
            if analysis.results() != told:
                told = analysis.results()
                yield analysis
        yield Analysis.of(_final(study, certify), study.move_outcomes(), done=True)

    def _study(
        self,
        position: Position | str,
        hint: Iterable[MoveLike],
        *,
        claimed: Value | None = None,
        every_move: bool = False,
    ) -> Study:
        position = Position.of(position)
        line = _legal_part(position, hint)
        return Study(
            self._provers, self._supply, position, line, claimed=claimed, every_move=every_move
        )


def _final(study: Study, certify: bool) -> Outcome:
    certificates = study.certificates() if certify else ()
    missing_table, command = study.advice()
    return replace(
        study.outcome(),
        certificates=certificates,
        missing_table=missing_table,
        build_command=command,
    )


def _legal_part(position: Position, line: Iterable[MoveLike]) -> tuple[Move, ...]:
    moves = []
    for move in line:
        try:
            position = position.play(move)
        except InputError:
            break
        moves.append(Move.of(move))
    return tuple(moves)

"""`Solver`, which every question goes to, and its public faces `solve` and `decide`."""

import math
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from copy import copy
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar, cast

from solver.proof import Mode, ProofError, Solution
from solver.rules import Colour, MoveLike, Position
from solver.rules.rule_sets import BOTH, Rules
from solver.search.backends.interface import Backend, check_length
from solver.search.budget import Activity, Budget, OutOfBudgetError
from solver.search.checking import is_accepted
from solver.search.mates.query import MateQuery, legal_first_moves
from solver.search.mates.search import MateSearch
from solver.search.meter import Meter
from solver.search.prover import Prover
from solver.search.store.keeper import Keeper, KeptQuestion
from solver.search.stores import Stores

if TYPE_CHECKING:
    from solver.proof import FullCertificate, Outcome, Value
    from solver.proof.analysis import Analysis
    from solver.search.backends.native import NativeBackend
    from solver.search.deciding.decision import Decision
    from solver.search.deciding.survey import Survey
    from solver.search.deciding.tree import PositionTree
    from solver.search.errands import Helpers
    from solver.search.store.state import State

_T = TypeVar("_T")

# Most puzzles are solved in less time than the smallest table takes.
_NODES_BEFORE_BUILDING = 200_000
_SHARE_FOR_BUILDING = 2 / 3
#: The other set of rules gets so many nodes, or as many as the first took.
_NODES_FOR_OTHER_RULES = 3_000_000


class Solver:
    """Questions about any positions, one at a time. They share what they learn, and one budget.

    A spent budget is an answer that says less. `tables=False` neither reads nor builds any.
    `rules` are those on repetition, for the questions of who wins.
    """

    def __init__(
        self,
        budget: Budget | None = None,
        *,
        tables: bool = True,
        backend: str | None = None,
        rules: Rules = Rules.WXF,
    ) -> None:
        budget = budget or Budget()
        self.meter, self.rules = Meter.of(budget), Rules(rules)
        self.stores = Stores(budget, tables, backend)
        self._keeper = Keeper(budget, tables)

    @staticmethod
    def of(budget: "Budget | Solver") -> "Solver":
        return budget if isinstance(budget, Solver) else Solver(budget)

    def on(self, meter: Meter) -> "Solver":
        """The same solver, with all that it has learnt, spending from another meter."""
        solver = copy(self)
        solver.meter = meter
        return solver

    def under(self, rules: Rules) -> "Solver":
        """The same solver and budget, under these rules."""
        solver = copy(self)
        solver.rules = rules
        return solver

    def part(self, share: float = 1, most_nodes: float = math.inf) -> "Solver":
        """The same solver, kept to this share of what is left of the budget."""
        return self.on(self.meter.part(share, most_nodes))

    def solve(
        self,
        position: Position | str,
        mode: Mode = Mode.ANY,
        *,
        max_mate: int | None = None,
        first: bool = False,
        certify: bool = False,
        hint: Iterable[MoveLike] = (),
        first_moves: Iterable[MoveLike] | None = None,
        all_keys: bool = True,
        certify_each: bool = False,
        barred: Position | None = None,
        build_table: bool = True,
        on_progress: Callable[[Solution], None] | None = None,
    ) -> Solution:
        """As `solve`. With `barred`, no mate may pass through that position."""
        position, mode, meter = Position.of(position), Mode(mode), self.meter.part()
        if max_mate is not None:
            check_length(max_mate, 1)
        among = () if first_moves is None else legal_first_moves(position, tuple(first_moves))
        tables = self.stores.uses_tables and barred is None
        query = MateQuery(
            position, mode, max_mate, first, certify, tuple(hint), among, tables, certify_each
        )
        backend = self.stores.for_mates(position.side, mode, barred)
        return self.afresh_if_false(
            lambda: self._solve(query, backend, meter, all_keys, build_table, on_progress)
        )

    def full_proof(
        self, solution: Solution, *, with_mates: bool = True
    ) -> "FullCertificate | None":
        """Of what `solve` has found, not yet checked. None at a limit, and without the kernel."""
        from solver.search.mates.full_proofs import full_proof_of, refutation_of

        backend = self.stores.for_mates(solution.position.side, solution.mode)
        return (full_proof_of if with_mates else refutation_of)(solution, backend, self.meter)

    def afresh_if_false(self, work: Callable[[], _T]) -> _T:
        """Do the work again without what came from the store, if a check shows that to be false."""
        try:
            return work()
        except (ProofError, RuntimeError):
            if not self._keeper.start_afresh():
                raise
        return work()

    def prover(self, attacker: Colour, mode: Mode, barred: Position | None = None) -> Prover:
        """For questions that go on from the last `solve`. It reads tables only if that did."""
        backend = self.stores.for_mates(attacker, mode, barred)
        return Prover(attacker, mode, self.meter, backend=backend)

    @contextmanager
    def asking(
        self, attacker: Colour, mode: Mode, barred: Position | None = None
    ) -> Iterator[Prover]:
        """A prover that reads the tables, for a block that ends quietly when the budget does."""
        if self.stores.uses_tables and barred is None:
            self.stores.for_mates(attacker, mode).use_tables()
        with suppress(OutOfBudgetError):
            yield self.prover(attacker, mode, barred)

    def decide(
        self,
        position: Position | str,
        *,
        claimed: "Value | None" = None,
        hint: Iterable[MoveLike] = (),
        variations: Iterable[Iterable[MoveLike]] = (),
        certify: bool = False,
    ) -> "Outcome":
        """As `decide`. With `claimed`, stop as soon as that is proved or disproved.

        `variations` are further hints, each a whole line from the position.
        """
        position, lines = Position.of(position), _lines(hint, variations)

        def decided() -> "Outcome":
            with self._deciding(position, lines, claimed=claimed) as (decision, rounds):
                for _ in rounds:
                    pass
                return decision.final_outcome(certify)

        return self.afresh_if_false(decided)

    def under_other_rules(self, outcome: "Outcome", hint: Iterable[MoveLike] = ()) -> "Outcome":
        """A short look at what the other set of rules makes of the same position."""
        nodes = max(_NODES_FOR_OTHER_RULES, outcome.nodes)
        solver = self.under(self.rules.other).part(1, nodes)
        return solver.decide(outcome.position, hint=hint)

    def glance(self, position: Position | str) -> "Outcome":
        """What the tables and a few thousand nodes show of who wins. No table is built."""
        from solver.search.deciding.decision import Decision

        self.stores.use_rules(self.rules)
        decision = Decision(self.stores, self.meter.part(), Position.of(position), ())
        for _ in decision.rounds(only_one=True):
            pass
        return decision.outcome()

    @contextmanager
    def surveying(self, tree: "PositionTree", hint: Sequence[MoveLike]) -> Iterator["Survey"]:
        """For proving who wins the positions of a tree. `hint` is its main line."""
        from solver.search.deciding.survey import Survey

        self.stores.use_rules(self.rules)
        position, meter = tree.root.position, self.meter.part()
        with KeptQuestion(
            self._keeper, meter, position, [hint], self._outcome_states, lambda: None
        ) as question:
            yield Survey(self.stores, meter, tree, question.pause)

    def analyse(
        self,
        position: Position | str,
        *,
        hint: Iterable[MoveLike] = (),
        variations: Iterable[Iterable[MoveLike]] = (),
        certify: bool = False,
        helpers: "Helpers | None" = None,
        both_rules: bool = False,
    ) -> Generator["Analysis", None, None]:
        """The outcome of the position and of every move, each time that there is news of one.

        The last one is `done`. To cancel, close it, or give the budget a `stop`. `helpers` take
        parts of the proof to other machines. With `both_rules`, a result that holds under one set
        of rules is in the end sought under the other too.
        """
        position, lines = Position.of(position), _lines(hint, variations)

        def analyses() -> Generator["Analysis", None, None]:
            with self._deciding(position, lines, helpers, every_move=True) as (decision, rounds):
                yield from decision.analyses(rounds)
                final = decision.final_analysis(certify)
            outcome = final.outcome
            if both_rules and outcome.value and outcome.rules != BOTH:
                other = self.under_other_rules(outcome, lines[0])
                final = replace(final, outcome=outcome.also(other), under_other_rules=other)
            yield final

        def afresh_if_false() -> Generator["Analysis", None, None]:
            try:
                yield from analyses()
            except (ProofError, RuntimeError):
                if not self._keeper.start_afresh():
                    raise
                yield from analyses()

        return afresh_if_false()

    def _solve(
        self,
        query: MateQuery,
        backend: Backend,
        meter: Meter,
        all_keys: bool,
        build_table: bool,
        on_progress: Callable[[Solution], None] | None,
    ) -> Solution:
        position, search = query.position, MateSearch(query, backend, meter)
        states = [cast("NativeBackend", backend).state] if self.stores.has_kernel else []

        def activity() -> Activity:
            line = states[0].busiest_line(position) if states else ()
            return Activity(position, line, position.side, "mate")

        # A build has no nodes to count, so under a limit of nodes it could change the answer.
        may_build = build_table and query.tables and not query.by_checks
        may_build = may_build and math.isinf(meter.most_nodes)
        with KeptQuestion(
            self._keeper, meter, position, [query.hint], lambda: states, activity
        ) as question:
            for _ in search.turns():
                if may_build and meter.nodes > _NODES_BEFORE_BUILDING and not search.is_answered():
                    may_build = False
                    self._build_table(position)
                if question.pause() and query.tables:
                    backend.use_tables()  # What was loaded may rest on them.
                if on_progress:
                    on_progress(search.solution())
            search.finish(keys=all_keys)
            solution = search.solution()
            # Whoever asks for a certificate of each mate checks them as they come.
            needs_check = solution.mate and self._keeper.is_resumed and not query.certify_each
            if not needs_check or ((proof := search.certificate()) and is_accepted(proof, Meter())):
                question.add_line(lambda: solution.line)
                return solution
        self._keeper.start_afresh(is_false=False)
        return self._solve(query, backend, meter, all_keys, build_table, on_progress)

    @contextmanager
    def _deciding(
        self,
        position: Position,
        lines: list[tuple[MoveLike, ...]],
        helpers: "Helpers | None" = None,
        *,
        claimed: "Value | None" = None,
        every_move: bool = False,
    ) -> Iterator[tuple["Decision", Iterator[None]]]:
        """A decision and its rounds, between which the store and the helpers have their turn."""
        from solver.search.deciding.decision import Decision  # Most mates need none.
        from solver.search.errands import Errands

        stores, meter = self.stores, self.meter.part()
        stores.use_rules(self.rules)
        decision = Decision(
            stores,
            meter,
            position,
            lines[0],
            variations=lines[1:],
            claimed=claimed,
            every_move=every_move,
        )

        def activity() -> Activity | None:
            for line, side, goal in decision.open_questions(1):
                return Activity(position, line, side, "win" if goal.to_win else "hold")
            is_settled = decision.outcome(with_line=False).value is not None
            return Activity(position, (), position.side, "rest") if is_settled else None

        def rounds() -> Iterator[None]:
            for _ in decision.rounds():
                question.pause()
                errands.pause()
                yield
            question.add_line(lambda: decision.outcome().line)

        with (
            KeptQuestion(
                self._keeper, meter, position, lines, self._outcome_states, activity
            ) as question,
            closing(Errands(helpers, stores, meter, position, lines, decision)) as errands,
        ):
            yield decision, rounds()

    def _outcome_states(self) -> list["State"]:
        return [self.stores.outcome_state] if self.stores.has_kernel else []

    def _build_table(self, position: Position) -> None:
        from solver.search.endgames.providing import build_in_passing  # Most mates need none.

        if self.stores.has_kernel:
            meter = self.meter.part(_SHARE_FOR_BUILDING)
            build_in_passing(position, meter, self.stores.memory_mb, self.stores.threads)


def _lines(
    hint: Iterable[MoveLike], variations: Iterable[Iterable[MoveLike]]
) -> list[tuple[MoveLike, ...]]:
    return [tuple(hint), *map(tuple, variations)]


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
    return Solver(budget, tables=tables, backend=backend).solve(
        position,
        mode,
        max_mate=max_mate,
        first=first,
        certify=certify,
        hint=hint,
        first_moves=first_moves,
        on_progress=on_progress,
    )


def decide(
    position: Position | str,
    budget: Budget | None = None,
    *,
    hint: Iterable[MoveLike] = (),
    tables: bool = True,
    certify: bool = False,
    backend: str | None = None,
    rules: Rules = Rules.WXF,
) -> "Outcome":
    """Who wins a position or a FEN, or the bounds that the budget allows.

    What it says has passed the checker, or is read from an endgame table. It builds the tables
    that fit the budget; `tables=False` neither reads nor builds any. `hint` is a printed line: it
    guides the search, and cannot change a verdict. `certify` fills in `certificates`. `rules` are
    those on repetition.
    """
    solver = Solver(budget, tables=tables, backend=backend, rules=rules)
    return solver.decide(position, hint=hint, certify=certify)

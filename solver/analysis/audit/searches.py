"""The searches for one record, on one budget, with every mate sent to the checker."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from solver.analysis.audit.results import Resource
from solver.analysis.common.checking import check_move, check_solution
from solver.proof import Mode, Outcome, Proof, Solution, Value
from solver.rules import Colour, Move, Position
from solver.search import Budget, OutOfBudgetError, Prover
from solver.search.deciding.tree import TreeNode
from solver.search.meter import Meter
from solver.search.solver import Solver

#: A search of a few thousand nodes gains nothing from a large table, which takes time to set up.
_SMALL_TABLE_MB = 8
#: A search may stop at its own share of a limit, but no share that matters is smaller than this.
_LEAST_USED = 0.4
_NODES_FOR_A_LINE = 200_000


class Searches:
    def __init__(self, solver: Solver) -> None:
        self.solver, self.meter = solver, solver.meter
        #: False once the budget has cut short something that the entry needs.
        self.finished = True
        #: The line of each key of the last mate, as the checker accepted it.
        self.key_lines: dict[Move, tuple[Move, ...]] = {}
        #: The accepted certificate of the last mate.
        self.certificate: Proof | None = None
        self._small: dict[tuple[Colour, Mode], Solver] = {}

    def solve(
        self,
        position: Position,
        mode: Mode,
        meter: Meter,
        max_mate: int | None = None,
        hint: Sequence[Move] = (),
    ) -> Solution:
        """A solution that is not checked yet. `asking` and `checked` go on from its table."""
        return self.solver.on(meter).solve(
            position, mode, max_mate=max_mate, certify=True, hint=hint, build_table=False
        )

    def checked(self, solution: Solution) -> Solution:
        """The last solution, without any key or mate that there was no time to check."""
        if solution.mate is None:
            return solution
        self.key_lines = {}
        overtime = Meter(self.meter.grace_seconds, stop=self.meter.stop)
        with self.asking(solution.position.side, solution.mode, overtime) as prover:
            # One that ends in tables has no line, and each key is then checked by itself.
            if (proof := solution.certificate) and not proof.tables() and check_solution(solution):
                line = tuple(map(Move.of, proof.longest_line()))
                self.key_lines[line[0]], self.certificate = line, proof
            for key in solution.keys:
                if key not in self.key_lines:
                    mate = solution.mate, solution.mode
                    self.key_lines[key] = check_move(prover, solution.position, key, *mate)
        self.meter.excuse(overtime.seconds)
        if solution.line[0] not in self.key_lines:
            return replace(solution, mate=None, keys=(), all_keys=False, line=())
        keys = tuple(key for key in solution.keys if key in self.key_lines)
        return replace(solution, keys=keys, all_keys=solution.all_keys and keys == solution.keys)

    @contextmanager
    def asking(
        self,
        attacker: Colour,
        mode: Mode,
        meter: Meter | None = None,
        barred: Position | None = None,
    ) -> Iterator[Prover]:
        """Questions that go on from the last `solve`. The block ends quietly with the budget."""
        try:
            yield self.solver.on(meter or self.meter).prover(attacker, mode, barred)
        except OutOfBudgetError:
            self.finished = False

    def small_solve(
        self, position: Position, mode: Mode, nodes: int, max_mate: int | None = None
    ) -> Solution:
        """A checked solution from at most `nodes`. It leaves the large table alone."""
        if (position.side, mode) not in self._small:
            memory_mb = min(self.solver.stores.memory_mb, _SMALL_TABLE_MB)
            self._small[position.side, mode] = Solver(Budget(memory_mb=memory_mb, cache=False))
        solver = self._small[position.side, mode].on(self.meter.part(1, nodes))
        solution = solver.solve(position, mode, max_mate=max_mate, certify=True)
        if solution.mate and not check_solution(solution):
            return Solution(position=position, mode=mode)
        return solution

    def with_line(self, node: TreeNode) -> Outcome:
        """What a survey has proved of a position, with a line if that is soon found again."""
        known, overtime = node.bounds, self.meter.overtime()
        solver = self.solver.on(overtime).part(1, _NODES_FOR_A_LINE)
        found = solver.glance(node.position)
        if not found.says_as_much_as(known):
            found = solver.decide(node.position, claimed=known.value)
        if found.says_as_much_as(known):
            return replace(found, rules=found.rules | known.rules) if known.value else found
        return Outcome(position=node.position, **known.fields())

    def disproves(self, outcome: Outcome, readings: Collection[Value]) -> bool:
        """Whether something is claimed, and no way of reading it can be true."""
        if Value.DRAW in readings and self.is_drawn_in_play(outcome):
            return False
        return bool(readings) and not outcome.allows(readings)

    def is_drawn_in_play(self, outcome: Outcome) -> bool:
        """Whether a win takes so long without a capture that a book may rightly call it a draw."""
        return outcome.passes_move_limit(self.solver.rules)

    def is_spent(self) -> bool:
        """Whether the budget has ended. Ask only if more is wanted: a yes leaves `finished` off."""
        spent = self.meter.is_spent()
        self.finished = self.finished and not spent
        return spent

    def limit(self) -> Resource | None:
        """The limit that stopped the searches, if one did: the one that is more nearly used up."""
        meter = self.meter
        used = {
            Resource.TIME: meter.seconds / meter.most_seconds if meter.most_seconds else 1.0,
            Resource.NODES: meter.nodes / meter.most_nodes if meter.most_nodes else 1.0,
        }
        if self.finished or max(used.values()) < _LEAST_USED:
            return None
        return max(used, key=used.__getitem__)

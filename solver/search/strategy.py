"""Solving a position: sharing a budget among the searches, until the bounds meet."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from solver.proof import Certificate, Mode, Solution
from solver.rules import Move, Position
from solver.search.backends.interface import MAX_MATE, NEVER, Answer, Proof, check_length
from solver.search.budget import Budget, OutOfBudgetError
from solver.search.meter import Meter

# The searches take turns, measured in nodes so that one thread always gives the same answer. Each
# round is longer than the last, so a query that outgrows the table still gets to its end.
_FIRST_TURN = 2000
_GROWTH = 1.25
# Most puzzles yield to exhaustive search within this many nodes, and a hunt would only delay that.
_HEAD_START = 400_000


def solve(
    position: Position,
    mode: Mode = Mode.ANY,
    budget: Budget | None = None,
    *,
    max_mate: int | None = None,
    first: bool = False,
    certify: bool = False,
    backend: str | None = None,
    on_progress: Callable[[Solution], None] | None = None,
) -> Solution:
    """Find the shortest mate with all its keys and a best line, or the bounds the budget allows.

    `max_mate` looks no further than that; `first` stops at the first proof, however long;
    `certify` fills in `certificate`. `on_progress` is given the bounds now and then.
    """
    meter = Meter(budget or Budget(), backend)
    return solve_on(meter, position, Mode(mode), max_mate, first, certify, on_progress)


def solve_on(
    meter: Meter,
    position: Position,
    mode: Mode,
    max_mate: int | None,
    first: bool = False,
    certify: bool = False,
    on_progress: Callable[[Solution], None] | None = None,
) -> Solution:
    """`solve`, on a meter that has done no work yet."""
    if max_mate is not None:
        check_length(max_mate, 1)
    search = _Search(position.validated(), mode, meter, max_mate)
    for _ in search.turns(first):
        if on_progress:
            on_progress(search.solution())
    search.finish(first, certify)
    return search.solution()


class _Search:
    """The bounds on one position, as they close."""

    def __init__(self, position: Position, mode: Mode, meter: Meter, max_mate: int | None) -> None:
        self._position, self._mode, self._meter, self._max_mate = position, mode, meter, max_mate
        self._engine = meter.engine
        self._lo = dict.fromkeys(Mode, 0 if position.has_legal_move() else NEVER)
        self._hi = NEVER
        # A mate that could not be written out is not reported, but only shorter ones are sought.
        self._ceiling = max_mate or MAX_MATE
        self._line: tuple[Move, ...] = ()
        self._keys: list[Move] = []
        self._all_keys = False
        self._all_checks = False
        self._proof: Proof | None = None
        self._certificate: Certificate | None = None

    def turns(self, first: bool) -> Iterator[None]:
        """Search until nothing is left to ask or to spend, pausing after each turn."""
        turn = float(_FIRST_TURN)
        while True:
            for step, mode, share in self._plan(first):
                if not self._open(self._mode) or (first and self._line) or self._meter.spent():
                    return
                if self._open(mode):
                    step(mode, int(turn * share))
                    yield
            turn *= _GROWTH

    def _plan(self, first: bool) -> list[tuple[Callable[[Mode, int], None], Mode, float]]:
        """Each search with its share of a round."""
        if first:
            deepen, hunt = 0.25, 1.0
        else:
            # With one length left to decide, exhaustive search has to finish it in any case.
            last_length = self._goal() <= self._lo[self._mode] + 1
            deepen, hunt = 1.0, 0.1 if last_length or self._meter.nodes < _HEAD_START else 0.75
        if self._mode is Mode.CHECKS:
            # Checks branch so little that exhaustive search keeps up with a hunt.
            return [(self._deepen, Mode.CHECKS, 1.0), (self._hunt, Mode.CHECKS, hunt / 2)]
        return [
            (self._deepen, Mode.ANY, deepen),
            (self._deepen, Mode.CHECKS, 0.5),
            (self._hunt, Mode.CHECKS, hunt / 4),
            (self._hunt, Mode.ANY, hunt),
        ]

    def _goal(self) -> int:
        """The longest mate that would still be news."""
        return min(self._ceiling, self._hi - 1)

    def _open(self, mode: Mode) -> bool:
        return self._lo[mode] < self._goal()

    def _deepen(self, mode: Mode, nodes: int) -> None:
        """Raise the lower bound, one length at a time."""
        last_node = self._meter.nodes + nodes
        while self._open(mode):
            length = self._lo[mode] + 1
            limit = self._meter.limit(last_node - self._meter.nodes)
            answer = self._engine.attack(self._position, length, mode, limit)
            self._learn(answer, mode)
            if answer.lo < length or self._meter.late():
                return

    def _hunt(self, mode: Mode, nodes: int) -> None:
        """Look for any mate shorter than the best so far."""
        limit = self._meter.limit(nodes)
        self._learn(self._engine.hunt(self._position, self._goal(), mode, limit), mode)

    def _learn(self, answer: Answer, mode: Mode) -> None:
        self._lo[mode] = max(self._lo[mode], answer.lo)
        self._lo[Mode.CHECKS] = max(self._lo.values())
        if answer.hi > self._goal():
            return
        # Write the mate out at once, while the table still holds all of its proof.
        charged = self._meter.nodes
        if answer.hi == self._lo[self._mode] + 1 and (line := self._best_line(answer.hi)):
            self._hi, self._line, self._proof = answer.hi, line, None
            self._all_checks = self._mode is Mode.CHECKS
        elif proof := self._write_proof(answer.hi):
            self._hi, self._line, self._proof = proof.height, proof.line, proof
            self._all_checks = proof.all_checks
        else:
            self._ceiling = answer.hi - 1
        self._meter.waive(charged)

    def _write_proof(self, length: int) -> Proof | None:
        return self._engine.proof(self._position, length, self._mode, self._meter.overtime())

    def _best_line(self, length: int) -> tuple[Move, ...]:
        """Best play, given that `length` is exact; empty if there is no time for it.

        Any move that mates in time is best. A defence is best if it holds for one move less.
        """
        position, line = self._position, []
        limit = self._meter.overtime
        with suppress(OutOfBudgetError):
            for left in range(length, 0, -1):
                attack = self._engine.attack(position, left, self._mode, limit())
                line.append(attack.mating_move(left))
                if left == 1:
                    return tuple(line)
                position = position.play_unchecked(line[-1])
                defence = self._engine.defend(position, left - 2, self._mode, limit())
                line.append(defence.refuting_move(left - 2))
                position = position.play_unchecked(line[-1])
        return ()

    def finish(self, first: bool, certify: bool) -> None:
        """Complete the answer: for a mate, with its best line, its certificate and its keys."""
        if not self._line:
            if self._lo[self._mode] == MAX_MATE and self._max_mate is None:
                # Only endless play gets this far, and only a hunt can prove it endless.
                limit = self._meter.limit()
                self._learn(
                    self._engine.hunt(self._position, MAX_MATE, self._mode, limit), self._mode
                )
            return
        charged = self._meter.nodes
        if self._proof and self._hi == self._lo[self._mode] + 1:
            if line := self._best_line(self._hi):
                self._line = line
            else:
                # `shortest` promises best play, so claim one move less.
                self._lo[self._mode] -= 1
        if certify and (proof := self._proof or self._write_proof(self._hi)):
            nodes = tuple(proof.nodes())
            self._certificate = Certificate(self._position.fen(), self._mode, self._hi, nodes)
        self._meter.waive(charged)
        if not first and not self._meter.spent():
            self._keys, self._all_keys = self._engine.keys(
                self._position, self._hi, self._mode, self._meter.limit()
            )

    def solution(self) -> Solution:
        mate = self._hi if self._line else None
        return Solution(
            position=self._position,
            mode=self._mode,
            mate=mate,
            no_mate_within=self._lower_bound(self._mode),
            no_checks_mate_within=self._lower_bound(Mode.CHECKS),
            all_checks=self._all_checks,
            no_mate_at_all=self._lo[self._mode] == NEVER,
            max_mate=self._max_mate,
            keys=tuple(sorted({*self._keys, *self._line[:1]}, key=str)),
            all_keys=self._all_keys,
            line=self._line,
            certificate=self._certificate,
            backend=self._engine.name,
            nodes=self._meter.nodes,
            seconds=self._meter.seconds,
        )

    def _lower_bound(self, mode: Mode) -> int:
        """What is proved, but no further than was asked."""
        return min(self._lo[mode], self._max_mate or MAX_MATE)

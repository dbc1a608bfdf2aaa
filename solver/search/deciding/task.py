"""The work on one position, or on one of its moves: which attempts are still worth a turn."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from solver.proof import Outcome
from solver.rules import Colour, Move, Position
from solver.rules.goals import Goal, Question
from solver.search.deciding.attempts import NODES_PER_CHECKED_NODE, Attempt
from solver.search.deciding.evidence import Evidence, by_move, outcome_of
from solver.search.deciding.from_tables import read_evidence
from solver.search.deciding.mates import MateAttempt
from solver.search.meter import Meter
from solver.search.stores import Stores

# Once a side has won by rule, a mate is sought for this long, on top of as long again as before.
_NODES_TO_FIND_A_MATE_INSTEAD = 300_000
_LIKELY, _UNLIKELY = 8, 0.2
# A proof takes about this many nodes for the square of its proof number. A claim whose proof looks
# smaller than all the work so far gets more of it in proportion, up to this factor.
_NODES_PER_SQUARED_COST, _MOST_FOR_CHEAPNESS = 0.5, 8


class ProofGoal(Enum):
    MATE = auto()
    #: By mate or by rule.
    WIN = auto()
    HOLD = auto()


#: The share of a turn for each side's goals. One that is left out is not pursued.
Shares = dict[tuple[Colour, ProofGoal], float]


@dataclass(slots=True)
class _Turns:
    """An attempt may overspend, and then sits turns out."""

    attempt: Attempt
    granted: float = 0
    spent: float = 0
    last_node: float | None = None


class Task:
    """With `move`, the evidence of the mover is about `position`, and begins with that move; the
    other side's is about the position after it. `printed` are lines from `position`, the main one
    first.
    """

    def __init__(
        self,
        stores: Stores,
        meter: Meter,
        position: Position,
        move: Move | None,
        printed: Sequence[tuple[Move, ...]],
    ) -> None:
        self.position, self.move = position, move
        self.evidence: dict[Colour, Evidence] = {}
        self.is_in_table = False
        self._stores, self._meter = stores, meter
        self._subject = position.play_unchecked(move) if move else position
        self._printed = [line for line in printed if move is None or line[:1] == (move,)]
        self._turns: dict[tuple[Colour, ProofGoal], _Turns] = {}

    def outcome(self) -> Outcome:
        return replace(outcome_of(self.position, self.evidence), line=self._line())

    def add(self, side: Colour, evidence: Evidence | None) -> None:
        known = self.evidence.get(side)
        if evidence is None or (known and evidence.merit <= known.merit):
            return
        if known and (known.at_least, known.length) == (evidence.at_least, evidence.length):
            evidence = replace(evidence, write=known.write)  # Only its exactness is news.
        self.evidence[side] = evidence

    def consult_tables(self) -> None:
        found = (
            None if self.is_in_table else read_evidence(self._stores, self._meter, self._subject)
        )
        if found is not None:
            self.is_in_table = True
            for side, evidence in found.items():
                self.add(side, self._from_subject(side, evidence))

    def open_shares(self, shares: Shares) -> Shares:
        return {
            (side, goal): share * self._promise(side, goal) * self._cheapness(side, goal)
            for (side, goal), share in shares.items()
            if self._is_open(side, goal)
        }

    def take_turn(self, nodes: float, shares: Shares, most_checked: int) -> None:
        shares = self.open_shares(shares)
        total = sum(shares.values())
        for (side, goal), share in shares.items():
            if self._meter.is_spent() or not self._is_open(side, goal):
                continue
            turns = self._turns_of(side, goal)
            turns.granted += nodes * share / total
            if turns.granted <= turns.spent:
                continue
            attempt, started = turns.attempt, self._meter.nodes
            checked = attempt.checked
            allowed = int(turns.granted - turns.spent) + 1
            found = attempt.advance(allowed, self.evidence.get(side), most_checked)
            turns.spent += self._meter.nodes - started
            turns.spent += (attempt.checked - checked) * NODES_PER_CHECKED_NODE
            self.add(side, found if goal is ProofGoal.MATE else self._from_subject(side, found))

    def busiest_claims(self) -> list[tuple[Colour, Goal]]:
        """The open claims on the graph, by their work."""
        by_work = sorted(self._turns, key=lambda key: -self._turns[key].spent)
        return [
            (side, self._on_the_graph(goal))
            for side, goal in by_work
            if goal is not ProofGoal.MATE and self._is_open(side, goal)
        ]

    def conclude(self) -> None:
        for (side, _), turns in self._turns.items():
            self.add(side, turns.attempt.conclude())

    def _promise(self, side: Colour, goal: ProofGoal) -> float:
        """What the graph's failures suggest for a side's chances of winning."""

        def has_failed(side: Colour, goal: ProofGoal) -> bool:
            turns = self._turns.get((side, goal))
            return bool(turns and turns.attempt.has_failed)

        if goal is ProofGoal.HOLD:
            return 1
        if has_failed(side.opponent, ProofGoal.HOLD):
            return _LIKELY
        return _UNLIKELY if has_failed(side, ProofGoal.WIN) else 1

    def _cheapness(self, side: Colour, goal: ProofGoal) -> float:
        """Whatever the book claims, a result that is within reach is worth having."""
        turns = self._turns.get((side, goal))
        if not turns or not turns.attempt.cost:
            return 1
        spent = sum(each.spent for each in self._turns.values())
        needed = _NODES_PER_SQUARED_COST * turns.attempt.cost**2
        return min(max(spent / needed, 1), _MOST_FOR_CHEAPNESS)

    def _is_open(self, side: Colour, goal: ProofGoal) -> bool:
        turns, known = self._turns.get((side, goal)), self.evidence.get(side)
        # A table has every mate, but leaves some repetitions open.
        if (self.is_in_table and goal is ProofGoal.MATE) or (turns and turns.attempt.is_over):
            return False
        if goal is not ProofGoal.MATE and not self._stores.has_kernel:
            return False
        other = self.evidence.get(side.opponent)
        if goal is ProofGoal.HOLD:
            return not known and not (other and other.wins)
        if other or (known and known.exact):
            return False
        if goal is not ProofGoal.MATE:
            return not (known and known.wins)
        if self.move is None and side is not self.position.side:
            return False  # That takes a mate against each move.
        if turns and known and known.wins and known.length is None:
            if turns.last_node is None:
                spent = sum(each.spent for each in self._turns.values())
                turns.last_node = turns.spent + spent + _NODES_TO_FIND_A_MATE_INSTEAD
            return turns.spent < turns.last_node
        return True

    def _turns_of(self, side: Colour, goal: ProofGoal) -> _Turns:
        if (side, goal) not in self._turns:
            self._turns[side, goal] = _Turns(self._attempt(side, goal))
        return self._turns[side, goal]

    def _attempt(self, side: Colour, goal: ProofGoal) -> Attempt:
        onward = [line[1:] for line in self._printed] if self.move else self._printed
        if goal is not ProofGoal.MATE:
            from solver.search.deciding.graphs import GraphAttempt

            question = Question(self._subject, side, self._on_the_graph(goal))
            return GraphAttempt(self._stores, self._meter, question, onward)
        if side is self.position.side:
            hint = next(iter(self._printed), ())
            return MateAttempt(self._stores, self._meter, self.position, self.move, hint)
        return MateAttempt(self._stores, self._meter, self._subject, None, next(iter(onward), ()))

    def _on_the_graph(self, goal: ProofGoal) -> Goal:
        return Goal.of(self._stores.rules, to_win=goal is ProofGoal.WIN)

    def _from_subject(self, side: Colour, evidence: Evidence | None) -> Evidence | None:
        if evidence and self.move and side is self.position.side:
            return by_move(self.position, self.move, evidence)
        return evidence

    def _line(self) -> tuple[Move, ...]:
        own = self.evidence.get(self.position.side)
        other = self.evidence.get(self.position.side.opponent)
        opening = (self.move,) if self.move else ()
        if own and own.line and (own.wins or not (other and self.move)):
            return own.line
        return opening + (other.line if other else ())

"""What is proved of who wins a position, and how soon. Tables and searches both answer with it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, TypedDict

from solver.rules.pieces import Colour
from solver.rules.rule_sets import BOTH, Rules, listed


class Value(StrEnum):
    """What best play by both sides gives the side to move."""

    LOSS = "loss"
    DRAW = "draw"
    WIN = "win"

    @property
    def score(self) -> int:
        """-1, 0 or 1, for comparing."""
        return _SCORES[self]

    @property
    def opposite(self) -> "Value":
        """The same result, as the other side sees it."""
        return _OPPOSITES[self]

    def for_red(self, side: Colour) -> "Value":
        """Given that it is the result of `side`. It also turns Red's result into that side's."""
        return self if side is Colour.RED else self.opposite


_SCORES = {Value.LOSS: -1, Value.DRAW: 0, Value.WIN: 1}
_OPPOSITES = {Value.LOSS: Value.WIN, Value.DRAW: Value.DRAW, Value.WIN: Value.LOSS}


class BoundsFields(TypedDict):
    at_least: Value
    at_most: Value
    length: int | None
    exact: bool
    rules: frozenset[Rules]


@dataclass(frozen=True, slots=True)
class Bounds:
    """Proved facts only, from the view of the side to move. The default says nothing."""

    at_least: Value = Value.LOSS
    at_most: Value = Value.WIN
    #: For a win or a loss: the winner mates within this many of its own moves. None if the win is
    #: by rule, where the loser can put off the mate only by a forbidden repetition.
    length: int | None = None
    #: Whether `length` is proved to be the least.
    exact: bool = False
    #: The rules on repetition under which all this is proved. A mate stands under both sets.
    rules: frozenset[Rules] = field(default=BOTH, compare=False, repr=False)

    @staticmethod
    def mate_in(moves: int) -> "Bounds":
        return Bounds(Value.WIN, Value.WIN, moves, exact=True)

    @staticmethod
    def mated_in(moves: int) -> "Bounds":
        return Bounds(Value.LOSS, Value.LOSS, moves, exact=True)

    @property
    def value(self) -> Value | None:
        """The result, once the bounds have met."""
        return self.at_least if self.at_least is self.at_most else None

    @property
    def outcome(self) -> str:
        """`win`, `draw`, `loss` or `unknown`."""
        return str(self.value or "unknown")

    @property
    def by(self) -> str | None:
        """How a win or a loss comes about: `mate` or `rule`."""
        if self.value not in (Value.WIN, Value.LOSS):
            return None
        return "rule" if self.length is None else "mate"

    @property
    def mate(self) -> int | None:
        return self.length if self.value is Value.WIN else None

    @property
    def mated(self) -> int | None:
        return self.length if self.value is Value.LOSS else None

    @property
    def says_anything(self) -> bool:
        return self.at_least is not Value.LOSS or self.at_most is not Value.WIN

    def confirms(self, claimed: Value) -> bool | None:
        """True if `claimed` is proved, False if it is disproved, else None."""
        if not self.at_least.score <= claimed.score <= self.at_most.score:
            return False
        return True if self.value is claimed else None

    def says_as_much_as(self, other: "Bounds") -> bool:
        """Of the result. Lengths and rules are left aside."""
        at_least, at_most = self.at_least.score, self.at_most.score
        return at_least >= other.at_least.score and at_most <= other.at_most.score

    def allows(self, values: Iterable[Value]) -> bool:
        """Whether any of these may be the result."""
        return any(self.confirms(value) is not False for value in values)

    def for_opponent(self) -> "Bounds":
        """The same position, as the other side sees it."""
        least, most = self.at_most.opposite, self.at_least.opposite
        return Bounds(least, most, self.length, self.exact, self.rules)

    def before_move(self) -> "Bounds":
        """The value of the move that led here, for the side that played it."""
        length = self.length if self.mated is None else self.mated + 1
        return Bounds(self.at_most.opposite, self.at_least.opposite, length, self.exact, self.rules)

    def narrowed(self, other: "Bounds") -> "Bounds | None":
        """What the two say together, or None if they contradict each other."""
        at_least = max(self.at_least, other.at_least, key=_SCORES.__getitem__)
        at_most = min(self.at_most, other.at_most, key=_SCORES.__getitem__)
        if at_least.score > at_most.score:
            return None
        sharper = max(self, other, key=Bounds.sharpness)
        return Bounds(at_least, at_most, sharper.length, sharper.exact, self.rules & other.rules)

    def sharpness(self) -> tuple[bool, int, bool]:
        """For comparing two proofs of one result: more says more about the length."""
        return self.length is not None, -(self.length or 0), self.exact

    def fields(self) -> BoundsFields:
        """For making a type that extends these bounds."""
        return BoundsFields(
            at_least=self.at_least,
            at_most=self.at_most,
            length=self.length,
            exact=self.exact,
            rules=self.rules,
        )

    def to_json(self) -> dict[str, Any]:
        """The outcome keys, which `analyse` and `check` share."""
        return {
            "outcome": self.outcome,
            "at_least": str(self.at_least),
            "at_most": str(self.at_most),
            "by": self.by,
            "mate": self.mate,
            "mated": self.mated,
            "exact": self.exact,
            "rules": listed(self.rules) if self.says_anything else [],
        }


def best_of(moves: Sequence[Bounds]) -> Bounds:
    """The value of a position, from the exact values of all its moves."""
    if mates := [move.mate for move in moves if move.mate is not None]:
        return Bounds.mate_in(min(mates))
    defences = [move.mated for move in moves if move.mated is not None]
    if len(defences) == len(moves):
        return Bounds.mated_in(max(defences, default=0))
    at_least = max((move.at_least for move in moves), key=_SCORES.__getitem__)
    return Bounds(at_least, max((move.at_most for move in moves), key=_SCORES.__getitem__))

"""Who wins a position, as far as that is proved, as plain data."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from solver.proof.claims import ClaimCertificate
from solver.rules import Move, Position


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


_SCORES = {Value.LOSS: -1, Value.DRAW: 0, Value.WIN: 1}
_OPPOSITES = {Value.LOSS: Value.WIN, Value.DRAW: Value.DRAW, Value.WIN: Value.LOSS}


@dataclass(frozen=True, slots=True, kw_only=True)
class Outcome:
    """Proved facts only, from the view of the side to move in `position`.

    The outcome of a move has the position before it, and a `line` that begins with it.
    """

    position: Position
    at_least: Value = Value.LOSS
    at_most: Value = Value.WIN
    #: For a win or a loss: the winner mates within this many of its own moves. None if the win is
    #: by rule, where the loser must give perpetual check or be mated.
    length: int | None = None
    #: Whether `length` is proved to be the least.
    exact: bool = False
    #: One variation: down to the mate, or until a position repeats. Best play when `exact`.
    line: tuple[Move, ...] = ()
    #: The evidence, if it was asked for: one certificate for a win or a loss, two for a draw.
    certificates: tuple[ClaimCertificate, ...] = ()
    #: The materials of the endgame tables that the result rests on.
    tables: tuple[str, ...] = ()
    #: The material of a table that is not built, and that would settle an open position.
    missing_table: str | None = None
    #: The command that builds it. Without one: a command for a table further on, which may help.
    build_command: str | None = None
    backend: str = ""
    nodes: int = 0
    seconds: float = 0.0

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

    def confirms(self, claimed: Value) -> bool | None:
        """True if `claimed` is proved, False if it is disproved, else None."""
        if not self.at_least.score <= claimed.score <= self.at_most.score:
            return False
        return True if self.value is claimed else None

    def before(self, position: Position, move: Move) -> "Outcome":
        """The outcome of `move` in `position`, given that this is the outcome after it."""
        length = self.length
        if length is not None and self.value is Value.LOSS:
            length += 1
        return replace(
            self,
            position=position,
            at_least=self.at_most.opposite,
            at_most=self.at_least.opposite,
            length=length,
            line=(move, *self.line),
            certificates=(),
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
        }

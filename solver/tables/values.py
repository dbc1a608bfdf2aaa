"""What a table says of one position, and how a cell spells it.

Cells run from worst to best for the side to move: mated in 0, 1, 2 ..., six codes without a mate
in the middle, ... mate in 2, 1. The highest code marks a position that is illegal.
"""

from typing import Literal, NamedTuple, TypeAlias

Result: TypeAlias = Literal["loss", "draw", "win"]

_RESULTS: tuple[Result, ...] = ("loss", "draw", "win")
_OPPOSITE: dict[Result, Result] = {"loss": "win", "draw": "draw", "win": "loss"}
_WITHOUT_MATE: tuple[tuple[Result, Result], ...] = (
    ("loss", "loss"),
    ("loss", "draw"),
    ("draw", "draw"),
    ("loss", "win"),
    ("draw", "win"),
    ("win", "win"),
)


class TableValue(NamedTuple):
    """The value for the side to move. Lengths are exact, and count the winner's moves.

    Where `mate` and `mated` are both None, neither side can force mate.
    """

    at_least: Result
    at_most: Result
    mate: int | None = None
    mated: int | None = None

    @property
    def outcome(self) -> Result | Literal["unknown"]:
        return self.at_least if self.at_least == self.at_most else "unknown"

    @property
    def by(self) -> Literal["mate", "rule"] | None:
        if self.mate is not None or self.mated is not None:
            return "mate"
        return "rule" if self.outcome in ("win", "loss") else None

    def before_move(self) -> "TableValue":
        """The value of the move that led here, for the side that played it."""
        mate = None if self.mated is None else self.mated + 1
        return TableValue(_OPPOSITE[self.at_most], _OPPOSITE[self.at_least], mate, self.mate)


DRAW = TableValue("draw", "draw")


def best_of(moves: list[TableValue]) -> TableValue:
    """The value of a position, from those of all its moves."""
    if mates := [move.mate for move in moves if move.mate is not None]:
        return TableValue("win", "win", mate=min(mates))
    defences = [move.mated for move in moves if move.mated is not None]
    if len(defences) == len(moves):
        return TableValue("loss", "loss", mated=max(defences, default=0))
    at_least = max((move.at_least for move in moves), key=_RESULTS.index)
    return TableValue(at_least, max((move.at_most for move in moves), key=_RESULTS.index))


def value_of_cell(cell: int, cell_bytes: int) -> TableValue | None:
    """None for an illegal position."""
    illegal = (1 << 8 * cell_bytes) - 1
    lost_by_rule = illegal // 2 - 2
    if cell == illegal:
        return None
    if cell < lost_by_rule:
        return TableValue("loss", "loss", mated=cell)
    if cell < lost_by_rule + len(_WITHOUT_MATE):
        return TableValue(*_WITHOUT_MATE[cell - lost_by_rule])
    return TableValue("win", "win", mate=illegal - cell)

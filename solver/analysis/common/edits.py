"""Adding, removing and moving pieces, so that each stands where a game could have put it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from solver.rules import Colour, Kind, Piece, Position, Square
from solver.rules.pieces import EMPTY, PIECES
from solver.rules.squares import COLS, SQUARES
from solver.rules.validation import POINTS, SET_SIZE


class Edit(NamedTuple):
    """One piece added (it has no `origin`), removed (no `target`) or moved."""

    piece: Piece
    origin: Square | None
    target: Square | None

    @property
    def action(self) -> str:
        if self.origin is None:
            return "add"
        return "remove" if self.target is None else "move"

    def to_json(self) -> dict[str, Any]:
        return {
            "action": self.action,
            "colour": str(self.piece.colour),
            "piece": str(self.piece.kind),
            "from": self.origin and self.origin.iccs,
            "to": self.target and self.target.iccs,
        }

    @staticmethod
    def from_json(data: Any) -> "Edit":
        origin, target = (data[end] and Square.of(data[end]) for end in ("from", "to"))
        if not (origin or target):
            raise ValueError("an edit needs a point")
        return Edit(Piece(Colour(data["colour"]), Kind(data["piece"])), origin, target)


#: The two points of a file that a soldier passes before the river. Only one can be there.
_SOLDIER_PAIRS = [
    (letter, row * COLS + col, (row + 1) * COLS + col)
    for letter, row in (("P", 5), ("p", 3))
    for col in range(0, COLS, 2)
]


def has_doubled_soldiers(board: str) -> bool:
    return any(board[one] == letter == board[other] for letter, one, other in _SOLDIER_PAIRS)


def is_natural(position: Position) -> bool:
    """Whether every piece stands where a game could have put it."""
    return not position.warnings() and not has_doubled_soldiers(position.points)


def with_letter(board: str, at: int, letter: str) -> str:
    return board[:at] + letter + board[at + 1 :]


def edited(position: Position, edit: Edit) -> Position:
    board = position.points
    if edit.origin:
        board = with_letter(board, edit.origin.offset, EMPTY)
    if edit.target:
        board = with_letter(board, edit.target.offset, edit.piece.letter)
    return Position(board, position.side)


def single_edits(position: Position) -> Iterator[Edit]:
    """Every edit that leaves the edited piece on a point of its own. Some leave a check."""
    board = position.points
    free = {
        letter: [SQUARES[at] for at in points if board[at] == EMPTY]
        for letter, points in POINTS.items()
    }
    for square, piece in position.pieces().items():
        if piece.kind is not Kind.GENERAL:
            yield Edit(piece, square, None)
        for target in free[piece.letter]:
            yield Edit(piece, square, target)
    for letter, piece in PIECES.items():
        if board.count(letter) < SET_SIZE[letter]:
            for target in free[letter]:
                yield Edit(piece, None, target)

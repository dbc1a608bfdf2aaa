"""The rules of xiangqi: pieces, squares, moves and positions. Imports nothing else of xq."""

from solver.rules.errors import IllegalMoveError, IllegalPositionError, InputError
from solver.rules.moves import Move, MoveLike
from solver.rules.pieces import Colour, Kind, Piece
from solver.rules.position import Position, Status
from solver.rules.rule_sets import Rules
from solver.rules.squares import Square, SquareLike

__all__ = [
    "Colour",
    "IllegalMoveError",
    "IllegalPositionError",
    "InputError",
    "Kind",
    "Move",
    "MoveLike",
    "Piece",
    "Position",
    "Rules",
    "Square",
    "SquareLike",
    "Status",
]

"""Moves as people write them."""

from collections.abc import Iterable
from enum import StrEnum

from solver.rules import Move, Position


class Notation(StrEnum):
    ICCS = "iccs"
    WXF = "wxf"
    CHINESE = "chinese"


def write_move(position: Position, move: Move, notation: Notation) -> str:
    return move.iccs


def write_line(position: Position, moves: Iterable[Move], notation: Notation) -> list[str]:
    written = []
    for move in moves:
        written.append(write_move(position, move, notation))
        position = position.play_unchecked(move)
    return written


def read_move(position: Position, text: str) -> Move:
    """The one legal move that `text` means, in any notation. Raises `InputError`."""
    position.play(text)
    return Move.of(text)

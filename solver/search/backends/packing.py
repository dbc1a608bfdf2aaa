"""Boards and moves as the kernel takes them: its attacker is always Red, and a move is a word."""

from functools import cache

from solver.rules import Colour, Move, Position
from solver.rules.squares import SQUARES


def points_for_kernel(position: Position, attacker: Colour) -> str:
    """The board with the attacker as Red: for Black, turned half round with colours swapped."""
    return position.points if attacker is Colour.RED else position.points[::-1].swapcase()


@cache
def move_of_word(attacker: Colour, word: int) -> Move:
    origin, target = divmod(word, 128)
    if attacker is Colour.RED:
        return Move(SQUARES[origin], SQUARES[target])
    return Move(SQUARES[-1 - origin], SQUARES[-1 - target])


def word_of_move(attacker: Colour, move: Move) -> int:
    origin, target = move.origin.offset, move.target.offset
    if attacker is Colour.BLACK:
        origin, target = len(SQUARES) - 1 - origin, len(SQUARES) - 1 - target
    return origin * 128 + target


@cache
def iccs_of_word(attacker: Colour, word: int) -> str:
    return move_of_word(attacker, word).iccs

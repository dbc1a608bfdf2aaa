"""What a line of moves does not say of itself: how it counts ranks, and whose signs it uses."""

import re
from collections.abc import Sequence
from contextlib import suppress

from solver.notation.move_text import Dialect, is_vietnamese, is_wxf, resolve
from solver.rules import InputError, Position
from solver.rules.pieces import EMPTY
from solver.text.characters import fold

_SQUARES_ONLY = re.compile(r"(?i)(?:[a-i]\d++-?[a-i]\d++ ?)*+")


def dialect_of(position: Position, line: Sequence[str]) -> Dialect:
    vietnamese = _is_vietnamese(position, line)
    return Dialect(_first_rank(position, line, vietnamese), vietnamese)


def legal_plies(position: Position, line: Sequence[str]) -> int:
    """How many moves of `line` can be played, in the dialect that suits it best."""
    return _trial(position, line, dialect_of(position, line))[0]


def _is_vietnamese(position: Position, line: Sequence[str]) -> bool:
    """Moves that only one notation has decide. Without any, the one that gets further does."""
    if _SQUARES_ONLY.fullmatch(" ".join(line)) or not any(map(is_vietnamese, line)):
        return False
    shapes = [(is_vietnamese(text), is_wxf(text)) for text in line]
    only_vietnamese, only_wxf = shapes.count((True, False)), shapes.count((False, True))
    if only_vietnamese != only_wxf or (True, True) not in shapes:
        return only_vietnamese > only_wxf
    plies_as_wxf, _ = _trial(position, line, Dialect())
    plies_as_vietnamese, _ = _trial(position, line, Dialect(vietnamese=True))
    return plies_as_vietnamese > plies_as_wxf


def _first_rank(position: Position, line: Sequence[str], vietnamese: bool) -> int:
    """Whether a line of moves counts the ranks from 0, as ICCS does, or from 1."""
    relative = is_vietnamese if vietnamese else is_wxf
    ranked = " ".join(fold(text) for text in line if not relative(text)).lower()
    zero, ten = re.search("[a-i]0", ranked), re.search("[a-i]10", ranked)
    if not ranked or (zero and not ten):
        return 0
    plies, misfits = _trial(position, line, Dialect(0, vietnamese))
    if (plies, misfits) == (len(line), 0):
        return 0
    other_plies, other_misfits = _trial(position, line, Dialect(1, vietnamese))
    if other_plies == len(line):
        return int(plies < len(line) or other_misfits < misfits)
    # The line is wrong both ways. A move or two may be legal in the other count by chance.
    return int(other_plies >= plies + (0 if ten and not zero else 3))


def _trial(position: Position, line: Sequence[str], dialect: Dialect) -> tuple[int, int]:
    """How many moves of `line` are legal, and how many of their marks (`x + #`) are untrue."""
    plies = misfits = 0
    with suppress(InputError):
        for text in line:
            move = resolve(position, text, dialect)
            misfits += "x" in text and position.points[move.target.offset] == EMPTY
            position = position.play_unchecked(move)
            misfits += text.endswith("+") and not position.is_check()
            misfits += text.endswith("#") and position.has_legal_move()
            plies += 1
    return plies, misfits

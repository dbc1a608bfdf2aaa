"""What makes a board illegal, and what only makes it unusual."""

import re
from functools import reduce

from solver.rules import movegen
from solver.rules.names import colour_name, kind_name, piece_name
from solver.rules.pieces import EMPTY, LETTERS, PIECES, Colour, Kind, Piece
from solver.rules.squares import COLS, SQUARES, Square
from solver.text import Message

_GENERALS = {colour: piece_name(Piece(colour, Kind.GENERAL)) for colour in Colour}
#: By letter: how many a set has.
SET_SIZE = {letter: {"K": 1, "P": 5}.get(letter.upper(), 2) for letter in PIECES}
_RED_SQUARES = {
    "K": [s for s in SQUARES if s.in_palace(Colour.RED)],
    "A": list(map(Square.of, ("d0", "f0", "e1", "d2", "f2"))),
    "B": list(map(Square.of, ("c0", "g0", "a2", "e2", "i2", "c4", "g4"))),
    "P": [s for s in SQUARES if s.rank >= 5 or (s.rank >= 3 and s.col % 2 == 0)],
}
_RESTRICTED = re.compile("[ABPabp]")


def _reachable(letter: str) -> tuple[int, ...]:
    squares = _RED_SQUARES.get(letter.upper(), SQUARES)
    return tuple(sorted((s if letter.isupper() else s.flipped()).offset for s in squares))


#: By letter: the offsets of the points where a game can put the piece.
POINTS = {letter: _reachable(letter) for letter in PIECES}
_POINT_SETS = {letter: frozenset(points) for letter, points in POINTS.items()}


def can_stand(letter: str, at: int) -> bool:
    return at in _POINT_SETS[letter]


def defects(points: str, side: Colour) -> list[str]:
    """Every reason why the rules have no meaning on this board."""
    found: list[str] = []
    for colour, letters in LETTERS.items():
        count, general = points.count(letters[0]), _GENERALS[colour]
        if count == 0:
            found.append(Message("the {general} is missing", code="no-general", general=general))
        elif count > 1:
            where = [str(s) for s in SQUARES if points[s.offset] == letters[0]]
            found.append(
                Message(
                    "{side} has {count} generals ({squares}), not one",
                    code="several-generals",
                    side=colour_name(colour),
                    count=count,
                    squares=reduce(_listed, where),
                )
            )
        elif not (square := SQUARES[points.index(letters[0])]).in_palace(colour):
            found.append(
                Message(
                    "the {general} on {square} is outside its palace",
                    code="general-outside-palace",
                    general=general,
                    square=square,
                )
            )
    if found:
        return found
    top, bottom = points.index("k"), points.index("K")
    if (bottom - top) % COLS == 0 and not points[top + COLS : bottom : COLS].strip(EMPTY):
        found.append(
            Message(
                "the generals face each other ({red} and {black})",
                code="facing-generals",
                red=SQUARES[bottom],
                black=SQUARES[top],
            )
        )
    waiting = side.opponent
    without_mover = points.replace(LETTERS[side][0], LETTERS[side][1])  # facing is no check
    if movegen.in_check(without_mover, waiting is Colour.RED):
        found.append(
            Message(
                "{waiting} is in check, but {side} is to move",
                code="wrong-side-in-check",
                waiting=colour_name(waiting),
                side=colour_name(side),
            )
        )
    return found


def _listed(first: str, second: str) -> str:
    return Message("{first}, {second}", first=first, second=second)


def warnings(points: str) -> list[str]:
    """Every piece that a real game could not have put there."""
    found: list[str] = []
    for letter, piece in PIECES.items():
        most = SET_SIZE[letter]
        if piece.kind is not Kind.GENERAL and (count := points.count(letter)) > most:
            found.append(
                Message(
                    "{side} has {count} {kind}s, more than the {most} of a set",
                    code="surplus-pieces",
                    side=colour_name(piece.colour),
                    count=count,
                    kind=kind_name(piece),
                    most=most,
                )
            )
    for restricted in _RESTRICTED.finditer(points):
        square, letter = SQUARES[restricted.start()], restricted[0]
        if not can_stand(letter, square.offset):
            found.append(
                Message(
                    "{piece} on {square}, a point it can never reach",
                    code="unreachable-point",
                    piece=piece_name(PIECES[letter]),
                    square=square,
                )
            )
    return found

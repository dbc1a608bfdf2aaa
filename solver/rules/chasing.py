"""Which pieces a move chases, under the WXF rules. Boards are bare, as in `movegen`."""

from collections.abc import Iterable
from enum import StrEnum

from solver.rules import movegen
from solver.rules.movegen import Step
from solver.rules.pieces import EMPTY, PIECES
from solver.rules.squares import SQUARES

# Generals and soldiers may chase freely.
_CHASERS = {True: "ABNRC", False: "abnrc"}


class Protection(StrEnum):
    """The three readings of when a piece is protected."""

    #: A protector can take the capturer, and bore on the point before the capture too.
    STRICT = "strict"
    #: A protector can take the capturer, even if the capture itself opened its way.
    PLAIN = "plain"
    #: Fairy-Stockfish's: strict, but nothing protects a chariot, cannon or horse from a guard.
    FAIRY = "fairy"


def chased(points: str, step: Step, protection: Protection) -> set[int]:
    """The points of the pieces that a legal move chases: it threatens them anew, without check."""
    origin, target = step
    red = points[origin].isupper()
    after = movegen.after(points, origin, target)
    if movegen.in_check(after, not red):
        return set()
    # In check nearly every capture is illegal, which would make the old threats look new.
    was_in_check = movegen.in_check(points, red)
    victims = set()
    for chaser, victim in _captures(after, red):
        if not _threatens(after, chaser, victim, protection):
            continue
        # Pieces are compared, not points: the piece that moved is the same chaser as before.
        stood = origin if chaser == target else chaser
        could_take = victim in movegen.targets(points, stood)
        if not could_take or not _threatens(points, stood, victim, protection, was_in_check):
            victims.add(victim)
    return victims


def is_idle(points: str, step: Step, readings: Iterable[Protection] = Protection) -> bool:
    """Whether a legal move neither checks, nor chases under any reading."""
    red = points[step[0]].isupper()
    if movegen.in_check(movegen.after(points, *step), not red):
        return False
    return not any(chased(points, step, protection) for protection in readings)


def surely_chased(points: str, step: Step) -> set[int]:
    """The points of the pieces that a legal move chases under every reading."""
    return set.intersection(*(chased(points, step, protection) for protection in Protection))


def _captures(points: str, red: bool) -> list[Step]:
    """The captures that could be chases, legal or not."""
    chasers = _CHASERS[red]
    return [
        (chaser, victim)
        for chaser, letter in enumerate(points)
        if letter in chasers
        for victim in movegen.targets(points, chaser)
        if can_be_chased(points[victim], victim)
    ]


def can_be_chased(letter: str, point: int) -> bool:
    """Any piece can but a general, or a soldier that has yet to cross the river."""
    if letter in "Pp":
        return SQUARES[point].over_river(PIECES[letter].colour)
    return letter not in (EMPTY, "K", "k")


def _threatens(
    points: str, chaser: int, victim: int, protection: Protection, even_if_illegal: bool = False
) -> bool:
    """Whether a capture that the piece's way of moving allows would win something."""
    if not even_if_illegal and movegen.exposes(points, chaser, victim):
        return False
    taker, taken = points[chaser].upper(), points[victim].upper()
    if taker in "NC" and taken == "R":
        return True
    if protection is Protection.FAIRY and taker in "AB" and taken in "RCN":
        return True
    offers_exchange = taker == taken and _can_take(points, victim, chaser)
    return not offers_exchange and not _is_protected(points, chaser, victim, protection)


def _is_protected(points: str, chaser: int, victim: int, protection: Protection) -> bool:
    taken = movegen.after(points, chaser, victim)
    # With the victim's colour changed, its friends' moves show which of them bear on its point.
    as_enemy = points[:victim] + points[victim].swapcase() + points[victim + 1 :]
    friends = "KABNRCP" if points[victim].isupper() else "kabnrcp"
    return any(
        protection is Protection.PLAIN or victim in movegen.targets(as_enemy, protector)
        for protector, letter in enumerate(taken)
        if letter in friends and _can_take(taken, protector, victim)
    )


def _can_take(points: str, origin: int, target: int) -> bool:
    return target in movegen.targets(points, origin) and not movegen.exposes(points, origin, target)

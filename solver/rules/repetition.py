"""The WXF ruling on a cycle of moves: the side with the worse offence must vary, or it loses."""

from collections.abc import Sequence
from enum import IntEnum, StrEnum
from typing import NamedTuple

from solver.rules.chasing import Protection, chased
from solver.rules.lines import positions_along
from solver.rules.moves import Move
from solver.rules.pieces import PIECES, Colour, Piece
from solver.rules.position import Position
from solver.rules.squares import SQUARES, Square


class Offence(IntEnum):
    """What one side does with every one of its moves in a cycle. Higher is worse."""

    NONE = 0
    CHASE = 1
    CHECK = 2


class Conduct(NamedTuple):
    offence: Offence
    #: For a chase: the pieces chased throughout, where they stand in the repeated position.
    chased: tuple[tuple[Square, Piece], ...] = ()


class Why(StrEnum):
    PERPETUAL_CHECK = "perpetual-check"
    PERPETUAL_CHASE = "perpetual-chase"
    PERPETUAL_KILL = "perpetual-kill"
    #: Checks, kills and chases in a mixture. Only the Chinese rules forbid these two.
    PERPETUAL_ATTACK = "perpetual-attack"
    MUTUAL = "mutual"
    IDLE = "idle"


class Ruling(NamedTuple):
    """Both sides' conduct in a cycle, under one reading of protection."""

    red: Conduct
    black: Conduct

    def conduct(self, colour: Colour) -> Conduct:
        return self.red if colour is Colour.RED else self.black

    @property
    def loser(self) -> Colour | None:
        """`None` is a draw."""
        return loser_by(self.red.offence, self.black.offence)

    @property
    def why(self) -> Why:
        worst = max(self.red.offence, self.black.offence)
        if worst is Offence.NONE:
            return Why.IDLE
        if self.loser is None:
            return Why.MUTUAL
        return Why.PERPETUAL_CHECK if worst is Offence.CHECK else Why.PERPETUAL_CHASE


def loser_by(red_grade: int, black_grade: int) -> Colour | None:
    if red_grade == black_grade:
        return None
    return Colour.RED if red_grade > black_grade else Colour.BLACK


def result_name(loser: Colour | None) -> str:
    """`red-loses`, `black-loses` or `draw`."""
    return f"{loser}-loses" if loser else "draw"


def rule_on(start: Position, cycle: Sequence[Move], protection: Protection) -> Ruling:
    """Judge legal moves that lead from `start` back to it."""
    positions = list(positions_along(start, cycle))
    red, black = (_conduct(colour, positions, cycle, protection) for colour in Colour)
    return Ruling(red, black)


def _conduct(
    colour: Colour, positions: list[Position], cycle: Sequence[Move], protection: Protection
) -> Conduct:
    own_plies = [ply for ply in range(len(cycle)) if positions[ply].side is colour]
    if all(positions[ply + 1].is_check() for ply in own_plies):
        return Conduct(Offence.CHECK)
    # Where the enemy pieces stand that every move so far has chased. They are followed as they go.
    victims = {square.offset for square in positions[0].pieces(colour.opponent)}
    for position, move in zip(positions, cycle, strict=False):
        origin, target = move.origin.offset, move.target.offset
        if position.side is colour:
            victims &= chased(position.points, (origin, target), protection)
        elif origin in victims:
            victims = victims - {origin} | {target}
        if not victims:
            return Conduct(Offence.NONE)
    points = positions[-1].points
    return Conduct(
        Offence.CHASE, tuple((SQUARES[at], PIECES[points[at]]) for at in sorted(victims))
    )

"""The mating picture: who checks, what takes away each flight, and who spoils a defence.

Boards here are the ninety letters of `Position.points`, with Red as the attacker, and points are
offsets into them: patterns are named for every record of an audit, so this has to be quick.
"""

from functools import cached_property
from typing import NamedTuple

from solver.rules import movegen
from solver.rules.geometry import HORSE_ORIGINS, RAYS, SOLDIER_ORIGINS, STEPS
from solver.rules.pieces import EMPTY


class Attack(NamedTuple):
    """A red piece that attacks the black general. `via` is a cannon's screen or a horse's leg."""

    letter: str
    at: int
    via: int | None = None


def attacks_on_general(board: str) -> list[Attack]:
    """Every attack on the black general, the red general's along an open file included."""
    general = board.index("k")
    found = []
    for ray in RAYS[general]:
        screen = None
        for at in ray:
            letter = board[at]
            if letter == EMPTY:
                continue
            if screen is not None:
                if letter == "C":
                    found.append(Attack(letter, at, screen))
                break
            if letter in "RK":
                found.append(Attack(letter, at))
            screen = at
    for at, leg in HORSE_ORIGINS[general]:
        if board[at] == "N" and leg is not None and board[leg] == EMPTY:
            found.append(Attack("N", at, leg))
    return found + [Attack("P", at) for at, _ in SOLDIER_ORIGINS["P"][general] if board[at] == "P"]


class Picture:
    """A final position, with Black to move and lost."""

    def __init__(self, board: str) -> None:
        self.board = board
        self.general = board.index("k")
        self.checks = attacks_on_general(board)
        #: Flights that hold a black piece.
        self.blocked: list[int] = []
        #: The other flights, each with the attacks that the general would meet there.
        self.covered: dict[int, list[Attack]] = {}
        for flight, _ in STEPS["k"][self.general]:
            if board[flight].islower():
                self.blocked.append(flight)
            else:
                fled = movegen.after(board, self.general, flight)
                self.covered[flight] = attacks_on_general(fled)

    def checked_by(self, letters: str) -> list[Attack]:
        return [check for check in self.checks if check.letter in letters]

    def covers(self, at: int, flight: int) -> bool:
        return any(attack.at == at for attack in self.covered.get(flight, ()))

    def takes_part(self, at: int) -> bool:
        """Whether the red piece on `at` checks, screens a check, covers, or spoils a defence."""
        return (
            any(at in (check.at, check.via) for check in self.checks)
            or any(self.covers(at, flight) for flight in self.covered)
            or (self._aims(at) and any(attack.at == at for attack in self.spoilt.values()))
        )

    @cached_property
    def spoilt(self) -> dict[movegen.Step, Attack]:
        """Moves of the general's men that just one attack makes illegal, with that attack."""
        near = movegen.sensitive(self.general)
        found = {}
        for origin, letter in enumerate(self.board):
            if letter not in "abnrcp":
                continue
            for target in movegen.targets(self.board, origin):
                if origin in near or target in near:
                    left = attacks_on_general(movegen.after(self.board, origin, target))
                    if len(left) == 1:
                        found[origin, target] = left[0]
        return found

    def _aims(self, at: int) -> bool:
        """A piece off the general's lines and horse points cannot attack it, whatever moves."""
        return at in movegen.sensitive(self.general)

"""One variation down to the mate, seen with Red as the attacker."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from solver.analysis.patterns.picture import Attack, Picture, attacks_on_general
from solver.rules import Colour, Move, Position, Square, movegen


def points(names: str) -> tuple[int, ...]:
    """The offsets of ICCS squares, written with spaces between."""
    return tuple(Square.of(name).offset for name in names.split())


class Turn(NamedTuple):
    """One move of the attacker, with the boards on either side of it."""

    ply: int
    letter: str
    origin: int
    target: int
    before: str
    after: str
    checks: list[Attack]


class Play:
    def __init__(self, position: Position, line: Iterable[Move]) -> None:
        if position.side is Colour.BLACK:
            position, line = position.colour_swapped(), map(Move.flipped, line)
        self.steps = [(move.origin.offset, move.target.offset) for move in line]
        #: The board before each ply, and the final one.
        self.boards = [position.points]
        for step in self.steps:
            self.boards.append(movegen.after(self.boards[-1], *step))
        self.end = Picture(self.boards[-1])

    @cached_property
    def turns(self) -> list[Turn]:
        turns = []
        for ply in range(0, len(self.steps), 2):
            (origin, target), before, after = self.steps[ply], *self.boards[ply : ply + 2]
            checks = attacks_on_general(after)
            turns.append(Turn(ply, before[origin], origin, target, before, after, checks))
        return turns

    @cached_property
    def checkers(self) -> set[int]:
        """The starting points of the pieces that check anywhere in the line."""
        return {self.start_of(check.at, turn) for turn, check in self.all_checks()}

    def all_checks(self) -> Iterator[tuple[Turn, Attack]]:
        return ((turn, check) for turn in self.turns for check in turn.checks)

    def start_of(self, at: int, turn: Turn) -> int:
        """Where the red piece that is on `at` after `turn` stood in the diagram."""
        for origin, target in self.steps[turn.ply :: -2]:
            if target == at:
                at = origin
        return at

    def end_of(self, at: int, ply: int = 0) -> int | None:
        """Where the piece that is on `at` before `ply` ends; `None` if it is captured."""
        for origin, target in self.steps[ply:]:
            if target == at:
                return None
            if origin == at:
                at = target
        return at

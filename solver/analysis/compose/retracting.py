"""Taking a move back."""

from collections.abc import Iterator
from typing import NamedTuple

from solver.analysis.common.edits import with_letter
from solver.rules.geometry import RAYS, STEPS
from solver.rules.pieces import EMPTY
from solver.rules.validation import can_stand

#: By letter and point: where the piece may have come from, and the leg or eye that it passed.
_STEPS_BACK = {
    letter: [
        [(origin, gate) for origin, moves in enumerate(steps) for to, gate in moves if to == at]
        for at in range(len(steps))
    ]
    for letter, steps in STEPS.items()
}


class Retraction(NamedTuple):
    """The piece on `target` came from `origin`, and took `captured`, which may be nothing."""

    origin: int
    target: int
    captured: str

    def before(self, board: str) -> str:
        moved = with_letter(board, self.origin, board[self.target])
        return with_letter(moved, self.target, self.captured)


def retractions(board: str, *, red: bool, captives: str) -> Iterator[Retraction]:
    """The moves of one side that can have led to `board`, taking nothing or one of `captives`.

    They are moves that the piece can make. Whether the earlier position is legal is not asked.
    """
    for target, letter in enumerate(board):
        if letter != EMPTY and letter.isupper() == red:
            yield from retractions_of(board, target, captives)


def retractions_of(board: str, target: int, captives: str) -> Iterator[Retraction]:
    letter = board[target]
    for origin in origins(board, letter, target, capturing=False):
        yield Retraction(origin, target, EMPTY)
    if victims := [kind for kind in dict.fromkeys(captives) if can_stand(kind, target)]:
        for origin in origins(board, letter, target, capturing=True):
            yield from (Retraction(origin, target, victim) for victim in victims)


def origins(board: str, letter: str, target: int, *, capturing: bool) -> list[int]:
    """The empty points from which a piece of this letter could move to `target`, or take there."""
    if letter in STEPS:
        return [
            origin
            for origin, gate in _STEPS_BACK[letter][target]
            if board[origin] == EMPTY
            and (gate is None or board[gate] == EMPTY)
            and can_stand(letter, origin)
        ]
    found = []
    for ray in RAYS[target]:
        screens_due = 1 if capturing and letter in "Cc" else 0
        for origin in ray:
            if board[origin] != EMPTY:
                screens_due -= 1
            elif screens_due == 0:
                found.append(origin)
    return found

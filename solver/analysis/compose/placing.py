"""Putting pieces down at random, where they are likely to matter."""

from itertools import accumulate
from random import Random

from solver.analysis.common.edits import with_letter
from solver.analysis.compose.material import PieceSet
from solver.rules.pieces import EMPTY
from solver.rules.squares import COLS, ROWS
from solver.rules.validation import POINTS, can_stand

#: How often each kind of piece is added, against the others.
_KIND_WEIGHTS = {"R": 3, "C": 4, "N": 4, "P": 4, "A": 0.2, "B": 0.2} | {
    "a": 8,
    "b": 5,
    "r": 3,
    "c": 2,
    "n": 2,
    "p": 2,
}
_PLACES_TRIED = 8
_THREATS = ("r", "p", "rp", "rp", "pp", "pp", "rn", "np", "rc")


def _weight(letter: str, at: int) -> float:
    row, col = divmod(at, COLS)
    off_centre = abs(col - COLS // 2)
    if letter in "Kk":
        return 6 if row in (0, ROWS - 1) else 1
    if letter == "a":
        return 1 if row == 2 else 2
    if letter in "AbB":
        return 3 if off_centre <= 2 and row not in (4, 5) else 1
    if letter == "P":
        return 6 if 1 <= row <= 3 and off_centre <= 2 else 1 if row <= 4 else 0.2
    if letter == "N":
        return 6 if row <= 4 else 0.5
    if letter in "RC":
        return 3 if row <= 4 or off_centre <= 1 else 1
    # The defender's men either stand by their general, or threaten the other.
    if letter == "p":
        return 6 if row in (7, 8) and off_centre <= 2 else 1
    return 5 if row <= 2 else 2 if row >= 8 else 1


_WEIGHTS = {
    letter: list(accumulate(_weight(letter, at) for at in points))
    for letter, points in POINTS.items()
}


def placed(board: str, letters: str, rng: Random) -> str:
    """`board` with these pieces added. One that finds no free point soon is left off."""
    for letter in letters:
        for at in rng.choices(POINTS[letter], cum_weights=_WEIGHTS[letter], k=_PLACES_TRIED):
            if board[at] == EMPTY:
                board = with_letter(board, at, letter)
                break
    return board


def some_of(letters: str, count: int, rng: Random) -> str:
    """Up to `count` of these pieces, the likelier kinds more often."""
    chosen = ""
    while letters and len(chosen) < count:
        kinds = list(dict.fromkeys(letters))
        (letter,) = rng.choices(kinds, [_KIND_WEIGHTS[kind] for kind in kinds])
        chosen, letters = chosen + letter, letters.replace(letter, "", 1)
    return chosen


def threatening(board: str, material: PieceSet, rng: Random) -> str:
    """`board` with one or two of the defender's pieces added near the attacker's general."""
    general = board.index("K")
    for letter in rng.choice(_THREATS):
        points = [
            at for at in POINTS[letter] if board[at] == EMPTY and _menaces(letter, at, general)
        ]
        if points and letter in material.spare(board):
            board = with_letter(board, rng.choice(points), letter)
    return board


def _menaces(letter: str, at: int, general: int) -> bool:
    rows, cols = abs(at // COLS - general // COLS), abs(at % COLS - general % COLS)
    return rows + cols == 2 if letter == "p" else rows <= 4


def varied(board: str, material: PieceSet, rng: Random) -> str:
    """`board` with one piece added, moved, exchanged or removed. It may be no legal position."""
    at = rng.choice([at for at, letter in enumerate(board) if letter != EMPTY])
    letter, lifted = board[at], with_letter(board, at, EMPTY)
    (change,) = rng.choices(("add", "move", "nudge", "exchange", "remove"), (5, 3, 3, 1, 1))
    if change == "add" and (spare := material.spare(board)):
        return placed(board, some_of(spare, 1, rng), rng)
    if change == "nudge":
        return _nudged(board, at, rng)
    if change == "remove" and letter not in "Kk":
        return lifted
    if change == "exchange" and letter not in "Kk":
        fitting = "".join(other for other in material.spare(board) if can_stand(other, at))
        return with_letter(board, at, some_of(fitting, 1, rng) or letter)
    moved = placed(lifted, letter, rng)
    return board if moved == lifted else moved


def _nudged(board: str, at: int, rng: Random) -> str:
    """The piece on `at` goes along its rank or its file, or to a point next to it."""
    letter, (row, col) = board[at], divmod(at, COLS)

    def is_near(other: int) -> bool:
        rows, cols = abs(other // COLS - row), abs(other % COLS - col)
        return max(rows, cols) == 1 or (letter in "RCrc" and min(rows, cols) == 0)

    points = [other for other in POINTS[letter] if board[other] == EMPTY and is_near(other)]
    if not points:
        return board
    return with_letter(with_letter(board, at, EMPTY), rng.choice(points), letter)

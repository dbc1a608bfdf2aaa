"""A side holds against an opponent that can never again threaten anything.

The opponent has no chariot, cannon or horse, its soldiers are all on their last rank, and its
general and guards are at home. So it attacks nothing on the holder's second and third ranks, and
can never stand there. The holder's general steps up and down its file between those two ranks, or
between any two if there are no soldiers. Such a step is always legal, since it passes no piece
and so cannot uncover the file. The step back is idle: along the file it changes no line, and
across it, it opens no line, leg or eye towards a rank on which an enemy stands.

Under the Chinese rules the step could open a way for a run of checks. So there the holder too must
have no chariot, cannon or horse. Its soldiers never come near its general.
"""

from solver.rules import movegen
from solver.rules.movegen import Step
from solver.rules.pieces import EMPTY
from solver.rules.rule_sets import Rules
from solver.rules.squares import COLS, ROWS

_BACK, _MIDDLE, _FRONT = ROWS - 1, ROWS - 2, ROWS - 3
_RIVER = 5 * COLS


def holds_by_shuffling(points: str, red: bool, rules: Rules) -> bool:
    """Whether the argument above applies to the holder `red`. It does whoever is to move."""
    if not red:
        points = points[::-1].swapcase()
    barred = "rcn" if rules is Rules.WXF else "rcnRCN"
    if any(letter in points for letter in barred) or "p" in points[: _BACK * COLS]:
        return False
    if any(letter in points[_RIVER:] for letter in "ab"):
        return False
    row, col = divmod(points.index("K"), COLS)
    safe_rows = (_FRONT, _MIDDLE) if "p" in points else (_FRONT, _MIDDLE, _BACK)
    return row in safe_rows and any(
        beside in safe_rows and points[beside * COLS + col] == EMPTY
        for beside in (row - 1, row + 1)
    )


def is_step_back(points: str, step: Step, rules: Rules) -> bool:
    """Whether a move is the general's step that the argument shows to be idle."""
    origin, target = step
    red = points[origin] == "K"
    return (
        points[origin] in "Kk"
        and target - origin == (COLS if red else -COLS)
        and holds_by_shuffling(points, red, rules)
        and holds_by_shuffling(movegen.after(points, *step), red, rules)
    )

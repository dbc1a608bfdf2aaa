"""Where each piece may step from each point, as tables of offsets into `Position.points`."""

from collections.abc import Callable

from solver.rules.pieces import Colour
from solver.rules.squares import COLS, ROWS, SQUARES, Square

LINES = ((-1, 0), (1, 0), (0, -1), (0, 1))
_DIAGONALS = ((-1, -1), (-1, 1), (1, -1), (1, 1))
_LEAPS = tuple((r * a, c * b) for r, c in _DIAGONALS for a, b in ((1, 2), (2, 1)))

#: Per point: each target with the point that must be empty on the way (a leg or an eye), if any.
Steps = tuple[tuple[tuple[int, int | None], ...], ...]


def _steps(
    deltas: tuple[tuple[int, int], ...],
    allowed: Callable[[Square, Square], bool] = lambda origin, target: True,
) -> Steps:
    def from_point(origin: Square) -> tuple[tuple[int, int | None], ...]:
        found = []
        for rows, cols in deltas:
            row, col = origin.row + rows, origin.col + cols
            if 0 <= row < ROWS and 0 <= col < COLS and allowed(origin, SQUARES[row * COLS + col]):
                halfway = int(rows / 2) * COLS + int(cols / 2)
                found.append((row * COLS + col, origin.offset + halfway if halfway else None))
        return tuple(found)

    return tuple(from_point(origin) for origin in SQUARES)


def _steps_of(colour: Colour) -> dict[str, Steps]:
    forward = (-1, 0) if colour is Colour.RED else (1, 0)
    steps = {
        "K": _steps(LINES, lambda _, to: to.in_palace(colour)),
        "A": _steps(_DIAGONALS, lambda _, to: to.in_palace(colour)),
        "B": _steps(
            tuple((2 * r, 2 * c) for r, c in _DIAGONALS), lambda _, to: not to.over_river(colour)
        ),
        "N": _HORSE,
        "P": _steps(
            (forward, (0, -1), (0, 1)), lambda at, to: at.col == to.col or at.over_river(colour)
        ),
    }
    return steps if colour is Colour.RED else {key.lower(): table for key, table in steps.items()}


def _reversed(steps: Steps) -> Steps:
    origins: list[list[tuple[int, int | None]]] = [[] for _ in SQUARES]
    for origin, targets in enumerate(steps):
        for target, gate in targets:
            origins[target].append((origin, gate))
    return tuple(map(tuple, origins))


_HORSE = _steps(_LEAPS)

#: By piece letter, for every piece but chariots and cannons.
STEPS = _steps_of(Colour.RED) | _steps_of(Colour.BLACK)

#: Per point: where a horse or soldier that attacks it stands.
HORSE_ORIGINS = _reversed(_HORSE)
SOLDIER_ORIGINS = {letter: _reversed(STEPS[letter]) for letter in "Pp"}

#: Per point: the points in each direction of `LINES`, nearest first.
RAYS = tuple(
    (
        tuple(range(at - COLS, -1, -COLS)),
        tuple(range(at + COLS, ROWS * COLS, COLS)),
        tuple(range(at - 1, at - col - 1, -1)),
        tuple(range(at + 1, at - col + COLS)),
    )
    for at, (_, col) in enumerate(SQUARES)
)

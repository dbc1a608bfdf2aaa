"""Move generation on bare boards: ninety letters, with moves as pairs of offsets.

`Position` is the friendly face of this module. Hot loops (the proof checker, the Python search)
call it directly. `red` says which side is meant.
"""

from collections.abc import Iterator, Sequence
from functools import cache

from solver.rules.geometry import HORSE_ORIGINS, RAYS, SOLDIER_ORIGINS, STEPS
from solver.rules.pieces import EMPTY

Step = tuple[int, int]


def targets(points: Sequence[str], origin: int) -> list[int]:
    """Where the piece on `origin` may go, without regard to check."""
    letter = points[origin]
    own = "KABNRCP" if letter.isupper() else "kabnrcp"
    if letter not in "RrCc":
        return [
            target
            for target, gate in STEPS[letter][origin]
            if points[target] not in own and (gate is None or points[gate] == EMPTY)
        ]
    found = []
    for ray in RAYS[origin]:
        screens = 1 if letter in "Cc" else 0
        sliding = True
        for target in ray:
            if points[target] == EMPTY:
                if sliding:
                    found.append(target)
            elif screens:
                screens, sliding = 0, False
            else:
                if points[target] not in own:
                    found.append(target)
                break
    return found


def exposed(points: Sequence[str], general: int, red: bool) -> bool:
    """Whether a general standing on `general` is attacked, or faces the other one.

    Advisors and elephants need no test: they never reach the enemy palace. The generals never
    share a rank, so one test serves all four directions.
    """
    direct, cannon, horse, soldier = ("rk", "c", "n", "p") if red else ("RK", "C", "N", "P")
    for ray in RAYS[general]:
        screened = False
        for at in ray:
            letter = points[at]
            if letter == EMPTY:
                continue
            if screened:
                if letter == cannon:
                    return True
                break
            if letter in direct:
                return True
            screened = True
    for at, leg in HORSE_ORIGINS[general]:
        if points[at] == horse and leg is not None and points[leg] == EMPTY:
            return True
    for at, _ in SOLDIER_ORIGINS[soldier][general]:  # noqa: SIM110 (any() is slower here)
        if points[at] == soldier:
            return True
    return False


def in_check(points: str, red: bool) -> bool:
    general = points.find("K" if red else "k")
    return general >= 0 and exposed(points, general, red)


@cache
def sensitive(general: int) -> frozenset[int]:
    """Every point that `exposed` reads for a general on `general`."""
    lines = {at for ray in RAYS[general] for at in ray}
    horses = {at for pair in HORSE_ORIGINS[general] for at in pair if at is not None}
    return frozenset(lines | horses | {general})


def legal_steps(points: str, red: bool) -> Iterator[Step]:
    """Yield the legal moves of one side."""
    own = "KABNRCP" if red else "kabnrcp"
    general = points.find(own[0])
    near = sensitive(general) if general >= 0 else frozenset()
    checked = in_check(points, red)
    board = list(points)
    for origin in [at for at, letter in enumerate(points) if letter in own]:
        letter, leaves = points[origin], origin in near
        for target in targets(points, origin):
            if general >= 0 and (leaves or target in near):
                board[origin], board[target] = EMPTY, letter
                unsafe = exposed(board, target if origin == general else general, red)
                board[origin], board[target] = letter, points[target]
            else:
                # The move changes no point that `exposed` reads, so the answer stays as it is.
                unsafe = checked
            if not unsafe:
                yield origin, target


def after(points: str, origin: int, target: int) -> str:
    """The board once the piece on `origin` has gone to `target`."""
    lifted = f"{points[:origin]}{EMPTY}{points[origin + 1 :]}"
    return f"{lifted[:target]}{points[origin]}{lifted[target + 1 :]}"


def perft(points: str, red: bool, depth: int) -> int:
    """Count the sequences of `depth` legal moves."""
    if depth == 0:
        return 1
    steps = list(legal_steps(points, red))
    if depth == 1:
        return len(steps)
    return sum(perft(after(points, *step), not red, depth - 1) for step in steps)

"""Solving a position."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from solver.proof import Mode, Solution
from solver.rules import Move, Position
from solver.search.budget import Budget, OutOfBudgetError
from solver.search.engine import MAX_MATE
from solver.search.prover import Prover


def solve(
    position: Position,
    mode: Mode = Mode.ANY,
    budget: Budget | None = None,
    *,
    max_mate: int | None = None,
    first: bool = False,
    certify: bool = False,
    backend: str | None = None,
    on_progress: Callable[[Solution], None] | None = None,
) -> Solution:
    """Find the shortest mate with all its keys and a best line, or the bounds the budget allows.

    `max_mate` looks no further than that; `first` stops at the first proof, however long;
    `certify` fills in `certificate`. `on_progress` is given the bounds whenever they move.
    """
    started = time.monotonic()
    prover = Prover(position.side, mode, budget, backend=backend)
    found = Solution(position=position, mode=mode, max_mate=max_mate, backend="python")
    if not position.has_legal_move():
        return replace(found, no_mate_at_all=True)
    with suppress(OutOfBudgetError):
        for n in range(1, (max_mate or MAX_MATE) + 1):
            if prover.mating_move(position, n):
                line: list[Move] = []
                at = position
                for left in range(n, 0, -1):
                    move = prover.mating_move(at, left)
                    assert move
                    line.append(move)
                    at = at.play(move)
                    if left > 1 and (reply := prover.refutation(at, left - 2)):
                        line.append(reply)
                        at = at.play(reply)
                proof = prover.certificate(position, n) if certify else None
                found = replace(found, mate=n, line=tuple(line), keys=(line[0],), certificate=proof)
                if not first:
                    found = replace(found, keys=tuple(prover.keys(position, n)), all_keys=True)
                break
            found = replace(found, no_mate_within=n)
            if on_progress:
                on_progress(found)
    return replace(found, nodes=prover.nodes, seconds=time.monotonic() - started)

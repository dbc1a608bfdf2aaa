"""Asking a playing engine about several positions, within a part of the budget."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.rules import Position
from solver.runtime.engines import MATE_SCORE, EngineError, Estimate, engine_at
from solver.search import Budget

#: The engine has so much time, as a part of the budget's and on top of it, and no more than this.
_SHARE, _MOST_SECONDS = 0.25, 60.0
#: It is given nodes, so that it answers alike on any machine. A slow one is stopped.
_NODES_PER_SECOND, _PATIENCE = 400_000, 4
_LEAST_NODES, _MOST_NODES = 5_000, 2_000_000


class Consultation(NamedTuple):
    engine: str
    #: For each position, unless the engine had nothing to say or the side to move has lost.
    estimates: list[Estimate | None]
    #: Why there are none, if the engine has failed.
    warnings: tuple[str, ...] = ()


def consult(path: str, positions: Sequence[Position], budget: Budget) -> Consultation:
    """The last comes first, so that what the engine learns at a line's end serves its start."""
    engine, nodes = engine_at(path), _nodes_each(budget, len(positions))
    seconds = max(1.0, _PATIENCE * nodes / _NODES_PER_SECOND)
    estimates: list[Estimate | None] = [None] * len(positions)
    try:
        for at, position in reversed(list(enumerate(positions))):
            if position.has_legal_move() and not (budget.stop and budget.stop()):
                estimates[at] = engine.estimate(position, nodes, seconds)
    except EngineError as error:
        return Consultation(engine.name, [None] * len(positions), error.args)
    return Consultation(engine.name, estimates)


def score_of(position: Position, estimate: Estimate | None) -> int | None:
    """For the side to move."""
    if estimate is None:
        return None if position.has_legal_move() else -MATE_SCORE
    return estimate.score


def _nodes_each(budget: Budget, positions: int) -> int:
    seconds = _MOST_SECONDS if budget.seconds is None else _SHARE * budget.seconds
    nodes = min(seconds, _MOST_SECONDS) * _NODES_PER_SECOND
    if budget.nodes is not None:
        nodes = min(nodes, _SHARE * budget.nodes)
    return int(max(_LEAST_NODES, min(nodes / max(positions, 1), _MOST_NODES)))

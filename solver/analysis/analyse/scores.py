"""An engine's scores for the moves whose results are unknown. They prove nothing."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.analysis.common.consulting import consult, score_of
from solver.rules import Move, Position
from solver.search import Budget


class Scores(NamedTuple):
    engine: str
    #: In hundredths of a soldier, for the side that plays the move.
    by_move: dict[Move, int]
    warnings: tuple[str, ...]


def scores_of(position: Position, moves: Sequence[Move], engine: str, budget: Budget) -> Scores:
    positions = [position.play_unchecked(move) for move in moves]
    name, estimates, warnings = consult(engine, positions, budget)
    scores = zip(moves, map(score_of, positions, estimates), strict=True)
    return Scores(name, {move: -score for move, score in scores if score is not None}, warnings)

"""The questions that mending and composing ask of every candidate."""

from solver.proof import Mode
from solver.rules import Move, Position
from solver.search import Prover


def begins_mate(prover: Prover, mode: Mode, position: Position, move: Move, mate: int) -> bool:
    """Whether `move` can be played, and mates within `mate` moves."""
    if mate < 1 or not position.is_legal(move):
        return False
    after = position.play_unchecked(move)
    if mode is Mode.CHECKS and not after.is_check():
        return False
    return prover.refutation(after, mate - 1) is None

"""The claim that a side holds: it is never mated, and makes an idle move on every cycle."""

from solver.proof.checkers.cycles import components
from solver.proof.checkers.walk import Walk
from solver.rules.chasing import is_idle
from solver.text import Message


def check_holds(walk: Walk) -> None:
    """The walk has shown that the side always has a move. What is left is its own offences."""
    successors = {index: node.replies.values() for index, node in walk.played.items()}
    on_cycles = set().union(*components(successors))
    forcing = {
        index: successors[index]
        for index in on_cycles
        if not is_idle(walk.boards[index], walk.steps[index])
    }
    if offences := components(forcing):
        cause = Message(
            "it lies on a cycle where every move of the holder checks or chases",
            code="no-idle-move",
        )
        raise walk.error(min(offences[0]), cause)

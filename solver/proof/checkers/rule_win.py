"""The claim of a win by rule: on every cycle the defender always checks, and the attacker not."""

from solver.proof.checkers.cycles import components
from solver.proof.checkers.walk import Walk
from solver.text import Message


def check_rule_win(walk: Walk) -> None:
    successors = {index: node.replies.values() for index, node in walk.played.items()}
    on_cycles = sorted(set().union(*components(successors)))
    # Some reply on a cycle leads to each of these nodes, and the board shows whether it checks.
    for index in on_cycles:
        if not walk.is_in_check(index):
            cause = Message(
                "a cycle leads here by a defence that gives no check", code="quiet-defence-on-cycle"
            )
            raise walk.error(index, cause)
    checking = {index: successors[index] for index in on_cycles if walk.gives_check(index)}
    if mutual := components(checking):
        cause = Message(
            "it lies on a cycle where both sides always check, which is a draw", code="mutual-check"
        )
        raise walk.error(min(mutual[0]), cause)

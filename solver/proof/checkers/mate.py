"""The claim of a mate: no line can go on for ever, or for longer than is claimed."""

from collections.abc import Mapping

from solver.proof.certificate import Proof
from solver.proof.checkers.walk import Walk
from solver.proof.mode import Mode
from solver.text import Message


def check_mate(proof: Proof, walk: Walk, table_mates: Mapping[int, int]) -> int:
    """Return the moves on the longest line, given those of the table nodes."""
    if proof.mode == Mode.CHECKS:
        _require_checks(walk)
    heights = dict(table_mates)
    for index, node in walk.played.items():
        heights[index] = 1 + max((heights[child] for child in node.replies.values()), default=0)
    longest = max((heights[root] for root in proof.roots), default=0)
    if proof.mate is not None and longest > proof.mate:
        cause = Message(
            "it claims mate in {claimed}, but this line takes {longest} moves: {line}",
            code="too-long",
            claimed=proof.mate,
            longest=longest,
            line=" ".join(proof.longest_line(heights)),
        )
        raise walk.error(max(proof.roots, key=heights.__getitem__, default=0), cause)
    return longest


def _require_checks(walk: Walk) -> None:
    for index in walk.in_tables:
        raise walk.error(index, Message("a table shows no mate by checks", code="quiet-move"))
    for index, node in sorted(walk.played.items()):
        if not walk.gives_check(index):
            cause = Message(
                "{move} is a quiet move, but in checks mode every move must check",
                code="quiet-move",
                move=node.move,
            )
            raise walk.error(index, cause)

"""The claim of a mate: no line can go on for ever, or for longer than is claimed."""

from collections.abc import Mapping

from solver.proof.certificate import Certificate, Mode
from solver.proof.checkers.walk import Progress, Walk
from solver.text import Message


def verify_version_1(certificate: Certificate, on_progress: Progress | None = None) -> int:
    """Return the length of the certificate's longest line, or raise `ProofError` saying where."""
    walk = Walk(certificate.fen, certificate.nodes, on_progress=on_progress)
    if certificate.mode == Mode.CHECKS:
        _require_checks(walk)
    longest = longest_mate(walk, {})
    if longest > certificate.mate:
        cause = Message(
            "it claims mate in {claimed}, but this line takes {longest} moves: {line}",
            code="too-long",
            claimed=certificate.mate,
            longest=longest,
            line=" ".join(certificate.longest_line()),
        )
        raise walk.error(0, cause)
    return longest


def longest_mate(walk: Walk, table_mates: Mapping[int, int]) -> int:
    """The moves on the longest line, given those of the table nodes."""
    heights = dict(table_mates)
    for index, node in walk.played.items():
        heights[index] = 1 + max((heights[child] for child in node.replies.values()), default=0)
    return max((heights[root] for root in walk.roots), default=0)


def _require_checks(walk: Walk) -> None:
    for index, node in sorted(walk.played.items()):
        if not walk.gives_check(index):
            cause = Message(
                "{move} is a quiet move, but in checks mode every move must check",
                code="quiet-move",
                move=node.move,
            )
            raise walk.error(index, cause)

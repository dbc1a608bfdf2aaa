"""A certificate as plain data, and its JSON form."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from solver.rules.errors import InputError, quoted

FORMAT = "xq-proof"
VERSION = 1


class Mode(StrEnum):
    """Which moves the attacker may use. The defender may always play any legal move."""

    ANY = "any"
    CHECKS = "checks"


class ProofError(Exception):
    """A certificate that does not prove its claim. The message says where it fails."""


class ProofNode(NamedTuple):
    """One position with the attacker to move: its move, and the node each reply leads to."""

    move: str
    replies: dict[str, int]


@dataclass(frozen=True, slots=True)
class Certificate:
    """The claim that `fen` is mate within `mate` moves, and the evidence. Node 0 is the root."""

    fen: str
    mode: Mode
    mate: int
    nodes: tuple[ProofNode, ...]

    def heights(self) -> dict[int, int]:
        """For each node, the moves on its longest line. Raises `ProofError` on a cycle."""
        heights: dict[int, int] = {}
        pending, entered = [0], set()
        while pending:
            children = self.nodes[pending[-1]].replies.values()
            if open_children := [child for child in children if child not in heights]:
                if pending[-1] in entered:
                    raise ProofError(f"node {pending[-1]} lies on a cycle")
                entered.add(pending[-1])
                pending += open_children
            else:
                heights[pending.pop()] = 1 + max(map(heights.__getitem__, children), default=0)
        return heights

    def longest_line(self) -> list[str]:
        """The ICCS moves of a line on which the defender lasts longest against this proof."""
        heights = self.heights()
        move, replies = self.nodes[0]
        line = [move]
        while replies:
            reply, child = max(replies.items(), key=lambda item: heights[item[1]])
            move, replies = self.nodes[child]
            line += [reply, move]
        return line

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "version": VERSION,
            "fen": self.fen,
            "mode": str(self.mode),
            "mate": self.mate,
            "nodes": [{"move": move, "replies": replies} for move, replies in self.nodes],
        }

    @staticmethod
    def from_json(data: object) -> "Certificate":
        """Check the shape of parsed JSON, not its truth.

        Raises `InputError` for what is no certificate at all, `ProofError` for a malformed one.
        """
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise InputError(f'not a certificate: it lacks "format": "{FORMAT}"')
        if type(data.get("version")) is not int or data["version"] != VERSION:
            raise InputError(
                f"certificate version {quoted(data.get('version'))} is unknown: "
                f"this xq reads the whole number {VERSION}"
            )
        for key, kind in (("fen", str), ("mode", str), ("mate", int), ("nodes", list)):
            if type(data.get(key)) is not kind:
                raise ProofError(f'"{key}" is missing or of the wrong type')
        if data["mode"] not in tuple(Mode):
            raise ProofError(f"unknown mode {quoted(data['mode'])}: use any or checks")
        nodes = tuple(_node(index, item) for index, item in enumerate(data["nodes"]))
        return Certificate(data["fen"], Mode(data["mode"]), data["mate"], nodes)


def _node(index: int, item: object) -> ProofNode:
    if isinstance(item, dict):
        move, replies = item.get("move"), item.get("replies")
        if isinstance(move, str) and isinstance(replies, dict):
            return ProofNode(move, replies)
    raise ProofError(f'node {index}: it needs a "move" and an object of "replies"')

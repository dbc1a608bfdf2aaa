"""A certificate of version 1, which proves a mate, as plain data, and its JSON form."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from solver.rules.errors import InputError, quoted
from solver.text import Message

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
        return heights_below([0], self.nodes)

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
        fields, _ = fields_and_version(data, newest=VERSION)
        require(fields, fen=str, mode=str, mate=int, nodes=list)
        if fields["mode"] not in tuple(Mode):
            raise ProofError(
                Message(
                    "unknown mode {mode}: use any or checks",
                    code="malformed-certificate",
                    mode=quoted(fields["mode"]),
                )
            )
        nodes = tuple(read_node(index, item) for index, item in enumerate(fields["nodes"]))
        return Certificate(fields["fen"], Mode(fields["mode"]), fields["mate"], nodes)


def heights_below(roots: Iterable[int], nodes: Sequence[ProofNode]) -> dict[int, int]:
    heights: dict[int, int] = {}
    pending, entered = list(roots), set()
    while pending:
        children = nodes[pending[-1]].replies.values()
        if open_children := [child for child in children if child not in heights]:
            if pending[-1] in entered:
                raise ProofError(
                    Message("node {node} lies on a cycle", code="cycle", node=pending[-1])
                )
            entered.add(pending[-1])
            pending += open_children
        else:
            heights[pending.pop()] = 1 + max((heights[child] for child in children), default=0)
    return heights


def fields_and_version(data: object, newest: int) -> tuple[dict[str, Any], int]:
    """Raises `InputError` unless `data` is a certificate of a version from 1 to `newest`."""
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InputError(
            Message(
                'not a certificate: it lacks "format": "{name}"',
                code="not-a-certificate",
                name=FORMAT,
            )
        )
    version = data.get("version")
    if type(version) is not int or not 1 <= version <= newest:
        raise InputError(
            Message(
                "certificate version {version} is unknown: use a whole number up to {newest}",
                code="unknown-version",
                version=quoted(version),
                newest=newest,
            )
        )
    return data, version


def require(fields: dict[str, Any], **kinds: type) -> None:
    for key, kind in kinds.items():
        if type(fields.get(key)) is not kind:
            raise ProofError(
                Message(
                    '"{key}" is missing or of the wrong type', code="malformed-certificate", key=key
                )
            )


def read_node(index: int, item: object) -> ProofNode:
    if isinstance(item, dict):
        move, replies = item.get("move"), item.get("replies")
        if isinstance(move, str) and isinstance(replies, dict):
            return ProofNode(move, replies)
    raise ProofError(
        Message(
            'node {node}: it needs a "move" and an object of "replies"',
            code="malformed-certificate",
            node=index,
        )
    )

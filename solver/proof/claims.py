"""A certificate of version 2, which says what it shows and may have cycles, and its JSON form."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from solver.proof import certificate
from solver.proof.certificate import Certificate, Mode, ProofError, ProofNode
from solver.rules import Colour
from solver.rules.errors import quoted
from solver.text import Message

VERSION = 2


class Claim(StrEnum):
    #: Every line ends in mate or stalemate.
    MATE = "mate"
    #: Every line ends so, or in a cycle where the other side alone checks with every move.
    RULE_WIN = "rule-win"
    #: The side is never mated, and on every cycle it makes a move that neither checks nor chases.
    HOLDS = "holds"


class TableNode(NamedTuple):
    """A position for which the endgame table of this material stands in for the rest of a proof."""

    table: str
    #: If given, it is the position after this move that is in the table. That saves a node for
    #: every reply to a capture. Files have no such nodes.
    move: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class ClaimCertificate:
    """The evidence for a `claim` of `side`, which is to move in every node.

    If `side` is to move in `fen`, node 0 is the root and `first` is `None`. Otherwise `first` has
    the node that each legal move of the other side leads to.
    """

    claim: Claim
    side: Colour
    fen: str
    nodes: tuple[ProofNode | TableNode, ...]
    first: dict[str, int] | None = None
    #: For a mate, where it is stated: `side` needs no more moves than this.
    mate: int | None = None

    @property
    def mode(self) -> Mode:
        """A mate by checks alone is always written as version 1."""
        return Mode.ANY

    def tables(self) -> list[str]:
        """The tables that it rests on."""
        return sorted({node.table for node in self.nodes if isinstance(node, TableNode)})

    def heights(self) -> dict[int, int]:
        """For each node, the moves on its longest line. Empty unless every line ends in mate."""
        played = [node for node in self.nodes if isinstance(node, ProofNode)]
        if self.claim is not Claim.MATE or len(played) < len(self.nodes):
            return {}
        return certificate.heights_below([0] if self.first is None else self.first.values(), played)

    def to_json(self) -> dict[str, Any]:
        optional = {"mate": self.mate, "first": self.first}
        return {
            "format": certificate.FORMAT,
            "version": VERSION,
            "claim": str(self.claim),
            "side": str(self.side),
            "fen": self.fen,
            **{key: value for key, value in optional.items() if value is not None},
            "nodes": [_node_to_json(node) for node in self.nodes],
        }


def read_certificate(data: object) -> Certificate | ClaimCertificate:
    """A certificate of any version from parsed JSON. Its shape is checked, not its truth.

    Raises `InputError` for what is no certificate at all, `ProofError` for a malformed one.
    """
    fields, version = certificate.fields_and_version(data, newest=VERSION)
    if version == certificate.VERSION:
        return Certificate.from_json(data)
    certificate.require(fields, claim=str, side=str, fen=str, nodes=list)
    for key, kind in (("first", dict), ("mate", int)):
        if fields.get(key) is not None:
            certificate.require(fields, **{key: kind})
    claim, side = fields["claim"], fields["side"]
    if claim not in tuple(Claim):
        raise ProofError(
            Message(
                "unknown claim {claim}: use mate, rule-win or holds",
                code="malformed-certificate",
                claim=quoted(claim),
            )
        )
    if side not in tuple(Colour):
        raise ProofError(
            Message(
                "unknown side {side}: use red or black",
                context="certificate",
                code="malformed-certificate",
                side=quoted(side),
            )
        )
    return ClaimCertificate(
        claim=Claim(claim),
        side=Colour(side),
        fen=fields["fen"],
        nodes=tuple(_node(index, item) for index, item in enumerate(fields["nodes"])),
        first=fields.get("first"),
        mate=fields.get("mate") if claim == Claim.MATE else None,
    )


def _node_to_json(node: ProofNode | TableNode) -> dict[str, Any]:
    if isinstance(node, ProofNode):
        return node._asdict()
    if node.move is not None:
        raise ValueError("a table node with a move has no place in a file")
    return {"table": node.table}


def _node(index: int, item: object) -> ProofNode | TableNode:
    if isinstance(item, dict) and isinstance(item.get("table"), str):
        return TableNode(item["table"])
    return certificate.read_node(index, item)

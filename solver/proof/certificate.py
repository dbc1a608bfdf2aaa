"""A proof as plain data, and the certificates that are its stored forms."""

import binascii
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from typing import Any, NamedTuple

from solver.proof.mode import Mode
from solver.rules import Colour, InputError, Move, Position, fen
from solver.rules.errors import quoted
from solver.rules.rule_sets import BOTH, Rules, listed
from solver.text import Message

FORMAT = "xq-proof"
NEWEST_VERSION = 3
#: The most nodes of a strategy, or positions of a refutation, that a checker takes.
MOST_NODES = 16_000_000
#: The longest mate that a refutation may be about.
MOST_REFUTED = 65_534

# A certificate is made, checked and read in quick succession.
_position_of = lru_cache(8)(Position.from_fen)


class Claim(StrEnum):
    #: Every line ends in mate or stalemate.
    MATE = "mate"
    #: Every line ends so, or in a cycle in which the rules make the other side vary.
    RULE_WIN = "rule-win"
    #: The side is never mated, and on every cycle it makes an idle move.
    HOLDS = "holds"
    #: Every attack has a defence.
    NO_MATE = "no-mate"


class ProofError(Exception):
    """A certificate that does not prove its claim. The message says where it fails."""


class ProofNode(NamedTuple):
    """One position with the attacker to move: its move, and the node each reply leads to."""

    move: str
    replies: dict[str, int]


class TableNode(NamedTuple):
    """A position for which the endgame table of this material stands in for the rest of a proof."""

    table: str
    #: If given, it is the position after this move that is in the table. That saves a node for
    #: every reply to a capture. Files have no such nodes.
    move: str | None = None


Node = ProofNode | TableNode
#: By node: the mate by checks that the other side would have there, were it to move again.
Kills = dict[int, Sequence[ProofNode]]


@dataclass(frozen=True, init=False)
class Proof:
    """The evidence for a `claim` of `side`, which is to move in every node.

    If `side` is to move in `fen`, node 0 is the root and `first` is `None`. Otherwise `first` has
    the node that each legal move of the other side leads to.
    """

    fen: str
    mode: Mode
    #: For a mate, where it is stated: `side` needs no more moves than this.
    mate: int | None
    nodes: Sequence[Node]
    claim: Claim
    side: Colour
    first: dict[str, int] | None
    #: The rules on repetition under which the claim is made, where it names any.
    rules: frozenset[Rules] | None
    kills: Kills
    #: In place of node 0: the node of each key, all of which have the position `fen`.
    keys: dict[str, int] | None = field(init=False, default=None)
    #: The defences that show that there is no shorter mate and no other key, or else no mate.
    refutation: bytes | None = field(init=False, default=None)
    #: For the claim of no mate. None is any length.
    no_mate_within: int | None = field(init=False, default=None)

    @property
    def rule_sets(self) -> frozenset[Rules]:
        """If none are named, a side holds by the WXF's, and a win rests on checks alone."""
        return self.rules or (frozenset({Rules.WXF}) if self.claim is Claim.HOLDS else BOTH)

    @property
    def roots(self) -> list[int]:
        starts = self.keys or self.first
        return [0] if starts is None else list(starts.values())

    def root(self) -> Position:
        """Raises `ProofError` if it is illegal."""
        try:
            return _position_of(self.fen)
        except InputError as error:
            raise ProofError(Message("the position is illegal: {error}", error=error)) from None

    def tables(self) -> list[str]:
        """The tables that it rests on."""
        return sorted({node.table for node in self.nodes if isinstance(node, TableNode)})

    def heights(self) -> dict[int, int]:
        """For each node, the moves on its longest line. Empty unless every line ends in mate.

        Raises `ProofError` on a cycle in a mate.
        """
        if self.claim is not Claim.MATE or self.tables():
            return {}
        heights = mate_heights(self.nodes, self.roots, {})
        for root in self.roots:
            if root not in heights:
                raise ProofError(Message("node {node} leads to a cycle", code="cycle", node=root))
        return heights

    def longest_line(self, heights: Mapping[int, int] | None = None) -> list[str]:
        """The ICCS moves of a line on which the defender lasts longest against this proof.

        It ends in mate, at a table node, or where a position stands again. A reply that has no
        height counts as the longest.
        """
        known = self.heights() if heights is None else heights

        def endurance(reply: tuple[str, int]) -> tuple[bool, bool, int]:
            child = reply[1]
            return child not in known, child in seen, known.get(child, 0)

        line: list[str] = []
        seen: set[int] = set()
        replies, index = self.first, next(iter(self.roots), 0)
        while replies != {}:
            if replies:
                reply, index = max(replies.items(), key=endurance)
                line.append(reply)
            if index in seen:
                break
            seen.add(index)
            node = self.nodes[index]
            line += [node.move] if node.move else []
            replies = node.replies if isinstance(node, ProofNode) else {}
        return line

    def positions(self) -> Iterator[tuple[int, Position]]:
        """Each node of a sound proof, once, with its position. A root comes first."""
        root = self.root()
        pending = [(index, root) for index in self.roots]
        if self.first is not None:
            pending = list(children(root, self.first))
        seen = set(self.roots)
        while pending:
            index, position = pending.pop()
            yield index, position
            node = self.nodes[index]
            if isinstance(node, ProofNode):
                unseen = {reply: to for reply, to in node.replies.items() if to not in seen}
                seen.update(unseen.values())
                pending += children(position.play_unchecked(Move.of(node.move)), unseen)

    def to_json(self) -> dict[str, Any]:
        return {"format": FORMAT, **self._heading(), "nodes": list(map(_node_to_json, self.nodes))}

    def _heading(self) -> dict[str, Any]:
        heading = {"version": 2, "claim": str(self.claim), "side": str(self.side), "fen": self.fen}
        kills = {str(index): [*map(_node_to_json, mate)] for index, mate in self.kills.items()}
        rules = self.rules and listed(self.rules)
        optional = {"rules": rules, "mate": self.mate, "first": self.first, "kills": kills or None}
        return heading | {key: value for key, value in optional.items() if value is not None}


# Both inherit `==` and `repr`, which would take a millisecond of every start to make again.
@dataclass(frozen=True, eq=False, repr=False)
class Certificate(Proof):
    """Version 1: `fen` is mate within `mate` moves for the side to move. Node 0 is the root."""

    mate: int
    nodes: Sequence[ProofNode]
    claim: Claim = field(init=False, default=Claim.MATE)
    side: Colour = field(init=False)
    first: None = field(init=False, default=None)
    rules: None = field(init=False, default=None)
    kills: Kills = field(init=False, default_factory=dict)

    def __post_init__(self) -> None:
        try:
            side = _position_of(self.fen).side
        except InputError:
            side = Colour.RED  # It is for the checker to reject the position.
        object.__setattr__(self, "side", side)

    @staticmethod
    def from_json(data: object) -> "Certificate":
        """As `read_certificate`, for version 1 alone."""
        fields = _fields(data, newest=1)
        _require(fields, fen=str, mode=str, mate=int, nodes=list)
        nodes = tuple(_proof_node(index, item) for index, item in enumerate(fields["nodes"]))
        return Certificate(fields["fen"], _mode(fields), fields["mate"], nodes)

    def _heading(self) -> dict[str, Any]:
        return {"version": 1, "fen": self.fen, "mode": str(self.mode), "mate": self.mate}


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class ClaimCertificate(Proof):
    """Version 2, which may have cycles and table nodes. A mate by checks is always version 1."""

    mode: Mode = field(init=False, default=Mode.ANY)
    mate: int | None = None
    nodes: Sequence[Node]
    claim: Claim
    side: Colour
    first: dict[str, int] | None = None
    rules: frozenset[Rules] | None = None
    kills: Kills = field(default_factory=dict)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class FullCertificate(Proof):
    """Version 3, which may have a refutation. Raises `ProofError` if its fields do not fit.

    With `keys`, the refutation shows that no other first move mates within the length, and no key
    in a move less. A mate without `keys` is only shown to be the shortest.
    """

    mate: int | None = None
    nodes: Sequence[Node] = ()
    first: dict[str, int] | None = None
    rules: frozenset[Rules] | None = None
    kills: Kills = field(default_factory=dict)
    keys: dict[str, int] | None = None
    refutation: bytes | None = None
    no_mate_within: int | None = None

    def __post_init__(self) -> None:
        length = self.no_mate_within if self.claim is Claim.NO_MATE else self.mate
        if self.refutation is None:
            is_plain = self.mode is Mode.ANY and length is None and self.claim is not Claim.NO_MATE
            fits = self.keys is None and (self.claim is Claim.MATE or is_plain)
        else:
            least = {Claim.MATE: 1, Claim.NO_MATE: 0}.get(self.claim)
            fits = least is not None and least <= (length or 0) <= MOST_REFUTED
            fits &= self.first is None and self.root().side is self.side
            fits &= self.keys is None or (bool(self.keys) and length is not None)
            fits &= self.claim is Claim.MATE or not self.nodes
        if not fits:
            raise ProofError(
                Message("its fields do not fit its claim", code="malformed-certificate")
            )

    def _heading(self) -> dict[str, Any]:
        if self.refutation is None:
            raise ValueError("only the compact form has a version 3 without a refutation")
        length = "mate" if self.claim is Claim.MATE else "no_mate_within"
        return {
            "version": 3,
            "claim": str(self.claim),
            "fen": self.fen,
            "mode": str(self.mode),
            length: getattr(self, length),
            "keys": self.keys,
            "refutation": binascii.b2a_base64(self.refutation, newline=False).decode(),
        }


def mate_heights(
    nodes: Sequence[Node], roots: Iterable[int], table_mates: Mapping[int, int]
) -> dict[int, int]:
    """The moves on the longest line, for each node from which every line ends in mate."""
    heights, is_entered = dict(table_mates), bytearray(len(nodes))
    # A node comes up a second time, with its children, once those are done or are on its own line.
    pending: list[tuple[int, list[int] | None]] = [(root, None) for root in roots]
    while pending:
        index, below = pending.pop()
        if below is not None:
            if all(child in heights for child in below):
                heights[index] = 1 + max(map(heights.__getitem__, below), default=0)
        elif not is_entered[index] and isinstance(node := nodes[index], ProofNode):
            is_entered[index] = True
            pending.append((index, list(node.replies.values())))
            pending += [(child, None) for child in node.replies.values()]
    return heights


def shifted(nodes: Iterable[Node], by: int) -> Iterator[Node]:
    """The nodes, as they are with so many others before them."""
    for node in nodes:
        if isinstance(node, ProofNode):
            node = ProofNode(node.move, shifted_by(node.replies, by))
        yield node


def shifted_by(replies: dict[str, int], by: int) -> dict[str, int]:
    return {reply: child + by for reply, child in replies.items()}


def children(position: Position, replies: dict[str, int]) -> Iterator[tuple[int, Position]]:
    """The node that each of the replies in `position` leads to, with its position."""
    for reply, child in replies.items():
        yield child, position.play_unchecked(Move.of(reply))


def read_certificate(data: object) -> Certificate | ClaimCertificate | FullCertificate:
    """A certificate of any version from parsed JSON. Its shape is checked, not its truth.

    Raises `InputError` for what is no certificate at all, `ProofError` for a malformed one.
    """
    fields = _fields(data, NEWEST_VERSION)
    if fields["version"] == 1:
        return Certificate.from_json(data)
    if fields["version"] == 3:
        return _full_certificate(fields)
    _require(fields, claim=str, side=str, fen=str, nodes=list)
    for key, kind in (("first", dict), ("mate", int), ("rules", list), ("kills", dict)):
        if fields.get(key) is not None:
            _require(fields, **{key: kind})
    claim, side = fields["claim"], fields["side"]
    if claim not in (Claim.MATE, Claim.RULE_WIN, Claim.HOLDS):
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
        rules=None if fields.get("rules") is None else _rules(fields["rules"]),
        kills=dict(map(_kill, (fields.get("kills") or {}).items())),
    )


def _mode(fields: dict[str, Any]) -> Mode:
    if fields["mode"] not in tuple(Mode):
        raise ProofError(
            Message(
                "unknown mode {mode}: use any or checks",
                code="malformed-certificate",
                mode=quoted(fields["mode"]),
            )
        )
    return Mode(fields["mode"])


def _full_certificate(fields: dict[str, Any]) -> FullCertificate:
    _require(fields, claim=str, fen=str, mode=str, nodes=list, refutation=str)
    for key, kind in (("keys", dict), ("mate", int), ("no_mate_within", int)):
        if fields.get(key) is not None:
            _require(fields, **{key: kind})
    try:
        claim = Claim(fields["claim"])
        refutation = binascii.a2b_base64(fields["refutation"], strict_mode=True)
        _, side = fen.parse(fields["fen"])
    except (ValueError, InputError):
        raise ProofError(
            Message('"claim", "fen" or "refutation" is damaged', code="malformed-certificate")
        ) from None
    return FullCertificate(
        fen=fields["fen"],
        mode=_mode(fields),
        claim=claim,
        side=side,
        mate=fields.get("mate") if claim is Claim.MATE else None,
        no_mate_within=fields.get("no_mate_within") if claim is Claim.NO_MATE else None,
        keys=fields.get("keys"),
        nodes=tuple(_node(index, item) for index, item in enumerate(fields["nodes"])),
        refutation=refutation,
    )


def _rules(names: list[object]) -> frozenset[Rules]:
    if not names or not all(name in tuple(Rules) for name in names):
        raise ProofError(
            Message('"rules" must list wxf, chinese or both', code="malformed-certificate")
        )
    return frozenset(rules for rules in Rules if rules in names)


def _kill(item: tuple[str, object]) -> tuple[int, tuple[ProofNode, ...]]:
    node, mate = item
    if not (re.fullmatch("[0-9]{1,12}", node) and isinstance(mate, list)):
        raise ProofError(
            Message(
                '"kills" must give a list of nodes for the number of a node',
                code="malformed-certificate",
            )
        )
    return int(node), tuple(_proof_node(index, each) for index, each in enumerate(mate))


def _fields(data: object, newest: int) -> dict[str, Any]:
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
    return data


def _require(fields: dict[str, Any], **kinds: type) -> None:
    for key, kind in kinds.items():
        if type(fields.get(key)) is not kind:
            raise ProofError(
                Message(
                    '"{key}" is missing or of the wrong type', code="malformed-certificate", key=key
                )
            )


def _proof_node(index: int, item: object) -> ProofNode:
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


def _node_to_json(node: Node) -> dict[str, Any]:
    if isinstance(node, ProofNode):
        return node._asdict()
    if node.move is not None:
        raise ValueError("a table node with a move has no place in a file")
    return {"table": node.table}


def _node(index: int, item: object) -> Node:
    if isinstance(item, dict) and isinstance(item.get("table"), str):
        return TableNode(item["table"])
    return _proof_node(index, item)

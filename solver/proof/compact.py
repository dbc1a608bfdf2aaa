"""The compact form of a certificate, which the native checker reads. See docs/certificates.md."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from solver.proof.certificate import (
    MOST_NODES,
    Claim,
    FullCertificate,
    Kills,
    Node,
    Proof,
    ProofError,
    ProofNode,
    TableNode,
)
from solver.proof.mode import Mode
from solver.rules import Colour, InputError, Position, Rules
from solver.rules.pieces import EMPTY, PIECES
from solver.rules.squares import SQUARES
from solver.text import Message

SIGNATURE, LENGTH_BYTES = b"\x89XQP\x03", 8
MOST_BYTES = 1 << 30
_LARGEST_NUMBER = (1 << 35) - 1

# Each is stored as its place in its list.
_COLOURS, _MODES = (Colour.RED, Colour.BLACK), (Mode.ANY, Mode.CHECKS)
_CLAIMS = Claim.MATE, Claim.RULE_WIN, Claim.HOLDS, Claim.NO_MATE
_RULES = None, frozenset({Rules.WXF}), frozenset({Rules.CHINESE}), frozenset(Rules)
_OFFSETS = {square.iccs: square.offset for square in SQUARES}
_LETTERS = frozenset([EMPTY, *PIECES])


class Compact(NamedTuple):
    """The bytes of one certificate, after its signature and its length."""

    data: bytes

    @staticmethod
    def of(proof: Proof) -> "Compact":
        """What is no move, or no node, stays so. Raises `ProofError` for an illegal position."""
        root, out = proof.root(), bytearray()
        out += root.points.encode()
        out += bytes([_COLOURS.index(root.side), _COLOURS.index(proof.side)])
        out += bytes([_CLAIMS.index(proof.claim), _MODES.index(proof.mode)])
        out.append(_RULES.index(proof.rules))
        length = proof.mate if proof.claim is Claim.MATE else proof.no_mate_within
        out += b"\0" if length is None else b"\1" + _number(min(max(length, 0), _LARGEST_NUMBER))
        for replies in (proof.first, proof.keys):
            out += b"\0" if replies is None else b"\1" + _number(len(replies))
            _add_replies(out, replies or {}, 0)
        out.append(proof.refutation is not None)
        _add_nodes(out, proof.nodes)
        kills = sorted(item for item in proof.kills.items() if item[0] < MOST_NODES)
        out += _number(len(kills))
        for index, mate in kills:
            out += _number(index)
            _add_nodes(out, mate)
        return Compact(b"".join([out, proof.refutation or b""]))

    def for_file(self) -> bytes:
        return SIGNATURE + len(self.data).to_bytes(LENGTH_BYTES, "little") + self.data

    def proof(self) -> FullCertificate:
        """Raises `ProofError` if it is malformed, and `InputError` if it is too large."""
        return _Reader(self.data).certificate(whole=True)

    def heading(self) -> FullCertificate:
        """The claim alone, without its evidence."""
        return _Reader(self.data).certificate(whole=False)


def move_name(word: int) -> str:
    """Raises `ProofError` unless it is two points."""
    origin, target = divmod(word, 128)
    if max(origin, target) >= len(SQUARES):
        raise malformed()
    return _name(origin, target)


def malformed() -> ProofError:
    return ProofError(Message("its bytes are damaged", code="malformed-certificate"))


def too_large() -> InputError:
    return InputError(
        Message(
            "it passes the limit of {nodes:,} positions, or of {megabytes:,} MB",
            code="too-large",
            nodes=MOST_NODES,
            megabytes=MOST_BYTES >> 20,
        )
    )


@cache
def _name(origin: int, target: int) -> str:
    return SQUARES[origin].iccs + SQUARES[target].iccs


@lru_cache(1 << 13)
def _word(move: str) -> int:
    origin, target = _OFFSETS.get(move[:2]), _OFFSETS.get(move[2:])
    return 0 if origin is None or target is None else origin * 128 + target


@lru_cache(1 << 13)
def _number(value: int) -> bytes:
    digits = bytearray()
    while value >= 128:
        digits.append(value & 127 | 128)
        value >>= 7
    digits.append(value)
    return bytes(digits)


def _add_replies(out: bytearray, replies: Mapping[str, int], own: int) -> None:
    for word, reply in sorted(zip(map(_word, replies), replies, strict=True)):
        child = replies[reply]
        distance = (child if type(child) is int and 0 <= child < MOST_NODES else MOST_NODES) - own
        out += word.to_bytes(2, "little")
        out += _number(2 * distance if distance >= 0 else -2 * distance - 1)


def _add_nodes(out: bytearray, nodes: Sequence[Node]) -> None:
    out += _number(len(nodes))
    for index, node in enumerate(nodes):
        out += _word(node.move or "").to_bytes(2, "little")
        if isinstance(node, TableNode):
            name = node.table.encode("ascii", "replace")
            out += _number(2 * len(name) + 1) + name
        else:
            out += _number(2 * len(node.replies))
            _add_replies(out, node.replies, index)


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._data, self._at, self._nodes_read = data, 0, 0

    def certificate(self, whole: bool) -> FullCertificate:
        points = self._take(len(SQUARES)).decode("latin-1")
        if not _LETTERS.issuperset(points):
            raise malformed()
        to_move, side = _COLOURS[self._choice(2)], _COLOURS[self._choice(2)]
        claim, mode = _CLAIMS[self._choice(4)], _MODES[self._choice(2)]
        rules = _RULES[self._choice(4)]
        length = self._number() if self._choice(2) else None
        first = self._replies(self._number(), 0) if self._choice(2) else None
        keys = self._replies(self._number(), 0) if self._choice(2) else None
        has_refutation = self._choice(2)
        nodes, kills = (self._nodes(), self._kills()) if whole else ((), {})
        rest = self._data[self._at :] if whole else b""
        if rest and not has_refutation:
            raise malformed()
        return FullCertificate(
            fen=Position(points, to_move).fen(),
            mode=mode,
            claim=claim,
            side=side,
            mate=None if claim is Claim.NO_MATE else length,
            no_mate_within=length if claim is Claim.NO_MATE else None,
            rules=rules,
            first=first,
            keys=keys,
            nodes=nodes,
            kills=kills,
            refutation=rest if has_refutation else None,
        )

    def _take(self, count: int) -> bytes:
        self._at += count
        if self._at > len(self._data):
            raise malformed()
        return self._data[self._at - count : self._at]

    def _choice(self, count: int) -> int:
        (byte,) = self._take(1)
        if byte >= count:
            raise malformed()
        return byte

    def _number(self) -> int:
        value = 0
        for shift in range(0, _LARGEST_NUMBER.bit_length(), 7):
            (byte,) = self._take(1)
            value |= (byte & 127) << shift
            if byte < 128:
                return value
        raise malformed()

    def _word(self) -> int:
        return int.from_bytes(self._take(2), "little")

    def _replies(self, count: int, own: int) -> dict[str, int]:
        replies, last = {}, -1
        for _ in range(count):
            word, code = self._word(), self._number()
            if word <= last:
                raise malformed()
            replies[move_name(word)] = own - (code + 1) // 2 if code % 2 else own + code // 2
            last = word
        return replies

    def _nodes(self) -> tuple[Node, ...]:
        count = self._number()
        self._nodes_read += count
        if self._nodes_read > MOST_NODES:
            raise too_large()
        return tuple(map(self._node, range(count)))

    def _node(self, index: int) -> Node:
        word = self._word()
        move, (count, is_table) = move_name(word), divmod(self._number(), 2)
        if is_table:
            return TableNode(self._take(count).decode("latin-1"), move if word else None)
        return ProofNode(move, self._replies(count, index))

    def _kills(self) -> Kills:
        kills: Kills = {}
        for _ in range(self._number()):
            index = self._number()
            if index <= next(reversed(kills), -1):
                raise malformed()
            nodes = self._nodes()
            kills[index] = tuple(node for node in nodes if isinstance(node, ProofNode))
            if len(kills[index]) < len(nodes):
                raise malformed()
        return kills

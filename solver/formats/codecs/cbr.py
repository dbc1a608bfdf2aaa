"""CBR, one record of CCBridge."""

import hashlib
from collections.abc import Iterator
from functools import partial
from typing import BinaryIO, NamedTuple

from solver.formats.common import slots, tags
from solver.formats.common.binary import (
    COMMENT,
    COMMENT_LENGTH,
    HEADER,
    MOVE,
    Cursor,
    Node,
    in_stored_order,
    read_tree,
    whole_record,
)
from solver.formats.common.draft import Damage, Draft, Trust
from solver.formats.common.target import Fate, Layout, Part, Target
from solver.formats.record import MoveNode, Record
from solver.rules import Colour, Square
from solver.rules.pieces import EMPTY
from solver.rules.squares import COLS, SQUARES
from solver.text import Message
from solver.text.characters import tidy

_SIGNATURE = b"CCBridge Record\0"
_VERSION_AT = 19
ID = slice(20, 36)
TITLE = slice(180, 308)
_TITLE_SIZE, _FIELD_SIZE = 128, 64
_RESULT_AT, _FIRST_NUMBER_AT = 2076, 2116
_LAST, _HAS_SIBLING, _HAS_COMMENT = 1, 2, 4
LAYOUT = Layout(holds_one_record=True)
_FIELDS = {
    "Event": 692,
    "Date": 884,
    "Site": 948,
    "Red": 1076,
    "Black": 1300,
    "Round": 756,
    "RedTeam": 1140,
    "BlackTeam": 1364,
    "Annotator": 1652,
    "Author": 1780,
}
_LETTERS = {0: EMPTY} | {
    colour + kind: letter
    for colour, letters in ((0x10, "RNBAKCP"), (0x20, "rnbakcp"))
    for kind, letter in enumerate(letters, 1)
}


class _Offsets(NamedTuple):
    title: int
    side: int
    board: int
    tree: int


_OFFSETS = {1: _Offsets(52, 1856, 1864, 1958), 2: _Offsets(180, 2112, 2120, 2214)}


def read(head: bytes, stream: BinaryIO, codec: str) -> Iterator[Draft]:
    yield read_record(whole_record(head, stream), 0)


def read_record(data: bytes, base: int) -> Draft:
    """The record in `data`, which starts at offset `base` of its file. Raises `Damage`."""
    start = Cursor(data, base).take(_VERSION_AT + 1, HEADER)
    if not start.startswith(_SIGNATURE):
        raise Damage(base, Message("no CBR record starts here", code="wrong-format"))
    version = start[_VERSION_AT]
    if version not in _OFFSETS:
        raise Damage(
            base + _VERSION_AT,
            Message(
                "CBR version {version} is unknown: xq reads 1 and 2",
                code="unknown-version",
                version=version,
            ),
        )
    offsets, cursor = _OFFSETS[version], Cursor(data, base)
    header = cursor.take(offsets.tree, HEADER)
    draft = Draft(base + offsets.board, Trust.FLAG)
    draft.title = wide_text(header[offsets.title : offsets.title + _TITLE_SIZE])
    draft.side = Colour.BLACK if header[offsets.side] == 2 else Colour.RED
    draft.points = _points(header[offsets.board : offsets.board + len(SQUARES)], draft.place)
    if version == 2:
        for name, at in _FIELDS.items():
            tags.add_tag(draft, name, wide_text(header[at : at + _FIELD_SIZE]))
        tags.add_tag(draft, "Result", tags.RESULTS.get(header[_RESULT_AT], ""))
    read_tree(draft, cursor, partial(_node, version=version))
    tags.take_statements(draft)
    return draft


def wide_text(field: bytes) -> str:
    """UTF-16 text up to its first zero. What follows that is leftover memory."""
    return field.decode("utf-16-le", "replace").partition("\0")[0]


def _points(board: bytes, place: int) -> str:
    for at, byte in enumerate(board):
        if byte not in _LETTERS:
            raise Damage(
                place + at,
                Message(
                    "unknown piece {byte:#04x} on {square}",
                    code="corrupted",
                    byte=byte,
                    square=SQUARES[at],
                ),
            )
    return "".join(map(_LETTERS.__getitem__, board))


def _square(byte: int, version: int) -> Square | None:
    if version == 1:
        return slots.square_at(*divmod(byte, 16))
    return slots.square_at(byte % COLS, byte // COLS)


def _node(cursor: Cursor, *, version: int) -> Node:
    flags, _, origin, target = cursor.take(4, MOVE)
    comment = ""
    if flags & _HAS_COMMENT:
        size = cursor.number(COMMENT_LENGTH)
        comment = tidy(wide_text(cursor.take(size, COMMENT)))
    move = slots.move_between(_square(origin, version), _square(target, version))
    return Node(move, comment, not flags & _LAST, bool(flags & _HAS_SIBLING))


def write(record: Record, target: Target) -> bytes:
    """As version 2."""
    target.drop(record, Part.EXTRA)
    data = _header(record, target)
    root = MoveNode(None, tags.comment_with_statements(record), record.root.children)
    for node, has_sibling in in_stored_order(root):
        data += _node_bytes(node, has_sibling, target)
    # CCBridge gives each record a GUID. Taking it from the content keeps the output repeatable.
    data[ID] = hashlib.sha256(data).digest()[:16]
    return bytes(data)


def _header(record: Record, target: Target) -> bytearray:
    offsets, codes = _OFFSETS[2], {letter: code for code, letter in _LETTERS.items()}
    header = bytearray(_SIGNATURE.ljust(offsets.board, b"\0"))
    header[_VERSION_AT] = 2
    header[TITLE] = _wide_field(record.title, _TITLE_SIZE, target)
    for name, value in record.tags.items():
        if name in _FIELDS:
            at = _FIELDS[name]
            header[at : at + _FIELD_SIZE] = _wide_field(value, _FIELD_SIZE, target)
        elif name == "Result" and value in tags.RESULT_CODES:
            header[_RESULT_AT] = tags.RESULT_CODES[value]
        else:
            target.lose(Message("some tags"))
    header[offsets.side] = 2 if record.position.side is Colour.BLACK else 1
    # This is the number of the first move, but the cchess package takes it for the side.
    header[_FIRST_NUMBER_AT] = header[offsets.side]
    return header + bytes(map(codes.__getitem__, record.position.points)) + b"\xff" * 4


def _wide_field(text: str, size: int, target: Target) -> bytes:
    data = target.encode(text, "utf-16-le")
    if len(data) > size - 2:
        target.lose(Message("long titles and names"), Fate.CUT_SHORT)
        data = data[: size - 2].decode("utf-16-le", "ignore").encode("utf-16-le")
    return data.ljust(size, b"\0")


def _node_bytes(node: MoveNode, has_sibling: bool, target: Target) -> bytes:
    flags = 0 if node.children else _LAST
    flags |= _HAS_SIBLING if has_sibling else 0
    squares = [square.offset for square in node.move] if node.move else [0, 0]
    # The cchess package needs a zero after a comment, and a comment on a root that has no child.
    if not node.comment and (node.move or node.children):
        return bytes([flags, 0, *squares])
    comment = target.encode(node.comment.replace("\n", "\r\n") + "\0", "utf-16-le")
    return bytes([flags | _HAS_COMMENT, 0, *squares]) + len(comment).to_bytes(4, "little") + comment

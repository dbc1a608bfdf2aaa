"""CBR, one record of CCBridge."""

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
    read_tree,
    whole_record,
)
from solver.formats.common.draft import Damage, Draft, Trust
from solver.rules import Colour, Square
from solver.rules.pieces import EMPTY
from solver.rules.squares import COLS, SQUARES
from solver.text import Message
from solver.text.characters import tidy

_SIGNATURE = b"CCBridge Record\0"
_VERSION_AT = 19
_RESULT_AT = 2076
_FIELDS = {"Event": 692, "Date": 884, "Site": 948, "Red": 1076, "Black": 1300}
_LETTERS = {0: EMPTY} | {
    colour + kind: letter
    for colour, letters in ((0x10, "RNBAKCP"), (0x20, "rnbakcp"))
    for kind, letter in enumerate(letters, 1)
}


class _Layout(NamedTuple):
    title: int
    side: int
    board: int
    tree: int


_LAYOUTS = {1: _Layout(52, 1856, 1864, 1958), 2: _Layout(180, 2112, 2120, 2214)}


def read(head: bytes, stream: BinaryIO, codec: str) -> Iterator[Draft]:
    yield read_record(whole_record(head, stream), 0)


def read_record(data: bytes, base: int) -> Draft:
    """The record in `data`, which starts at offset `base` of its file. Raises `Damage`."""
    start = Cursor(data, base).take(_VERSION_AT + 1, HEADER)
    if not start.startswith(_SIGNATURE):
        raise Damage(base, Message("no CBR record starts here", code="wrong-format"))
    version = start[_VERSION_AT]
    if version not in _LAYOUTS:
        raise Damage(
            base + _VERSION_AT,
            Message(
                "CBR version {version} is unknown: xq reads 1 and 2",
                code="unknown-version",
                version=version,
            ),
        )
    layout, cursor = _LAYOUTS[version], Cursor(data, base)
    header = cursor.take(layout.tree, HEADER)
    draft = Draft(base + layout.board, Trust.FLAG)
    draft.title = wide_text(header[layout.title : layout.title + 128])
    draft.side = Colour.BLACK if header[layout.side] == 2 else Colour.RED
    draft.points = _points(header[layout.board : layout.board + len(SQUARES)], draft.place)
    if version == 2:
        for name, at in _FIELDS.items():
            tags.add_tag(draft, name, wide_text(header[at : at + 64]))
        tags.add_tag(draft, "Result", tags.RESULTS.get(header[_RESULT_AT], ""))
    read_tree(draft, cursor, partial(_node, version=version))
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
    if flags & 4:
        size = cursor.number(COMMENT_LENGTH)
        comment = tidy(wide_text(cursor.take(size, COMMENT)))
    move = slots.move_between(_square(origin, version), _square(target, version))
    return Node(move, comment, not flags & 1, bool(flags & 2))

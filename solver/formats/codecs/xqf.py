"""XQF, the format of XQStudio: plain up to version 10, scrambled above."""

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
from solver.rules import Colour, Position, Square
from solver.rules.squares import ROWS
from solver.text import Message
from solver.text.characters import tidy

_HEADER_SIZE = 1024
_PLAIN_VERSION = 10
_PIECES_AT, _SIDE_AT, _RESULT_AT, _KIND_AT = 16, 50, 51, 64
#: The offset and size of each string. Its first byte is its length.
_TITLE = (80, 64)
_FIELDS = {
    "Event": (208, 64),
    "Date": (272, 16),
    "Site": (288, 16),
    "Red": (304, 16),
    "Black": (320, 16),
    "Annotator": (464, 16),
    "Author": (480, 16),
}
#: What is added to the squares of a move.
_ORIGIN_BIAS, _TARGET_BIAS = 24, 32
_PAD_MASK = b"[(C) Copyright Mr. Dong Shiwei.]"
_CODEC = "gb18030"
_ABSENT = 0xFF
_GAME, _ENDING = 0, 3
LAYOUT = Layout(holds_one_record=True, holds_headings=False)


class _Keys(NamedTuple):
    piece: int = 0
    origin: int = 0
    target: int = 0
    comment: int = 0
    pad: bytes = b""


def read(head: bytes, stream: BinaryIO, codec: str) -> Iterator[Draft]:
    data = whole_record(head, stream)
    if not data.startswith(b"XQ"):
        raise Damage(
            0, Message("this is not an XQF file: it does not start with XQ", code="wrong-format")
        )
    header = Cursor(data).take(_HEADER_SIZE, HEADER)
    version = header[2]
    keys = _keys(header) if version > _PLAIN_VERSION else _Keys()
    draft = Draft(_PIECES_AT, Trust.FLAG)
    draft.title = _string(header, *_TITLE, codec)
    draft.points = _points(header, keys.piece)
    draft.side = Colour.BLACK if header[_SIDE_AT] == 1 else Colour.RED
    for name, field in _FIELDS.items():
        tags.add_tag(draft, name, _string(header, *field, codec))
    tags.add_tag(draft, "Result", tags.RESULTS.get(header[_RESULT_AT], ""))
    tree = Cursor(_unscrambled(data[_HEADER_SIZE:], keys.pad), _HEADER_SIZE)
    read_tree(draft, tree, partial(_node, plain=version <= _PLAIN_VERSION, keys=keys, codec=codec))
    tags.take_statements(draft)
    yield draft


def _keys(header: bytes) -> _Keys:
    mask, extra, seed = header[3], header[8:12], header[12:16]

    def mixed(n: int, factor: int) -> int:
        return (54 * n * n + 221) * factor % 256

    piece = mixed(seed[1], seed[1])
    origin = mixed(seed[2], piece)
    comment = (256 * seed[0] + seed[1]) % 32000 + 767
    pad = bytes(byte & (seed[i % 4] & mask | extra[i % 4]) for i, byte in enumerate(_PAD_MASK))
    return _Keys(piece, origin, mixed(seed[3], origin), comment, pad)


def _unscrambled(data: bytes, pad: bytes) -> bytes:
    plain = bytearray(data)
    for start, key in enumerate(pad):
        less_key = bytes(range(256 - key, 256)) + bytes(range(256 - key))
        plain[start :: len(pad)] = data[start :: len(pad)].translate(less_key)
    return bytes(plain)


def _square(byte: int) -> Square | None:
    col, rank = divmod(byte % 256, ROWS)
    return slots.square_at(col, ROWS - 1 - rank)


def _points(header: bytes, key: int) -> str:
    count = len(slots.SLOTS)
    table = header[_PIECES_AT : _PIECES_AT + count]
    turn = key + 1 if header[2] >= 12 else 0
    squares = (_square(table[(slot - turn) % count] - key) for slot in range(count))
    return slots.points_from(squares, _PIECES_AT)


def _string(header: bytes, at: int, size: int, codec: str) -> str:
    data = header[at + 1 : at + 1 + min(header[at], size - 1)].partition(b"\0")[0]
    # A full field may end in half a character.
    return data.decode(codec, "replace").removesuffix("\ufffd")


def _node(cursor: Cursor, *, plain: bool, keys: _Keys, codec: str) -> Node:
    origin, target, flags, _ = cursor.take(4, MOVE)
    comment = ""
    if plain or flags & 0x20:
        size = cursor.number(COMMENT_LENGTH) - keys.comment
        comment = tidy(cursor.take(size, COMMENT).decode(codec, "replace"))
    move = slots.move_between(
        _square(origin - _ORIGIN_BIAS - keys.origin), _square(target - _TARGET_BIAS - keys.target)
    )
    child, sibling = (0xF0, 0x0F) if plain else (0x80, 0x40)
    return Node(move, comment, bool(flags & child), bool(flags & sibling))


def write(record: Record, target: Target) -> bytes:
    """As version 10, which is not scrambled and which every viewer opens."""
    header = _header(record, target)
    target.drop(record, Part.EXTRA)
    comment = tags.comment_with_statements(record)
    nodes = in_stored_order(MoveNode(None, comment, record.root.children))
    return header + b"".join(_node_bytes(*node, target) for node in nodes)


def _header(record: Record, target: Target) -> bytes:
    header = bytearray(_HEADER_SIZE)
    header[:3] = b"XQ" + bytes([_PLAIN_VERSION])
    table = bytes(map(_byte, slots.squares_from(record.position.points)))
    header[_PIECES_AT : _PIECES_AT + len(table)] = table
    header[_SIDE_AT] = 1 if record.position.side is Colour.BLACK else 0
    header[_KIND_AT] = _GAME if record.position == Position.start() else _ENDING
    _put_string(header, *_TITLE, record.title, target)
    for name, value in record.tags.items():
        if name in _FIELDS:
            _put_string(header, *_FIELDS[name], value, target)
        elif name == "Result" and value in tags.RESULT_CODES:
            header[_RESULT_AT] = tags.RESULT_CODES[value]
        else:
            target.lose(Message("some tags"))
    return bytes(header)


def _put_string(header: bytearray, at: int, size: int, text: str, target: Target) -> None:
    data = target.encode(text, _CODEC)
    if len(data) >= size:
        target.lose(Message("long titles and names"), Fate.CUT_SHORT)
        data = data[: size - 1].decode(_CODEC, "ignore").encode(_CODEC)
    header[at : at + 1 + len(data)] = bytes([len(data)]) + data


def _byte(square: Square | None) -> int:
    return _ABSENT if square is None else ROWS * square.col + square.rank


def _node_bytes(node: MoveNode, has_sibling: bool, target: Target) -> bytes:
    origin, to = map(_byte, node.move) if node.move else (0, 0)
    flags = (0xF0 if node.children else 0) | (0x0F if has_sibling else 0)
    comment = target.encode(node.comment.replace("\n", "\r\n"), _CODEC)
    fixed = bytes([origin + _ORIGIN_BIAS, to + _TARGET_BIAS, flags, 0 if node.move else 0xFF])
    return fixed + len(comment).to_bytes(4, "little") + comment

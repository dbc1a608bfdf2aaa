"""XQF, the format of XQStudio: plain up to version 10, scrambled above."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import BinaryIO, NamedTuple

from solver.formats.common.binary import slots
from solver.formats.common.binary.stream import HEADER, MOVE, Cursor, Kinds, fitted, whole_record
from solver.formats.common.binary.tree import COMMENT, COMMENT_LENGTH, Node, TreeCodec
from solver.formats.common.draft import Damage, Draft, Trust
from solver.formats.common.fields import tags
from solver.formats.common.target import Change, Layout, Part, Target
from solver.formats.record import MoveNode, Record
from solver.rules import Colour, Square
from solver.rules.squares import ROWS
from solver.text import Message
from solver.text.characters import tidy

_HEADER_SIZE = 1024
_PLAIN_VERSION = 10
_PIECES_AT, _PLY_AT, _SIDE_AT, _RESULT_AT, _KIND_AT = 16, 48, 50, 51, 64
#: The offset and size of each string. Its first byte is its length.
_TITLE = (80, 64)
_FIELDS = {
    "Subtitle": (144, 64),
    "Event": (208, 64),
    "Date": (272, 16),
    "Site": (288, 16),
    "Red": (304, 16),
    "Black": (320, 16),
    "TimeRule": (336, 64),
    "RedTime": (400, 16),
    "BlackTime": (416, 16),
    "Annotator": (464, 16),
    "Author": (480, 16),
}
#: What is added to the squares of a move.
_ORIGIN_BIAS, _TARGET_BIAS = 24, 32
#: The flags for a child and for a next sibling.
_PLAIN_LINKS, _LINKS = (0xF0, 0x0F), (0x80, 0x40)
_HAS_COMMENT = 0x20
_PAD_MASK = b"[(C) Copyright Mr. Dong Shiwei.]"
_CODEC = "gb18030"
_ABSENT = 0xFF
_KINDS = Kinds(("全局", "开局", "中局", "残局"))
#: Version 10 has no flag for the side. Where no move shows it, this ends the opening comment.
_BLACK_MOVES = '[Side "black"]'
LAYOUT = Layout(holds_one_record=True, holds_headings=False)


class _Keys(NamedTuple):
    piece: int = 0
    origin: int = _ORIGIN_BIAS
    target: int = _TARGET_BIAS
    comment: int = 0
    #: Empty where the tree is plain.
    pad: bytes = b""


def read(head: bytes, stream: BinaryIO, codec: str) -> Iterator[Draft]:
    data = whole_record(head, stream)
    if not data.startswith(b"XQ"):
        raise Damage(
            0, Message("this is not an XQF file: it does not start with XQ", code="wrong-format")
        )
    header = Cursor(data).take(_HEADER_SIZE, HEADER)
    keys = _keys(header)
    draft = Draft(_PIECES_AT, Trust.FLAG)
    draft.title = _string(header, *_TITLE, codec)
    draft.points = _points(header, keys.piece)
    draft.side = Colour.BLACK if header[_SIDE_AT] == 1 else Colour.RED
    draft.tags = _tags(header, draft.points, codec)
    tree = Cursor(_unscrambled(data[_HEADER_SIZE:], keys.pad), _HEADER_SIZE)
    _Tree(keys, codec).read(draft, tree)
    if draft.root.comment.endswith(_BLACK_MOVES):
        draft.root.comment = tidy(draft.root.comment.removesuffix(_BLACK_MOVES))
        draft.side = Colour.BLACK
    tags.take_statements(draft)
    yield draft


def _tags(header: bytes, points: str, codec: str) -> dict[str, str]:
    found = {name: _string(header, *field, codec).strip() for name, field in _FIELDS.items()}
    found["Result"] = tags.RESULTS.get(header[_RESULT_AT], "")
    found["Type"] = _KINDS.name(header[_KIND_AT], points)
    found["FirstNum"] = str(int.from_bytes(header[_PLY_AT:_SIDE_AT], "little") or "")
    return {name: value for name, value in found.items() if value}


def _keys(header: bytes) -> _Keys:
    if header[2] <= _PLAIN_VERSION:
        return _Keys()
    mask, extra, seed = header[3], header[8:12], header[12:16]

    def mixed(n: int, factor: int) -> int:
        return (54 * n * n + 221) * factor % 256

    piece = mixed(seed[1], seed[1])
    origin = mixed(seed[2], piece)
    comment = (256 * seed[0] + seed[1]) % 32000 + 767
    pad = bytes(byte & (seed[i % 4] & mask | extra[i % 4]) for i, byte in enumerate(_PAD_MASK))
    return _Keys(piece, origin + _ORIGIN_BIAS, mixed(seed[3], origin) + _TARGET_BIAS, comment, pad)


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
    squares = (_square(header[at] - key) for at in _slot_offsets(header[2], key))
    return slots.points_from(squares, _PIECES_AT)


def _slot_offsets(version: int, key: int) -> list[int]:
    count, turn = len(slots.SLOTS), key + 1 if version >= 12 else 0
    return [_PIECES_AT + (slot - turn) % count for slot in range(count)]


def _string(header: bytes, at: int, size: int, codec: str) -> str:
    data = header[at + 1 : at + 1 + min(header[at], size - 1)].partition(b"\0")[0]
    # A full field may end in half a character.
    return data.decode(codec, "replace").removesuffix("\ufffd")


def write(record: Record, target: Target) -> bytes:
    """As version 10, which is not scrambled and which every viewer opens."""
    header = _header(record, target)
    target.drop(record, Part.EXTRA)
    return header + _Tree(_Keys(), _CODEC).write(record, target)


def amend(original: bytes, changes: Mapping[int, Change], target: Target) -> bytes:
    """In the file's own version, and with its own keys."""
    before, after = change = changes[1]
    header, keys = bytearray(original[:_HEADER_SIZE]), _keys(original)
    if after.position.points != before.position.points:
        _put_points(header, after.position.points, keys.piece)
    if after.title != before.title:
        _put_string(header, *_TITLE, after.title, target)
    if after.position.side is not before.position.side:
        header[_SIDE_AT] = bool(keys.pad) and after.position.side is Colour.BLACK
    if after.tags.get("Result") != before.tags.get("Result"):
        header[_RESULT_AT] = tags.RESULT_CODES.get(after.tags.get("Result", ""), 0)
    codec = _Tree(keys, target.codec, flags_black=header[_SIDE_AT] == 1)
    tree = codec.amend(_unscrambled(original[_HEADER_SIZE:], keys.pad), change, target)
    return bytes(header) + _unscrambled(tree, bytes(-key % 256 for key in keys.pad))


def _header(record: Record, target: Target) -> bytes:
    header = bytearray(_HEADER_SIZE)
    header[:3] = b"XQ" + bytes([_PLAIN_VERSION])
    _put_points(header, record.position.points, 0)
    header[_KIND_AT] = _KINDS.code(record.tags.get("Type", ""), record.position.points)
    _put_string(header, *_TITLE, record.title, target)
    for name, value in record.tags.items():
        if name in _FIELDS:
            _put_string(header, *_FIELDS[name], value, target)
        elif name == "Result" and value in tags.RESULT_CODES:
            header[_RESULT_AT] = tags.RESULT_CODES[value]
        elif name == "FirstNum" and value.isdecimal() and len(value) < 5:
            header[_PLY_AT:_SIDE_AT] = int(value).to_bytes(2, "little")
        elif name != "Type" or value not in _KINDS.names:
            target.lose(Message("some tags"))
    return bytes(header)


def _put_points(header: bytearray, points: str, key: int) -> None:
    for at, square in zip(_slot_offsets(header[2], key), slots.squares_from(points), strict=True):
        header[at] = (_byte(square) + key) % 256


def _put_string(header: bytearray, at: int, size: int, text: str, target: Target) -> None:
    data = fitted(text, _CODEC, size - 1, target)
    header[at : at + 1 + len(data)] = bytes([len(data)]) + data


def _byte(square: Square | None) -> int:
    return _ABSENT if square is None else ROWS * square.col + square.rank


@dataclass
class _Tree(TreeCodec):
    keys: _Keys
    codec: str
    #: Whether the header gives the move to Black.
    flags_black: bool = False

    def opening_comment(self, record: Record) -> str:
        comment = super().opening_comment(record)
        if record.position.side is Colour.BLACK and not (record.root.children or self.flags_black):
            return f"{comment}\n{_BLACK_MOVES}".lstrip("\n")
        return comment

    def read_node(self, cursor: Cursor) -> Node:
        origin, target, flags, _ = cursor.take(4, MOVE)
        keys, comment = self.keys, ""
        if not keys.pad or flags & _HAS_COMMENT:
            size = cursor.number(COMMENT_LENGTH) - keys.comment
            comment = tidy(cursor.take(size, COMMENT).decode(self.codec, "replace"))
        move = slots.move_between(_square(origin - keys.origin), _square(target - keys.target))
        child, sibling = _LINKS if keys.pad else _PLAIN_LINKS
        return Node(move, comment, bool(flags & child), bool(flags & sibling))

    def write_node(self, node: MoveNode, target: Target) -> bytes:
        keys, squares = self.keys, b"XQ" if self.keys.pad else bytes([_ORIGIN_BIAS, _TARGET_BIAS])
        if node.move:
            origin = _byte(node.move.origin) + keys.origin
            to = _byte(node.move.target) + keys.target
            squares = bytes([origin % 256, to % 256])
        if keys.pad and not node.comment:
            return squares + bytes(2)
        comment = target.encode(node.comment.replace("\n", "\r\n"), self.codec)
        size = (len(comment) + keys.comment).to_bytes(4, "little")
        return squares + bytes([_HAS_COMMENT, 0 if node.move else 0xFF]) + size + comment

    def linked(self, data: bytes, has_child: bool, has_sibling: bool) -> bytes:
        child, sibling = _LINKS if self.keys.pad else _PLAIN_LINKS
        flags = data[2] & ~(child | sibling) | child * has_child | sibling * has_sibling
        return data[:2] + bytes([flags]) + data[3:]

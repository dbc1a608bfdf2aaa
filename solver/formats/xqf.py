"""XQF, the format of XQStudio: plain up to version 10, scrambled above."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import BinaryIO, NamedTuple

from solver.formats import slots, tags
from solver.formats.binary import Cursor, Node, read_tree, whole_record
from solver.formats.draft import Damage, Draft, Trust
from solver.rules import Colour, InputError, Square
from solver.rules.squares import ROWS
from solver.text.characters import tidy

HEADER_SIZE = 1024
PLAIN_VERSION = 10
PIECES_AT, SIDE_AT, RESULT_AT, KIND_AT = 16, 50, 51, 64
#: The offset and size of each string. Its first byte is its length.
TITLE = (80, 64)
FIELDS = {
    "Event": (208, 64),
    "Date": (272, 16),
    "Site": (288, 16),
    "Red": (304, 16),
    "Black": (320, 16),
    "Annotator": (464, 16),
    "Author": (480, 16),
}
#: What is added to the squares of a move.
ORIGIN_BIAS, TARGET_BIAS = 24, 32
_PAD_MASK = b"[(C) Copyright Mr. Dong Shiwei.]"
#: XQF has no field for a claim, so xq writes one as the last lines of the opening comment.
_STATEMENT = re.compile(r'\[(Mate|Mode|Unplayed) "([^"]*)"\]')


class _Keys(NamedTuple):
    piece: int = 0
    origin: int = 0
    target: int = 0
    comment: int = 0
    pad: bytes = b""


def read(head: bytes, stream: BinaryIO, codec: str) -> Iterator[Draft]:
    data = whole_record(head, stream)
    if not data.startswith(b"XQ"):
        raise Damage(0, "this is not an XQF file: it does not start with XQ")
    header = Cursor(data).take(HEADER_SIZE, "the header")
    version = header[2]
    keys = _keys(header) if version > PLAIN_VERSION else _Keys()
    draft = Draft(PIECES_AT, Trust.FLAG)
    draft.title = _string(header, *TITLE, codec)
    draft.points = _points(header, keys.piece)
    draft.side = Colour.BLACK if header[SIDE_AT] == 1 else Colour.RED
    for name, field in FIELDS.items():
        tags.add_tag(draft, name, _string(header, *field, codec))
    tags.add_tag(draft, "Result", tags.RESULTS.get(header[RESULT_AT], ""))
    tree = Cursor(_unscrambled(data[HEADER_SIZE:], keys.pad), HEADER_SIZE)
    read_tree(draft, tree, partial(_node, plain=version <= PLAIN_VERSION, keys=keys, codec=codec))
    _take_statements(draft)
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
    table = header[PIECES_AT : PIECES_AT + count]
    turn = key + 1 if header[2] >= 12 else 0
    squares = (_square(table[(slot - turn) % count] - key) for slot in range(count))
    return slots.points_from(squares, PIECES_AT)


def _string(header: bytes, at: int, size: int, codec: str) -> str:
    data = header[at + 1 : at + 1 + min(header[at], size - 1)].partition(b"\0")[0]
    # A full field may end in half a character.
    return data.decode(codec, "replace").removesuffix("\ufffd")


def _node(cursor: Cursor, *, plain: bool, keys: _Keys, codec: str) -> Node:
    origin, target, flags, _ = cursor.take(4, "a move")
    comment = ""
    if plain or flags & 0x20:
        size = cursor.number("the length of a comment") - keys.comment
        comment = tidy(cursor.take(size, "a comment").decode(codec, "replace"))
    move = slots.move_between(
        _square(origin - ORIGIN_BIAS - keys.origin), _square(target - TARGET_BIAS - keys.target)
    )
    child, sibling = (0xF0, 0x0F) if plain else (0x80, 0x40)
    return Node(move, comment, bool(flags & child), bool(flags & sibling))


def _take_statements(draft: Draft) -> None:
    lines = draft.root.comment.split("\n")
    with suppress(InputError):
        while lines and (found := _STATEMENT.fullmatch(lines[-1])):
            tags.add_tag(draft, found[1], found[2])
            lines.pop()
    draft.root.comment = "\n".join(lines)

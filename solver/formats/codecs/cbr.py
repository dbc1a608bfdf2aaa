"""CBR, one record of CCBridge. The offsets are those of version 2."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import BinaryIO

from solver.formats.common.binary import slots
from solver.formats.common.binary.stream import (
    CCBRIDGE_KINDS,
    HEADER,
    MOVE,
    SEVERAL,
    SEVERAL_TAG,
    Cursor,
    ccbridge_result,
    fitted,
    whole_record,
)
from solver.formats.common.binary.tree import COMMENT, COMMENT_LENGTH, Node, TreeCodec
from solver.formats.common.draft import Damage, Draft, Trust
from solver.formats.common.fields import tags
from solver.formats.common.target import Change, Layout, Part, Target
from solver.formats.record import Counters, MoveNode, Record
from solver.rules import Colour, Square
from solver.rules.pieces import EMPTY
from solver.rules.squares import COLS, SQUARES
from solver.text import Message
from solver.text.characters import tidy

_SIGNATURE = b"CCBridge Record\0"
_VERSION_AT = 19
ID = slice(20, 36)
TITLE = slice(180, 308)
_TITLE_SIZE = 128
_ECCO_AT, _KIND_AT, _RESULT_AT, _SIDE_AT, _TREE_AT = 2036, 2040, 2076, 2112, 2214
_FIRST_NUMBER, _BOARD = slice(2116, 2118), slice(2120, 2210)
_LAST, _HAS_SIBLING, _HAS_COMMENT = 1, 2, 4
LAYOUT = Layout(holds_one_record=True, drops=(Part.MARKS, Part.REMARKS))
#: The offset and size of each text.
_FIELDS = {
    **{"Script": (52, 128), "Category": (308, 256), "Source": (564, 64), "EventType": (628, 64)},
    **{"Event": (692, 64), "Round": (756, 64), "Group": (820, 32), "Table": (852, 32)},
    **{"Date": (884, 64), "Site": (948, 64), "TimeRule": (1012, 64)},
    **{"Red": (1076, 64), "RedTeam": (1140, 64), "RedTime": (1204, 64), "RedElo": (1268, 32)},
    **{"Black": (1300, 64), "BlackTeam": (1364, 64), "BlackTime": (1428, 64)},
    **{"BlackElo": (1492, 32), "Referee": (1524, 64), "Recorder": (1588, 64)},
    **{"Annotator": (1652, 64), "AnnotatorContact": (1716, 64)},
    **{"Author": (1780, 64), "AuthorContact": (1844, 64)},
    **{"Created": (1908, 64), "Modified": (1972, 64)},
    **{"GameType": (2044, 32), "EndType": (2080, 32)},
}
#: For each version, the texts that it lacks. What follows them stands so much earlier.
_LACKING = {1: [_FIELDS[name] for name in ("Script", "Referee", "Recorder")], 2: []}
_LETTERS = {0: EMPTY} | {
    colour + kind: letter
    for colour, letters in ((0x10, "RNBAKCP"), (0x20, "rnbakcp"))
    for kind, letter in enumerate(letters, 1)
}
_CODES = {letter: code for code, letter in _LETTERS.items()}


def read(head: bytes, stream: BinaryIO, codec: str) -> Iterator[Draft]:
    yield read_record(whole_record(head, stream), 0)


def read_record(data: bytes, base: int) -> Draft:
    """The record in `data`, which starts at offset `base` of its file. Raises `Damage`."""
    start = Cursor(data, base).take(_VERSION_AT + 1, HEADER)
    if not start.startswith(_SIGNATURE):
        raise Damage(base, Message("no CBR record starts here", code="wrong-format"))
    version = start[_VERSION_AT]
    if version not in _LACKING:
        raise Damage(
            base + _VERSION_AT,
            Message(
                "CBR version {version} is unknown: xq reads 1 and 2",
                code="unknown-version",
                version=version,
            ),
        )
    cursor = Cursor(data, base)
    header = _take_header(cursor, version)
    draft = Draft(cursor.offset - _TREE_AT + _BOARD.start, Trust.FLAG)
    draft.title = wide_text(header[TITLE])
    draft.side = Colour.BLACK if header[_SIDE_AT] == 2 else Colour.RED
    draft.points = _points(header[_BOARD], draft.place)
    number = int.from_bytes(header[_FIRST_NUMBER], "little")
    if number > header[_SIDE_AT] > 0:  # See `_put_turn`.
        draft.counters = Counters(move_number=number)
    draft.tags = _tags(header, draft.points)
    _Tree(version).read(draft, cursor)
    tags.take_statements(draft)
    return draft


def _take_header(cursor: Cursor, version: int) -> bytes:
    """The header as version 2 has it, with blanks for what `version` lacks."""
    header = cursor.take(_TREE_AT - sum(size for _, size in _LACKING[version]), HEADER)
    for at, size in _LACKING[version]:
        header = header[:at] + bytes(size) + header[at:]
    return header


def _tags(header: bytes, points: str) -> dict[str, str]:
    found = {
        name: wide_text(header[at : at + size]).strip() for name, (at, size) in _FIELDS.items()
    }
    found["ECCO"] = _ecco(header[_ECCO_AT : _ECCO_AT + 4].decode("latin-1").partition("\0")[0])
    # Version 1 counts the kinds from 1, as the packed libraries of its time do.
    found["Type"] = CCBRIDGE_KINDS.name(header[_KIND_AT] - (header[_VERSION_AT] == 1), points)
    found |= ccbridge_result(header[_RESULT_AT])
    return {name: value for name, value in found.items() if value}


def _ecco(text: str) -> str:
    return text if re.fullmatch("[A-E][0-9]{2}", text) else ""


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


def write(record: Record, target: Target) -> bytes:
    """As version 2."""
    target.drop(record, Part.EXTRA)
    data = _header(record, target) + _Tree(2).write(record, target)
    # CCBridge gives each record a GUID. Taking it from the content keeps the output repeatable.
    data[ID] = hashlib.sha256(data).digest()[:16]
    return bytes(data)


def amend(original: bytes, changes: Mapping[int, Change], target: Target) -> bytes:
    return amend_record(original, changes[1], target)


def amend_record(data: bytes, change: Change, target: Target) -> bytes:
    """In the record's own version."""
    (before, after), version = change, data[_VERSION_AT]
    cursor = Cursor(data)
    header = bytearray(_take_header(cursor, version))
    header[_BOARD] = [_CODES[letter] for letter in after.position.points]
    if after.title != before.title:
        header[TITLE] = wide_field(after.title, _TITLE_SIZE, target)
    if after.position.side is not before.position.side:
        _put_turn(header, after, target)
    if (result := after.tags.get("Result", "")) != before.tags.get("Result", ""):
        header[_RESULT_AT] = tags.RESULT_CODES.get(result, 0)
    for at, size in reversed(_LACKING[version]):
        del header[at : at + size]
    return bytes(header) + _Tree(version).amend(data[cursor.at :], change, target)


def _header(record: Record, target: Target) -> bytearray:
    header = bytearray(_SIGNATURE.ljust(_BOARD.stop, b"\0") + b"\xff" * 4)
    header[_VERSION_AT] = 2
    header[TITLE] = wide_field(record.title, _TITLE_SIZE, target)
    header[_KIND_AT] = CCBRIDGE_KINDS.code(record.tags.get("Type", ""), record.position.points)
    for name, value in record.tags.items():
        if name in _FIELDS:
            at, size = _FIELDS[name]
            header[at : at + size] = wide_field(value, size, target)
        elif name == "Result" and value in tags.RESULT_CODES:
            header[_RESULT_AT] = tags.RESULT_CODES[value]
        elif (name, value) == SEVERAL_TAG and "Result" not in record.tags:
            header[_RESULT_AT] = SEVERAL
        elif name == "ECCO" and _ecco(value):
            header[_ECCO_AT : _ECCO_AT + 4] = f"{value}\0".encode()
        elif name != "Type" or value not in CCBRIDGE_KINDS.names:
            target.lose(Message("some tags"))
    header[_BOARD] = [_CODES[letter] for letter in record.position.points]
    _put_turn(header, record, target)
    return header


def _put_turn(header: bytearray, record: Record, target: Target) -> None:
    side = header[_SIDE_AT] = 2 if record.position.side is Colour.BLACK else 1
    # The cchess package takes the number of the first move for the side, so Black's 1 is written 2.
    number = record.counters.move_number
    if number != 1 and not side < number <= 0xFFFF:
        number = 1
    if record.counters != Counters(move_number=number):
        target.drop(record, Part.COUNTERS)
    header[_FIRST_NUMBER] = max(number, side).to_bytes(2, "little")


def wide_field(text: str, size: int, target: Target) -> bytes:
    return fitted(text, "utf-16-le", size - 2, target).ljust(size, b"\0")


@dataclass
class _Tree(TreeCodec):
    version: int

    def read_node(self, cursor: Cursor) -> Node:
        flags, _, origin, target = cursor.take(4, MOVE)
        comment = ""
        if flags & _HAS_COMMENT:
            size = cursor.number(COMMENT_LENGTH)
            comment = tidy(wide_text(cursor.take(size, COMMENT)))
        move = slots.move_between(self._square(origin), self._square(target))
        return Node(move, comment, not flags & _LAST, bool(flags & _HAS_SIBLING))

    def write_node(self, node: MoveNode, target: Target) -> bytes:
        squares = [self._byte(square) for square in node.move] if node.move else [0, 0]
        # The cchess package needs a zero after a comment, and a comment on a root without a child.
        if not node.comment and (node.move or node.children):
            return bytes([0, 0, *squares])
        comment = target.encode(node.comment.replace("\n", "\r\n") + "\0", "utf-16-le")
        return bytes([_HAS_COMMENT, 0, *squares]) + len(comment).to_bytes(4, "little") + comment

    def linked(self, data: bytes, has_child: bool, has_sibling: bool) -> bytes:
        links = _LAST * (not has_child) | _HAS_SIBLING * has_sibling
        return bytes([data[0] & ~(_LAST | _HAS_SIBLING) | links]) + data[1:]

    def _square(self, byte: int) -> Square | None:
        if self.version == 1:
            return slots.square_at(*divmod(byte, 16))
        return slots.square_at(byte % COLS, byte // COLS)

    def _byte(self, square: Square) -> int:
        return 16 * square.col + square.row if self.version == 1 else square.offset

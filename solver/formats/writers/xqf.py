"""XQF, written: version 10, which is not scrambled and which every viewer opens."""

from solver.formats import slots, tags, xqf
from solver.formats.record import MoveNode, Record
from solver.formats.target import Part, Target
from solver.rules import Colour, Position, Square
from solver.rules.squares import ROWS

_CODEC = "gb18030"
_ABSENT = 0xFF
_RESULT_CODES = {"1-0": 1, "0-1": 2, "1/2-1/2": 3}
_GAME, _ENDING = 0, 3


def write_xqf(record: Record, target: Target) -> bytes:
    header = _header(record, target)
    target.drop(record, Part.EXTRA)
    stated = [f'[{name} "{value}"]' for name, value in tags.statements(record).items()]
    comment = "\n".join(filter(None, [record.root.comment, *stated]))
    parts = [header]
    pending = [(MoveNode(None, comment, record.root.children), False)]
    while pending:
        node, has_sibling = pending.pop()
        parts.append(_node(node, has_sibling, target))
        pending += [(child, n > 0) for n, child in enumerate(reversed(node.children))]
    return b"".join(parts)


def _header(record: Record, target: Target) -> bytes:
    header = bytearray(xqf.HEADER_SIZE)
    header[:3] = b"XQ" + bytes([xqf.PLAIN_VERSION])
    table = bytes(map(_byte, slots.squares_from(record.position.points)))
    header[xqf.PIECES_AT : xqf.PIECES_AT + len(table)] = table
    header[xqf.SIDE_AT] = record.position.side is Colour.BLACK
    header[xqf.KIND_AT] = _GAME if record.position == Position.start() else _ENDING
    _put_string(header, *xqf.TITLE, record.title, target)
    for name, value in record.tags.items():
        if name in xqf.FIELDS:
            _put_string(header, *xqf.FIELDS[name], value, target)
        elif name == "Result" and value in _RESULT_CODES:
            header[xqf.RESULT_AT] = _RESULT_CODES[value]
        else:
            target.lose("some tags")
    return bytes(header)


def _put_string(header: bytearray, at: int, size: int, text: str, target: Target) -> None:
    data = target.encode(text, _CODEC)
    if len(data) >= size:
        target.lose("long titles and names", "cut short in")
        data = data[: size - 1].decode(_CODEC, "ignore").encode(_CODEC)
    header[at : at + 1 + len(data)] = bytes([len(data)]) + data


def _byte(square: Square | None) -> int:
    return _ABSENT if square is None else ROWS * square.col + square.rank


def _node(node: MoveNode, has_sibling: bool, target: Target) -> bytes:
    origin, to = map(_byte, node.move) if node.move else (0, 0)
    flags = (0xF0 if node.children else 0) | (0x0F if has_sibling else 0)
    comment = target.encode(node.comment.replace("\n", "\r\n"), _CODEC)
    fixed = bytes([origin + xqf.ORIGIN_BIAS, to + xqf.TARGET_BIAS, flags, 0 if node.move else 0xFF])
    return fixed + len(comment).to_bytes(4, "little") + comment

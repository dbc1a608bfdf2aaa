"""Small records and files for the tests, with binary layouts written out independently."""

import io
import struct
import zlib

from solver.formats import MoveNode, ReadOptions, Record, read_records, write_records
from solver.proof import Mode
from solver.rules import Move, Position
from tests.support import random_game

FEN = "4ka3/8R/9/7N1/9/9/9/9/4A4/crBAK4 w"
OTHER_FEN = "3k5/9/2P6/9/9/9/9/9/9/4K4 w"
LINE = ["h6f7", "e9d9", "i8d8"]
BOARD = "".join(f"{row}\n" for row in str(Position.from_fen(FEN)).split("\n"))
_SLOTS = "RNBAKABNRCCPPPPPrnbakabnrccppppp"


def read(tmp_path, content, name="file", **options):
    path = tmp_path / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return list(read_records(path, ReadOptions(**options)))


def only(tmp_path, content, **options):
    (record,) = read(tmp_path, content, **options)
    assert isinstance(record, Record), record.error
    return record


def error_of(tmp_path, content, **options):
    (record,) = read(tmp_path, content, **options)
    return record.error.removeprefix(f"{tmp_path / 'file'}: ")


def written(records, to, **options):
    stream = io.BytesIO()
    losses = write_records(records, stream, to, **options)
    return stream.getvalue(), losses


def line_of(record):
    return [move.iccs for move in record.main_line()]


def tree_of(record):
    nodes = [(node.move, node.comment, len(node.children)) for node in record.root.walk()]
    return record.position, nodes, line_of(record), record.unplayed()


def puzzle():
    """A record with a variation, comments, tags and a claim."""
    record = Record(
        position=Position.from_fen(FEN),
        root=MoveNode(None, "红先胜\n第二行"),
        title="马后炮（一）",
        tags={"Red": "甲", "Result": "1-0"},
        mate=2,
        mode=Mode.CHECKS,
    )
    record.root.extend(map(Move.of, LINE)).comment = "绝杀"
    record.root.extend(map(Move.of, ["i8i9", "b0b1"])).comment = "too slow (see 1. h6f7)"
    return record


def random_record(rng, moves=40):
    position = list(random_game(rng, rng.randint(1, 30)))[-1]
    record = Record(position=position, title=f"第{rng.randint(1, 99)}局")
    nodes = [(record.root, position)]
    for _ in range(moves):
        node, position = nodes[-1] if rng.random() < 0.6 else rng.choice(nodes)
        if legal := position.legal_moves():
            child = node.extend([move := rng.choice(legal)])
            child.comment = rng.choice(["", "", "", "好棋", 'a "b"; (c)\n\n[Event "d"]\n1-0'])
            nodes.append((child, position.play(move)))
    return record


def _preorder(record):
    """Each node with its ply, and whether it has a next sibling."""
    pending = [(record.root, 0, False)]
    while pending:
        node, ply, sibling = pending.pop()
        yield node, ply, sibling
        pending += [(c, ply + 1, c is not node.children[-1]) for c in reversed(node.children)]


def _slot_squares(record):
    left = {square: piece.letter for square, piece in record.position.pieces().items()}
    for letter in _SLOTS:
        square = next((square for square in left if left[square] == letter), None)
        left.pop(square, None)
        yield square


def scrambled_xqf(record, version=18, side_flag=0):
    """With the header of the keys 122, 18, 74 and 17617."""
    header = bytearray(b"XQ" + bytes([version]) + bytes.fromhex("ee00000000c04ecc26bed2a4cc"))
    header += bytes(1024 - len(header))
    for slot, square in enumerate(_slot_squares(record)):
        byte = 10 * square.col + square.rank if square else 200
        header[16 + (slot - 123 * (version >= 12)) % 32] = (byte + 122) % 256
    header[50] = side_flag
    title = record.title.encode("gbk")
    header[80 : 81 + len(title)] = bytes([len(title)]) + title
    tree = b""
    for node, _, sibling in _preorder(record):
        origin, target = (10 * s.col + s.rank for s in node.move) if node.move else (0, 0)
        flags = 0x80 * bool(node.children) | 0x40 * sibling | 0x20 * bool(node.comment) | 0x15
        tree += bytes([origin + 24 + 18, target + 32 + 74, flags, 7])
        if comment := node.comment.encode("gbk"):
            tree += struct.pack("<I", len(comment) + 17617) + comment
    masks = [seed & 0xEE | extra for seed, extra in zip(header[12:16], header[8:12], strict=True)]
    pad = [byte & masks[i % 4] for i, byte in enumerate(b"[(C) Copyright Mr. Dong Shiwei.]")]
    return bytes(header) + bytes((byte + pad[i % 32]) % 256 for i, byte in enumerate(tree))


def cbr(record, version=2):
    title_at, side_at, board_at, size = {1: (52, 1856, 1864, 1958), 2: (180, 2112, 2120, 2214)}[
        version
    ]
    data = bytearray(b"CCBridge Record\0\0\0\0" + bytes([version]) + bytes(size - 20))
    title = f"{record.title}\0leftover".encode("utf-16-le")
    data[title_at : title_at + len(title)] = title
    data[side_at] = 1 if record.position.side == "red" else 2
    for square, piece in record.position.pieces().items():
        colour = 0x10 if piece.colour == "red" else 0x20
        data[board_at + square.offset] = colour + 1 + "RNBAKCP".index(piece.letter.upper())
    for node, _, sibling in _preorder(record):
        squares = [s.offset if version == 2 else 16 * s.col + s.row for s in node.move or ()]
        data += bytes([(not node.children) | 2 * sibling | 4 * bool(node.comment), 0])
        data += bytes(squares or [0, 0])
        if comment := node.comment.encode("utf-16-le"):
            data += struct.pack("<I", len(comment)) + comment
    return bytes(data)


def cbl(entries):
    """A version 3 library of `(record, state, place in the list)`."""
    index = blocks = b""
    for record, state, order in entries:
        data = cbr(record)
        count = -(-len(data) // 4096)
        slot = struct.pack("<4I", state, order, count, len(data)).ljust(100, b"\0")
        index += (slot + record.title.encode("utf-16-le")).ljust(276, b"\0")
        blocks += data.ljust(4096 * count, b"\0")
    header = b"CCBridgeLibrary\0".ljust(60, b"\0") + struct.pack("<I", len(entries) + 1)
    return header.ljust(66624, b"\0") + index + bytes(276) + blocks


def _text(text=""):
    data = text.replace("\n", "||").encode("gbk")
    return struct.pack("<I", len(data)) + data


def unpacked_cbl(records):
    library = _text("name") + _text() * 4 + bytes(38) + struct.pack("<I", len(records)) + _text()
    for record in records:
        data = bytes(16 * s.col + 17 + s.row if s else 0 for s in _slot_squares(record)) + bytes(12)
        data += _text(record.title) + _text() * 6 + bytes(4) + _text() * 4
        data += _text(record.root.comment) + bytes([record.position.side == "red"]) + bytes(38)
        _, *nodes = _preorder(record)
        data += struct.pack("<I", len(nodes))
        for node, ply, _ in nodes:
            data += struct.pack("<HBBxx", ply, *(16 * s.col + s.row for s in node.move))
        data += b"".join(_text(node.comment)[4:] + b"\r\n" for node, _, _ in nodes)
        library += struct.pack("<I", len(data) + 4) + data
    return library


def packed_cbl(library, size=None):
    header = b"CCBridge\x15".ljust(16, b"\0") + struct.pack("<I", size or len(library))
    return header + zlib.compress(library)

"""Whatever happens to a file, reading it gives records, placed errors, or one refusal."""

import json
import os
import random
import re
import struct

import pytest

from solver.formats import BadRecord, Notation, limits
from solver.formats.writing import TARGETS
from solver.rules import InputError
from tests.formats import builders, foreign
from tests.formats.builders import FEN, error_of, puzzle, read, written

#: For each kind. A longer run: XQ_MUTATIONS=2000 scripts/test tests/formats/test_damaged_files.py
MUTATIONS = int(os.environ.get("XQ_MUTATIONS", "120"))
WXF = f"FORMAT WXF\nFEN {FEN}\nSTART{{\n1. H2+4 {{c}} K5.4 2. R1.6\n}}END\n".encode()
SEEDS = {
    **{to: lambda to=to: written([puzzle()] * 3, to)[0] for to in TARGETS if to != "cbl"},
    "chinese pgn": lambda: written([puzzle()] * 3, "pgn", notation=Notation.CHINESE)[0],
    "utf-16": lambda: written([puzzle()] * 3, "pgn")[0].decode().encode("utf-16"),
    "wxf": lambda: WXF * 2,
    "eglib": lambda: f"残局|{FEN}|h6f7,e9d9,i8d8\n".encode() * 3,
    "scrambled xqf": lambda: builders.scrambled_xqf(puzzle()),
    "cbr 1": lambda: builders.cbr(puzzle(), 1),
    "cbr 2": lambda: builders.cbr(puzzle()),
    "cbl 2": lambda: builders.packed_cbl(builders.unpacked_cbl([puzzle()] * 3)),
    "cbl 2 inside": lambda: builders.unpacked_cbl([puzzle()] * 3),
    "cbl 3": lambda: builders.cbl([(puzzle(), 7, n) for n in range(2)]),
    **{
        name.lower(): getattr(foreign, name).encode
        for name in ("PFC", "DHJ", "CHE", "LINK", "ANNOFEN", "APP", "VIETNAMESE")
    },
    "foreign csv": foreign.CSV.encode,
    "mxq": foreign.mxq,
    "xlsx": lambda: foreign.xlsx(foreign.ROWS),
}


def mutated(rng, data, used):
    """`data` with a few changes near the `used` offsets: most of a binary file is padding."""
    data = bytearray(data)
    for _ in range(rng.randint(1, 3)):
        at, size = rng.choice(used), rng.randint(1, 8)
        start = rng.randrange(len(data) + 1)
        match rng.randrange(6):
            case 0:
                del data[at:]
            case 1:
                del data[at : at + size]
            case 2:
                data[at:at] = data[start : start + size * 4]
            case 3:
                data[at : at + 1] = bytes([rng.choice(b'{}()[]"\n/|0;:\\')])
            case _:
                data[at : at + size // 3 + 1] = rng.randbytes(size // 3 + 1)
    return bytes(data)


@pytest.mark.parametrize("kind", SEEDS)
def test_mutations(tmp_path, kind):
    rng, seed, errors = random.Random(kind), SEEDS[kind](), 0
    used = [at for at, byte in enumerate(seed) if byte]
    for _ in range(MUTATIONS):
        data = mutated(rng, seed, used)
        try:
            records = read(tmp_path, builders.packed_cbl(data) if "inside" in kind else data)
        except InputError as error:
            assert str(error).startswith(str(tmp_path))
            continue
        assert [record.number for record in records] == list(range(1, len(records) + 1))
        for record in records:
            if isinstance(record, BadRecord):
                errors += 1
                assert re.search(
                    rf": record {record.number}, (line|offset|row) \d+: .", record.error
                )
            else:
                assert not record.position.defects()
        again = read(tmp_path, written(records, "jsonl")[0])
        assert list(map(type, again)) == list(map(type, records))
    assert errors


@pytest.mark.parametrize("to", ["txt", "fen", "epd", "pgn", "jsonl", "ubb"])
def test_the_records_before_a_cut_are_kept(tmp_path, to):
    data, whole = written([puzzle()] * 3, to)[0], len(written([puzzle()] * 2, to)[0])
    expected = list(map(builders.tree_of, read(tmp_path, data)[:2]))
    for end in range(whole, len(data), 3):
        assert list(map(builders.tree_of, read(tmp_path, data[:end])[:2])) == expected


@pytest.mark.parametrize("to", ["pgn", "jsonl", "xqf", "ubb"])
def test_the_limit_on_moves(tmp_path, monkeypatch, to):
    monkeypatch.setattr(limits, "MOVES", 4)
    assert "more moves than the limit" in error_of(tmp_path, written([puzzle()], to)[0])


def test_the_limits_on_nesting(tmp_path):
    def pgn(depth):
        return "1. h2e2" + " (1. h2e2" * depth + ")" * depth

    assert read(tmp_path, pgn(limits.NESTING))[0].has_variations()
    assert "nested deeper than the limit" in error_of(tmp_path, pgn(limits.NESTING + 1))
    for depth in (limits.JSON_NESTING, 100_000):
        line = json.dumps({"fen": FEN})[:-1] + ', "y": ' + "[" * depth + "]" * depth + "}"
        assert "nested deeper than the limit" in error_of(tmp_path, line)


def test_the_limit_on_nesting_holds_in_binary_files(tmp_path, monkeypatch):
    data = written([builders.random_record(random.Random(7), 200)], "xqf")[0]
    monkeypatch.setattr(limits, "NESTING", 1)
    assert "nested deeper than the limit" in error_of(tmp_path, data)


@pytest.mark.parametrize(
    ("start", "filler"),
    [
        (f"{FEN}\n".encode(), b"x"),
        (b'[Event "x"]\n{', b"x" * 999 + b"\n"),
        (b"[DhtmlXQ][DhtmlXQ_comment0]", b"x" * 999 + b"\n"),
        (b"XQ\x0a", b"\0"),
    ],
    ids=["line", "pgn", "ubb", "xqf"],
)
def test_the_limit_on_the_size_of_a_record(tmp_path, start, filler):
    data = start + filler * (limits.RECORD_BYTES // len(filler) + 1)
    assert "larger than the limit of 16 MB" in read(tmp_path, data)[-1].error


def test_the_limits_on_libraries(tmp_path):
    library = builders.unpacked_cbl([puzzle()])
    huge = builders.packed_cbl(library, limits.UNPACKED_BYTES + 1)
    assert "unpacks to more than the limit" in error_of(tmp_path, huge)
    lying = builders.packed_cbl(library + bytes(1 << 20), len(library))
    assert "larger than it says" in read(tmp_path, lying)[-1].error
    index = b"CCBridgeLibrary\0".ljust(60, b"\0") + struct.pack("<I", limits.LIBRARY_SLOTS + 1)
    assert "index is larger than the limit" in error_of(tmp_path, index)

"""The formats without move numbers: JSON Lines, board text, FEN lists and EPD."""

from solver.formats import tags
from solver.formats.jsonl import json_line, record_to_json
from solver.formats.record import Record
from solver.formats.target import Part, Target
from solver.text.characters import escaped


def write_jsonl(record: Record, target: Target) -> bytes:
    return json_line(record_to_json(record))


def write_fen(record: Record, target: Target) -> bytes:
    target.drop(record, *Part)
    return target.encode(record.position.fen() + "\n")


def write_epd(record: Record, target: Target) -> bytes:
    target.drop(record, Part.VARIATIONS, Part.COMMENTS, Part.TAGS, Part.EXTRA)
    title = escaped(target.one_line(record.title))
    operations = {
        "dm": record.mate,
        "mode": record.mode,
        "pv": " ".join([*map(str, record.main_line()), *tags.unplayed_words(record)]),
        "id": title and f'"{title}"',
    }
    text = "".join(f" {name} {value};" for name, value in operations.items() if value)
    return target.encode(f"{record.position.fen()} - -{text}\n")


def write_txt(record: Record, target: Target) -> bytes:
    target.drop(record, Part.VARIATIONS, Part.COMMENTS, Part.EXTRA)
    known = {name.lower(): value for name, value in record.tags.items() if name in tags.KNOWN}
    if len(known) < len(record.tags):
        target.lose("uncommon tags")
    line, position = [], record.position
    for move in record.main_line():
        line.append(target.spell(position, move))
        position = position.play_unchecked(move)
    keys = {
        "title": record.title,
        **known,
        "side": record.position.side,
        "mate": record.mate,
        "mode": record.mode,
        "solution": " ".join(line + tags.unplayed_words(record)),
    }
    head = "".join(
        f"{key}: {target.one_line(str(value))}\n" for key, value in keys.items() if value
    )
    return target.encode(f"{head}{record.position}\n")

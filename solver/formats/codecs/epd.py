"""EPD: a list of FENs, each followed by operations such as `dm 3; id "name";`."""

import re
from collections.abc import Iterator

from solver.formats.codecs import fen
from solver.formats.common import fields, score, tags
from solver.formats.common.draft import Damage, Draft
from solver.formats.common.target import Layout, Part, Target
from solver.formats.common.text import Lines
from solver.formats.record import Record
from solver.rules import InputError
from solver.rules.errors import quoted
from solver.text import Message
from solver.text.characters import escaped, fold, unescaped

_OPERATION = r'\s*+([A-Za-z]\w*+)\s*+((?:"(?:[^"\\]|\\.)*+"|[^;"])*+)(?:;|$)'
LAYOUT = Layout(holds_headings=False)


def read(lines: Lines) -> Iterator[Draft | Damage]:
    """Files of either name mix EPD with the other shapes of a FEN list."""
    return fen.read(lines)


def read_operations(draft: Draft, text: str) -> None:
    # Where the quotes are ASCII, others are part of the text between them.
    operations, at, pattern = {}, 0, re.compile(_OPERATION)
    source = text if '"' in text else fold(text)
    while found := pattern.match(source, at):
        value, at = text[slice(*found.span(2))].strip(), found.end()
        if fold(value[:1] + value[-1:]) == '""':
            value = unescaped(value[1:-1])
        name = found[1].lower()
        if name in ("dm", "mode"):
            draft.state("mate" if name == "dm" else name, value)
        elif name == "eval":
            fields.take_evaluation(draft, value)
        operations[name] = value
    if source[at:].strip("; \t"):
        raise InputError(
            Message(
                "cannot read the EPD operation {text}",
                code="bad-operation",
                text=quoted(text[at:].strip()),
            )
        )
    draft.title = operations.get("id", draft.title)
    draft.root.comment = "\n".join(filter(None, (operations.get(f"c{n}") for n in range(10))))
    score.read_line(draft, operations.get("pv", ""), draft.place)
    draft.best_moves = operations.get("bm", "").replace(",", " ").split()


def write(record: Record, target: Target) -> bytes:
    target.drop(record, Part.VARIATIONS, Part.COMMENTS, Part.TAGS, Part.EXTRA)
    title = escaped(target.one_line(record.title))
    operations = {
        "dm": record.mate,
        "mode": record.mode,
        "pv": " ".join([*map(str, record.main_line()), *tags.unplayed_words(record)]),
        "id": title and f'"{title}"',
    }
    text = "".join(f" {name} {value};" for name, value in operations.items() if value)
    return target.text(f"{record.position.fen()} - -{text}\n")

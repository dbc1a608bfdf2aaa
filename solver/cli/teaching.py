"""What `book`, `mine`, `mend`, `compose` and `explain` share."""

import re
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from solver.cli import options
from solver.cli.output import use_colour
from solver.formats import Record
from solver.render.terminal.board import draw_board
from solver.render.terminal.prose import DrawBoard
from solver.rules import InputError, Position, Square
from solver.rules.errors import quoted
from solver.rules.names import side_name
from solver.runtime.inputs import is_folder
from solver.search.backends.interface import MAX_MATE
from solver.text import Message, say
from solver.text.safe import one_line

Csv = Annotated[
    Path | None,
    typer.Option("--csv", metavar="FILE", help="Also write a table for a spreadsheet."),
]

_RANGE = re.compile(r"\s*([0-9]{1,4})\s*(?:[-–~]\s*([0-9]{1,4})\s*)?")
_QUOTA = re.compile(r"([^:=]+)[:=]\s*([1-9][0-9]{0,5})\s*")


def board_drawer(characters: bool, flip: bool) -> DrawBoard:
    """Draws a position with marks, as the flags and the terminal ask."""
    characters = options.chosen_characters(characters)

    def draw(position: Position, marks: Mapping[Square, str]) -> str:
        return draw_board(
            position, colour=use_colour(), characters=characters, flip=flip, marks=marks
        )

    return draw


def record_place(record: Record, source: str) -> dict[str, object]:
    """The JSON keys that say which record of `source` this is."""
    place: dict[str, object] = {"source": record.source} if is_folder(source) else {}
    return place | {"record": record.number, "title": record.title}


def record_heading(record: Record, source: str) -> str:
    """The paragraphs that go above a record's diagram."""
    names = [record.source] if is_folder(source) else []
    if record.number > 1:
        names.append(say("Record {number}", number=record.number))
    lines = [one_line(": ".join(filter(None, [*names, record.title])))]
    if record.side_note:
        side = side_name(record.position.side)
        lines.append(say("{side} to move ({reason}).", side=side, reason=record.side_note))
    return "".join(f"{line}\n\n" for line in lines if line)


def read_lengths(text: str) -> set[int]:
    """The lengths of `3`, `1-4` or `1,2,5`."""
    lengths: set[int] = set()
    for part in re.split("[,、]", unicodedata.normalize("NFKC", text)):
        found = _RANGE.fullmatch(part)
        least, most = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
        if not 1 <= least <= most <= MAX_MATE:
            raise InputError(
                Message(
                    "{text} gives no lengths from 1 to {most}: write 3, 1-4 or 1,2,5",
                    code="usage",
                    text=quoted(text),
                    most=MAX_MATE,
                )
            )
        lengths.update(range(least, most + 1))
    return lengths


def read_quota(text: str) -> dict[int, int]:
    """The count for each length of `1-3:10`."""
    found = _QUOTA.fullmatch(unicodedata.normalize("NFKC", text))
    if not found:
        raise InputError(
            Message(
                "{text} is no quota: write 1-3:10 for ten each of mates in 1, 2 and 3",
                code="usage",
                text=quoted(text),
            )
        )
    return dict.fromkeys(read_lengths(found[1]), int(found[2]))

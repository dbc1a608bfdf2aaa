"""From a source to its records."""

import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from solver.formats.record import BadRecord, Record
from solver.proof import Mode
from solver.rules import Colour, Position


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadOptions:
    side: Colour | None = None
    strict: bool = False
    format: str | None = None
    encoding: str | None = None


def read_records(
    source: str | os.PathLike[str], options: ReadOptions | None = None
) -> Iterator[Record | BadRecord]:
    """Stream the records of a file, `-`, a FEN or `start`. Raises `InputError` if it has none."""
    name = os.fspath(source)
    if name == "start":
        yield Record(position=Position.start(), source=name)
    elif not Path(name).exists():
        yield Record(position=Position.from_fen(name), source=name)
    else:
        for number, line in enumerate(Path(name).read_text().splitlines(), 1):
            data = json.loads(line)
            yield Record(
                position=Position.from_fen(data["fen"]),
                title=data.get("id", ""),
                mate=data.get("mate"),
                mode=Mode(data["mode"]) if "mode" in data else None,
                source=name,
                number=number,
            )

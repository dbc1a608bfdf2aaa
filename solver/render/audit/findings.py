"""What `terminal/mined.py` still takes from here."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

from solver.formats import Notation, write_line
from solver.rules import Move, Position
from solver.text.phrasing import numbered_turns
from solver.text.safe import one_line

Entry: TypeAlias = Mapping[str, Any]


def place_of(entry: Entry) -> str:
    return f"{one_line(entry['source'])} #{entry['record']}"


def numbered(position: Position, moves: Sequence[str], notation: Notation) -> str:
    return "  ".join(numbered_turns(write_line(position, map(Move.of, moves), notation)))

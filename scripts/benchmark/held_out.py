"""The fifth of the library that is held out. Nothing is fitted on it, and figures come from it."""

import hashlib
import json
from pathlib import Path
from typing import Any

from solver.rules import Position
from solver.rules.symmetry import likeness

Puzzle = dict[str, Any]
PARTS = 5


def part_of(position: Position) -> int:
    """A number from 0 to 4, the same for a mirror image and a colour swap. Part 0 is held out."""
    digest = hashlib.sha256(likeness(position).board.encode()).digest()
    return int.from_bytes(digest[:8]) % PARTS


def is_held_out(puzzle: Puzzle) -> bool:
    return part_of(Position.from_fen(puzzle["fen"])) == 0


def library(shared: Path) -> list[Puzzle]:
    lines = (shared / "suites" / "library.jsonl").read_bytes().splitlines()
    return [json.loads(line) for line in lines]


def held_out(shared: Path, kind: str) -> list[Puzzle]:
    """The puzzles of one class that are held out."""
    return [puzzle for puzzle in library(shared) if puzzle["class"] == kind and is_held_out(puzzle)]

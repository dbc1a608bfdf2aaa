"""Tables for a spreadsheet."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence

from solver.analysis.common.puzzle import ProvedPuzzle
from solver.analysis.drills.drill import Drill
from solver.analysis.mine.puzzles import MinedPuzzle
from solver.formats import Notation, write_line
from solver.text.safe import one_line

_COLUMNS = ("title", "fen", "mate", "mode", "moves", "patterns", "difficulty", "level", "score")
_GAME_COLUMNS = ("source", "record", "ply", "missed")


def puzzles_csv(puzzles: Sequence[ProvedPuzzle | Drill], notation: Notation) -> bytes:
    """A row for each puzzle. Those that come from games have more columns."""
    from_games = any(isinstance(puzzle, MinedPuzzle) for puzzle in puzzles)
    text = io.StringIO(newline="")
    text.write(",".join(_COLUMNS + _GAME_COLUMNS if from_games else _COLUMNS) + "\r\n")
    # Quoting keeps a semicolon in a title from starting a cell where that is the separator.
    table = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    table.writerows(map(cell, _row(puzzle, notation)) for puzzle in puzzles)
    # Without the byte-order mark, Excel would not read it as UTF-8.
    return text.getvalue().encode("utf-8-sig")


def cell(value: object) -> object:
    """Text that a spreadsheet would take for a formula gets an apostrophe in front."""
    if not isinstance(value, str):
        return value
    text = one_line(value)
    start = unicodedata.normalize("NFKC", text).lstrip(" \ufeff\u200b")
    return f"'{text}" if start.startswith(("=", "+", "-", "@")) else text


def _row(puzzle: ProvedPuzzle | Drill, notation: Notation) -> Iterable[object]:
    # An ending states no length: with one, it would be read back as a mate puzzle.
    mate = "" if isinstance(puzzle, Drill) else puzzle.mate
    yield from (puzzle.title, puzzle.position.fen(), mate, str(puzzle.mode))
    yield " ".join(write_line(puzzle.position, puzzle.line, notation))
    yield " ".join(puzzle.patterns)
    yield from (puzzle.difficulty.name, puzzle.difficulty.level, puzzle.difficulty.score)
    if isinstance(puzzle, MinedPuzzle):
        yield from (puzzle.game.source, puzzle.game.record, puzzle.game.ply, puzzle.missed)

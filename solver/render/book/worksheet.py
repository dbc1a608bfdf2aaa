"""The printed book, as a page or a PDF: up to six diagrams a sheet, and answers at the back."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solver.analysis.book.contents import BookPuzzle, Item
from solver.analysis.drills.drill import Drill
from solver.notation import Notation, write_line, write_move
from solver.render.book.playing import patterns, stars
from solver.render.diagram import INK, Diagram
from solver.render.tasks import task_of
from solver.rules import Colour
from solver.text import joined, localised, say
from solver.text.phrasing import all_of, columns, numbered_turns, one_of
from solver.text.safe import one_line

_COLUMNS, _ROWS = 3, 2
#: The lines to write on that fit under a diagram, and in a column beside it.
_LINES_UNDER, _LINES_BESIDE = 6, 15
#: The longest title, in Latin letters, that fits over a puzzle of one column and of two.
_TITLE_WIDTHS = (52, 300)


class Space(NamedTuple):
    """The columns and rows of a sheet that a puzzle takes, and how many lines it is given."""

    columns: int
    rows: int
    lines: int


class Exercise(NamedTuple):
    """All that is printed of a puzzle."""

    number: int
    title: str
    task: str
    stars: str
    #: Those that the student is to write.
    moves: int
    diagram: Diagram
    space: Space
    #: The solution's numbered moves, and under them its duals and its patterns, where it has any.
    answer: list[str]
    notes: list[str]


def exercise(number: int, puzzle: Item, notation: Notation, characters: bool) -> Exercise:
    position, title = puzzle.position, one_line(puzzle.title)
    flip = puzzle.student is Colour.BLACK
    diagram = Diagram(position, notation, INK, flip=flip, characters=characters)
    written, heading = write_line(position, puzzle.line, notation), task_of(puzzle)
    if isinstance(puzzle, Drill):
        # An ending has many ways, so the lines are for the start of one.
        moves, notes = (
            min(puzzle.mate or _LINES_UNDER, _LINES_UNDER),
            _drill_notes(puzzle, notation),
        )
        written = [text + "!" * (at in puzzle.only_moves) for at, text in enumerate(written)]
        if puzzle.opening:
            heading = say("After {move}: {task}", move=written[0], task=heading)
    else:
        duals = localised(joined(_duals(puzzle, notation)))
        moves = puzzle.mate
        notes = [say("As good: {moves}", moves=duals) if duals else "", patterns(puzzle)]
    return Exercise(
        number,
        title,
        heading,
        stars(puzzle),
        moves,
        diagram,
        _space_for(moves, columns(title)),
        numbered_turns(written),
        [note for note in notes if note],
    )


def sheets(exercises: Sequence[Exercise]) -> list[list[list[Exercise]]]:
    """The exercises in each row of each sheet. Their order is kept."""
    filled: list[list[list[Exercise]]] = []
    rows_left = columns_left = 0
    for each in exercises:
        if each.space.columns > columns_left:
            if each.space.rows > rows_left:
                filled.append([])
                rows_left = _ROWS
            filled[-1].append([])
            rows_left -= each.space.rows
            columns_left = _COLUMNS
        columns_left -= each.space.columns
        filled[-1][-1].append(each)
    return filled


def _space_for(mate: int, title_width: int) -> Space:
    """There is a line for every move. A long mate has them beside its diagram."""
    lines = max(mate, _LINES_UNDER)
    if mate <= _LINES_UNDER and title_width <= _TITLE_WIDTHS[0]:
        return Space(1, 1, lines)
    if mate <= _LINES_BESIDE and title_width <= _TITLE_WIDTHS[1]:
        return Space(2, 1, lines)
    return Space(_COLUMNS, 1 if mate <= 2 * _LINES_BESIDE else _ROWS, lines)


def _drill_notes(drill: Drill, notation: Notation) -> list[str]:
    """What whoever marks the sheet should know: which moves must be played, and which may."""
    start = drill.position.play_unchecked(drill.opening) if drill.opening else drill.position
    legal = start.legal_moves()
    failing = [write_move(start, move, notation) for move in legal if move not in drill.keys]
    others = [write_move(start, move, notation) for move in drill.keys[1:]]
    notes = [say("! marks an only move.") if drill.only_moves else ""]
    if others and not failing:
        notes.append(say("Every first move keeps the result."))
    elif len(failing) < len(others):
        notes.append(
            say("Every first move keeps the result, but for {moves}.", moves=all_of(failing))
        )
    elif others:
        notes.append(say("Other first moves that keep the result: {moves}.", moves=all_of(others)))
    return notes


def _duals(puzzle: BookPuzzle, notation: Notation) -> Iterator[str]:
    """The other right moves along the main line, which whoever marks the sheet should know."""
    stage = puzzle.stages[0]
    for number, move in enumerate(puzzle.line[::2], 1):
        others = [other for other in stage.right if other != move]
        if written := [write_move(stage.position, other, notation) for other in others]:
            yield f"{number}. {one_of(written)}"
        if continuation := stage.right[move]:
            stage = puzzle.stages[continuation.stage]

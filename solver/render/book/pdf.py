"""The worksheet as PDF: the same sheets as the page prints."""

import math
from collections.abc import Sequence

from solver.render.book.worksheet import Exercise, sheets
from solver.render.paper import document as paper
from solver.render.paper.document import BOTTOM, LEFT, PLAIN, RIGHT, SMALL, STRONG, TOP, Document
from solver.text import say

_GAP = 6
_COLUMN = (RIGHT - LEFT - 2 * _GAP) / 3
_ROW = (BOTTOM - TOP) / 2
#: The room for a caption, and the distance between the lines to write on.
_CAPTION, _RULING = 13.5, 7.6
_NUMBER = 9


def printed(title: str, exercises: Sequence[Exercise]) -> Document:
    document = Document(title)
    blanks = f"{say('Name', context='student')} {'_' * 22}   {say('Date')} {'_' * 14}"
    for sheet in sheets(exercises):
        document.new_page(blanks)
        first, last = sheet[0][0].number, sheet[-1][-1].number
        document.bookmark(f"{first}–{last}" if last > first else str(first))
        for place, row in enumerate(sheet):
            x, y = LEFT, TOP + place * _ROW
            for exercise in row:
                top = _caption(document, exercise, x, y)
                document.draw((x, top), _COLUMN, exercise.diagram)
                _ruling(document, exercise, x, top, y + exercise.space.rows * _ROW - _GAP / 2)
                x += exercise.space.columns * (_COLUMN + _GAP)
    _answers(document, exercises)
    return document


def _caption(document: Document, exercise: Exercise, x: float, y: float) -> float:
    """Returns where the diagram begins."""
    width = exercise.space.columns * (_COLUMN + _GAP) - _GAP
    heading = document.wrapped(f"{exercise.number}. {exercise.task}", width, STRONG)
    y_of_title = document.write_lines(x, y, heading)
    document.write(x + width, y_of_title, exercise.stars, SMALL, anchor=1)
    room = width - document.width_of(exercise.stars, SMALL) - 2
    title = document.wrapped(document.fitted(exercise.title, 2.8 * room, SMALL), room, SMALL)
    return max(document.write_lines(x, y_of_title, title), y + _CAPTION)


def _ruling(document: Document, exercise: Exercise, x: float, top: float, bottom: float) -> None:
    """A numbered line for each move: under the diagram, or in columns beside it."""
    space = exercise.space
    if space.columns == 1:
        top += paper.diagram_height(_COLUMN)
    else:
        x += _COLUMN + _GAP
    in_column = math.ceil(space.lines / max(space.columns - 1, 1))
    step = min(_RULING, (bottom - top) / in_column)
    for index in range(space.lines):
        column, row = divmod(index, in_column)
        left, y = x + column * (_COLUMN + _GAP), top + (row + 1) * step
        document.rule(left, left + _COLUMN, y)
        if index < exercise.moves:
            number = paper.Line(f"{index + 1}.", SMALL)
            document.write(left, y - number.height, *number)


def _answers(document: Document, exercises: Sequence[Exercise]) -> None:
    """In two columns. An answer is not split between them."""
    width = (RIGHT - LEFT - _GAP) / 2
    room = width - _NUMBER
    document.new_page(say("Answers"))
    document.bookmark(say("Answers"))
    x, y = LEFT, TOP
    for exercise in exercises:
        lines = document.wrapped(exercise.answer, room, PLAIN)
        for note in (document.fitted(exercise.title, room, SMALL), *exercise.notes):
            lines += document.wrapped(note, room, SMALL)
        if y > TOP and y + paper.height_of(lines) > BOTTOM:
            if x > LEFT:
                document.new_page(say("Answers"))
            x, y = LEFT if x > LEFT else LEFT + width + _GAP, TOP
        document.write(x, y, str(exercise.number), STRONG)
        y = document.write_lines(x + _NUMBER, y, lines) + 2.5

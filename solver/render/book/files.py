"""A book as a page, and as a PDF."""

import hashlib
from collections.abc import Callable
from functools import partial

from solver.analysis.book.contents import Book
from solver.analysis.drills.drill import Drill
from solver.notation import Notation
from solver.notation.moves import chosen_notation, notation_words
from solver.render import diagram
from solver.render.book.playing import playable
from solver.render.book.sentences import script_sentences
from solver.render.book.tables import page_tables
from solver.render.book.worksheet import Exercise, exercise, sheets
from solver.render.html.board import board_parts, empty_boards
from solver.render.html.templates import template
from solver.render.svg.board import drawn
from solver.rules import InputError, Position
from solver.rules.pieces import PIECES
from solver.text import Message, say
from solver.text.safe import one_line


def book_page(
    chosen: Book, *, title: str = "", notation: Notation | None = None, characters: bool = True
) -> str:
    """The HTML page of a book that has a puzzle, in the current language."""
    title, notation = _or_untitled(title), chosen_notation(notation)
    exercises = _exercises(chosen, notation, characters)
    # The browser files this book's marks under a hash of these, apart from any other book's.
    contents = [title, *(f"{puzzle.position.fen()} {puzzle.mode}" for puzzle in chosen.puzzles)]
    tables = page_tables(puzzle for puzzle in chosen.puzzles if isinstance(puzzle, Drill))
    ink_piece = partial(diagram.draw_piece, at=(0, 0), look=diagram.INK, characters=characters)
    return template("render/book/book.html").render(
        title=title,
        board_parts=board_parts(notation, characters=characters, names_points=False),
        ink_boards=empty_boards(diagram.Diagram(Position.empty(), notation, diagram.INK)),
        ink_pieces={piece: drawn(partial(ink_piece, piece=piece)) for piece in PIECES.values()},
        geometry=diagram,
        exercises=exercises,
        sheets=sheets(exercises),
        tables=tables,
        data={
            "id": hashlib.sha256("\n".join(contents).encode()).hexdigest()[:16],
            "say": script_sentences(),
            "words": notation_words(notation),
            "tables": tables.layout,
            "puzzles": [playable(puzzle, notation) for puzzle in chosen.puzzles],
        },
    )


def book_pdf(
    chosen: Book,
    *,
    title: str = "",
    notation: Notation | None = None,
    characters: bool = True,
    on_warning: Callable[[str], object] | None = None,
) -> bytes:
    """The worksheet and its answers as a PDF, in the current language.

    `on_warning` is told of each line with a character that the font lacks.
    """
    from solver.render.book.pdf import printed  # Imported late: its library is heavy.

    exercises = _exercises(chosen, chosen_notation(notation), characters)
    return printed(_or_untitled(title), exercises).finished(on_warning)


def _exercises(chosen: Book, notation: Notation, characters: bool) -> list[Exercise]:
    if not chosen.puzzles:
        raise InputError(Message("a book needs at least one puzzle", code="empty-book"))
    return [exercise(n, puzzle, notation, characters) for n, puzzle in enumerate(chosen.puzzles, 1)]


def _or_untitled(title: str) -> str:
    return one_line(title).strip() or say("Xiangqi puzzles")

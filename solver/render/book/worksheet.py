"""The printed book: six diagrams a page, and the answers at the back."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape

from solver.formats import write_move
from solver.render.book.playing import Puzzle, grade, patterns, task
from solver.render.svg.board import HEIGHT, WIDTH, centre
from solver.render.words import Words
from solver.rules import Colour, Move, Position
from solver.text.safe import one_line

_PER_PAGE = 6
_ANSWER_LINES = 6


def worksheet(title: str, puzzles: Sequence[Puzzle], words: Words, say: Mapping[str, str]) -> str:
    numbered = list(enumerate(puzzles, 1))
    pages = [numbered[first : first + _PER_PAGE] for first in range(0, len(numbered), _PER_PAGE)]
    sheets = [
        f'<section class="sheet"><header><h2>{escape(title)}</h2><span class="blank">'
        f'{say["name"]}</span><span class="blank date">{say["date"]}</span>'
        f'<span>{place} / {len(pages)}</span></header><div class="diagrams">'
        + "".join(_diagram(number, puzzle, words) for number, puzzle in page)
        + "</div></section>"
        for place, page in enumerate(pages, 1)
    ]
    answers = "\n".join(_answer(number, puzzle, words, say) for number, puzzle in numbered)
    return "\n".join(sheets) + (
        f'\n<section class="answers"><header><h2>{escape(title)}</h2><b>{say["answers"]}</b>'
        f"</header><ol>{answers}</ol></section>"
    )


def _diagram(number: int, puzzle: Puzzle, words: Words) -> str:
    position = Position.from_fen(puzzle["fen"])
    flip = position.side is Colour.BLACK
    pieces = "".join(
        '<use href="#ink-{}-{}" x="{}" y="{}"/>'.format(*piece, *centre(square, flip))
        for square, piece in position.pieces().items()
    )
    # A line for each move, with its number, unless the mate is too long for that.
    numbers = [f"{move + 1}." for move in range(puzzle["mate"]) if puzzle["mate"] <= _ANSWER_LINES]
    lines = "".join(f"<div>{n}</div>" for n in numbers + [""] * (_ANSWER_LINES - len(numbers)))
    return (
        f'<figure><figcaption><b class="number">{number}</b><b>{task(puzzle, words)}</b>'
        f"<small><span>{escape(one_line(puzzle['title']))}</span>{grade(puzzle, words)[0]}</small>"
        f'</figcaption><svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{puzzle["fen"]}">'
        f'<use href="#ink-{"flipped" if flip else "board"}"/>{pieces}</svg>'
        f'<div class="lines">{lines}</div></figure>'
    )


def _answer(number: int, puzzle: Puzzle, words: Words, say: Mapping[str, str]) -> str:
    line = [Move.of(move) for move in puzzle["line"]]
    turns = words.turns(Position.from_fen(puzzle["fen"]), line)
    notes = [patterns(puzzle, words)]
    if duals := words.say("; ", "；").join(_duals(puzzle, words)):
        notes.insert(0, say["also"] + duals)
    return (
        f'<li><b class="number">{number}</b><div><small>{escape(one_line(puzzle["title"]))}</small>'
        f"<p>{' '.join(f'<span>{escape(turn)}</span>' for turn in turns)}</p>"
        + "".join(f"<small>{escape(note)}</small>" for note in notes if note)
        + "</div></li>"
    )


def _duals(puzzle: Puzzle, words: Words) -> Iterator[str]:
    """The other right moves along the main line, which whoever marks the sheet should know."""
    stage = puzzle["stages"][0]
    for number, move in enumerate(puzzle["line"][::2], 1):
        position = Position.from_fen(stage["fen"])
        others = [Move.of(other) for other in stage["right"] if other != move]
        if written := [write_move(position, other, words.notation) for other in others]:
            yield f"{number}. {words.listed(written, either=True)}"
        if sequel := stage["right"][move]:
            stage = puzzle["stages"][sequel[1]]

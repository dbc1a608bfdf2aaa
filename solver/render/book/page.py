"""The one HTML file: styles, shared drawings, the player, the worksheet, the data, the script."""

import json
from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files
from string import Template

from solver.render.book.phrases import phrases
from solver.render.book.playing import Puzzle, playable
from solver.render.book.worksheet import worksheet
from solver.render.svg import board as board_svg
from solver.render.words import Words
from solver.rules.pieces import PIECES
from solver.text.safe import one_line


def book_html(puzzles: Sequence[Puzzle], words: Words, *, title: str, characters: bool) -> str:
    """`puzzles` are what `solver.analysis.book.prepare` returns; there must be at least one."""
    say = phrases(words)
    title = one_line(title).strip() or say["title"]
    data = {
        "say": say,
        "step": board_svg.STEP,
        "margin": board_svg.MARGIN,
        "pieces": {letter: "#wood-{}-{}".format(*piece) for letter, piece in PIECES.items()},
        "puzzles": [playable(puzzle, words) for puzzle in puzzles],
    }
    written = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return Template(_asset("book.html")).substitute(
        say,
        lang=words.say("en", "zh-Hans"),
        title=escape(title),
        width=board_svg.WIDTH,
        height=board_svg.HEIGHT,
        ground=board_svg.WOOD.ground,
        drawings="\n".join(_drawings(words, characters)),
        worksheet=worksheet(title, puzzles, words, say),
        # Without these two characters no title can end the script element or open a comment.
        data=written.replace("<", "\\u003c").replace(">", "\\u003e"),
        style=_asset("screen.css") + _asset("print.css"),
        script=_asset("board.js") + _asset("book.js"),
    )


def _drawings(words: Words, characters: bool) -> Iterator[str]:
    """Each empty board and each piece once, for the diagrams to refer to."""
    for name, look in (("wood", board_svg.WOOD), ("ink", board_svg.INK)):
        for view, flip in (("board", False), ("flipped", True)):
            labels = board_svg.labels(look, words.notation, flip)
            yield f'<g id="{name}-{view}">{board_svg.grid(look)}{labels}</g>'
        for piece in PIECES.values():
            disc = board_svg.disc(look, piece, characters)
            yield f'<g id="{name}-{piece.colour}-{piece.kind}">{disc}</g>'


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")

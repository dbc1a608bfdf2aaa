"""A board as a PNG picture."""

import io
from collections.abc import Iterable, Sequence
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from solver.notation import Notation
from solver.render.paper import FONT
from solver.render.paper.diagram import Arrow, Point, draw_board
from solver.render.svg.board import HEIGHT, WIDTH, WOOD
from solver.rules import Move, Position
from solver.text.characters import composed
from solver.text.safe import one_line

#: Pixels to a unit of the board: in the picture, and while it is drawn, since Pillow does not
#: smooth the edges of shapes.
_SCALE, _DRAWN_SCALE = 2, 4
_TITLE_HEIGHT = 48
_LARGEST_TITLE, _SMALLEST_TITLE = 26, 16


def board_png(
    position: Position,
    *,
    flip: bool = False,
    characters: bool = True,
    arrows: Iterable[Move] = (),
    title: str = "",
    notation: Notation = Notation.ICCS,
) -> bytes:
    """The picture that `board_svg` gives for the same arguments, at twice its size."""
    title = composed(one_line(title)).strip()
    top = _TITLE_HEIGHT if title else 0
    image = Image.new("RGB", (WIDTH * _DRAWN_SCALE, (HEIGHT + top) * _DRAWN_SCALE), WOOD.ground)
    pen = _Pen(ImageDraw.Draw(image), top)
    if title:
        pen.text((WIDTH / 2, 6 - top / 2), *_fitted(title), "#40280f")
    draw_board(
        pen, position, WOOD, notation, flip=flip, characters=characters, arrows=map(Arrow, arrows)
    )
    stream = io.BytesIO()
    image.reduce(_DRAWN_SCALE // _SCALE).save(stream, "PNG")
    return stream.getvalue()


def _fitted(title: str) -> tuple[str, int]:
    """The title and its size: smaller, and then cut short, if it would not fit."""
    room, shown = (WIDTH - 40) * _DRAWN_SCALE, title[:200]
    while (width := _font(_SMALLEST_TITLE).getlength(shown)) > room:
        shown = shown[:-2] + "…"
    return shown, min(_LARGEST_TITLE, int(_SMALLEST_TITLE * room / max(width, 1)))


@cache
def _font(size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT, size * _DRAWN_SCALE, layout_engine=ImageFont.Layout.BASIC)


class _Pen:
    def __init__(self, draw: ImageDraw.ImageDraw, top: int) -> None:
        self._draw, self._top = draw, top

    def line(self, points: Sequence[Point], colour: str, width: float) -> None:
        pixels = list(map(self._pixel, points))
        self._draw.line(pixels, colour, round(width * _DRAWN_SCALE), joint="curve")

    def circle(self, at: Point, radius: float, fill: str, rim: str, width: float) -> None:
        # Pillow draws a rim inside the radius, not astride it.
        outer = (radius + width / 2) * _DRAWN_SCALE
        self._draw.circle(self._pixel(at), outer, fill, rim, round(width * _DRAWN_SCALE))

    def polygon(self, points: Sequence[Point], fill: str, rim: str) -> None:
        self._draw.polygon(list(map(self._pixel, points)), fill)
        self.line([*points, points[0]], rim, 1)

    def text(self, at: Point, words: str, size: float, colour: str, bold: bool = False) -> None:
        baseline = self._pixel((at[0], at[1] + 0.36 * size))
        weight = 2 if bold else 0
        self._draw.text(baseline, words, colour, _font(size), anchor="ms", stroke_width=weight)

    def _pixel(self, point: Point) -> Point:
        return point[0] * _DRAWN_SCALE, (point[1] + self._top) * _DRAWN_SCALE

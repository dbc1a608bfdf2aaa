"""The pages of a PDF: their pixels, and their text with its place."""

from typing import Any, NamedTuple

import pypdfium2

from solver.pictures.boards import Box
from solver.pictures.patches import Pixels

_DOTS_PER_INCH, _POINTS_PER_INCH = 200, 72
#: A poster is drawn smaller, and a page that claims to be tiny larger.
_LONGEST_SIDE, _SHORTEST_LONG_SIDE = 3400, 1200
#: In heights of the type: a wider gap parts two runs of text.
_GAP = 1.3


class Run(NamedTuple):
    """Text that stands together on one line."""

    text: str
    box: Box


def pixels_of(page: Any) -> Pixels:
    bitmap = page.render(_scale(page), rev_byteorder=True)
    return bitmap.to_numpy()[..., :3].copy()  # type: ignore[no-any-return]


def runs_of(page: Any) -> list[Run]:
    """In the order in which the file has them, with their places in `pixels_of`."""
    text, runs = page.get_textpage(), []
    letters, box = "", (0.0, 0.0, 0.0, 0.0)
    for index in range(text.count_chars()):
        letter = chr(pypdfium2.raw.FPDFText_GetUnicode(text.raw, index))
        if letter.isspace() or not letter.isprintable():
            letters += " " * letter.isspace()
            continue
        left, bottom, right, top = text.get_charbox(index, loose=True)
        height = top - bottom
        is_on_the_line = box[1] < (top + bottom) / 2 < box[3]
        if is_on_the_line and -height < left - box[2] < _GAP * height:
            letters, box = letters + letter, (box[0], box[1], right, box[3])
        else:
            runs.append((letters, box))
            letters, box = letter, (left, bottom, right, top)
    runs.append((letters, box))
    return [Run(each.strip(), _in_pixels(page, box)) for each, box in runs if each.strip()]


def _scale(page: Any) -> float:
    longest = max(*page.get_size(), 1)
    wanted = longest * _DOTS_PER_INCH / _POINTS_PER_INCH
    return float(min(max(wanted, _SHORTEST_LONG_SIDE), _LONGEST_SIDE) / longest)


def _in_pixels(page: Any, box: tuple[float, float, float, float]) -> Box:
    width, height = (round(side * _scale(page)) for side in page.get_size())
    convert = pypdfium2.PdfPosConv(page, (0, 0, width, height, 0)).to_bitmap
    xs, ys = zip(convert(*box[:2]), convert(*box[2:]), strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))

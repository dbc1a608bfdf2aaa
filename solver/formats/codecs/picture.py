"""PNG, JPEG, WebP and GIF: a record for each board in the picture."""

import io
import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING, BinaryIO

from solver.formats import limits
from solver.formats.common.draft import Draft
from solver.formats.common.pictures.drafts import draft_of, require_libraries, whole_file
from solver.rules import InputError
from solver.text import Message

if TYPE_CHECKING:
    from solver.pictures.patches import Pixels

_TOO_MANY_PIXELS = Message(
    "the picture has more than the limit of {most} million pixels",
    code="too-large",
    most=limits.PIXELS // 1_000_000,
)


def read_pages(head: bytes, stream: BinaryIO, pages: str | None) -> Iterator[Draft]:
    """A picture is one page, whatever `pages` says. Of a moving one, the first frame is read."""
    require_libraries()
    pixels = _pixels(whole_file(head, stream))
    from solver.pictures.boards import boards_in

    boards = boards_in(pixels)
    if not boards:
        raise InputError(
            Message(
                "no xiangqi board was found in the picture: all of it must be in view, "
                "with its pieces, and at least 150 pixels wide",
                code="no-record",
            )
        )
    yield from map(draft_of, boards)


def _pixels(data: bytes) -> "Pixels":
    import numpy as np
    from PIL import Image, ImageOps

    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "WEBP", "GIF"))
            if image.width * image.height > limits.PIXELS:
                raise Image.DecompressionBombError
            upright = ImageOps.exif_transpose(image)
        if upright.mode.startswith("I"):
            upright = upright.point(lambda value: value / 256)  # Sixteen bits of gray.
        if upright.has_transparency_data:
            white = Image.new("RGBA", upright.size, "white")
            upright = Image.alpha_composite(white, upright.convert("RGBA"))
        return np.asarray(upright.convert("RGB"))
    except Image.DecompressionBombError:
        raise InputError(_TOO_MANY_PIXELS) from None
    except (OSError, ValueError, SyntaxError):
        cause = Message("the picture is damaged or cut short", code="damaged-picture")
        raise InputError(cause) from None

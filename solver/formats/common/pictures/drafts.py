"""From a board that was seen in a picture to the draft of its record."""

import copy
from contextlib import suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING, BinaryIO

from solver.formats import limits
from solver.formats.common.draft import Draft, Trust
from solver.formats.common.replay import finish
from solver.formats.record import Scan
from solver.rules import Colour, InputError, Position
from solver.rules.squares import SQUARES
from solver.text import Message, joined

if TYPE_CHECKING:
    from solver.pictures.boards import SeenBoard

_LIBRARIES = ("cv2", "onnxruntime", "pypdfium2")


def require_libraries() -> None:
    if not all(map(find_spec, _LIBRARIES)):
        raise InputError(
            Message(
                "reading pictures and PDF files needs more libraries: "
                "in xq's folder, run pip install '.[pictures]'",
                code="not-installed",
            )
        )


def whole_file(head: bytes, stream: BinaryIO) -> bytes:
    size = stream.seek(0, 2) if stream.seekable() else 0
    if size <= limits.PICTURE_BYTES:
        if stream.seekable() and size:
            stream.seek(len(head))
        data = head + stream.read(limits.PICTURE_BYTES)
        if len(data) <= limits.PICTURE_BYTES:
            return data
    raise InputError(
        Message(
            "the file is larger than the limit of {most} MB",
            code="too-large",
            most=limits.PICTURE_BYTES // limits.MB,
        )
    )


def draft_of(board: "SeenBoard", page: int | None = None) -> Draft:
    reading, draft = board.reading, Draft(page or 1, Trust.FLAG)
    draft.points = reading.points
    doubts = tuple(SQUARES[at] for at in sorted(reading.doubts))
    draft.scan = Scan(page, board.crop, reading.is_flipped, doubts, reading.others)
    if reading.is_flipped:
        # Programs and books put the player's own side at the bottom.
        draft.side, draft.side_assumed = Colour.BLACK, True
    return draft


def note_doubts(draft: Draft, side: Colour | None) -> None:
    """Warn of the doubtful points, and make the records that the other readings would give."""
    scan, others = draft.scan, []
    assert scan is not None
    for board in scan.other_boards:
        other = copy.copy(draft)
        other.points, other.scan, other.warnings = board, None, []
        with suppress(InputError):
            others.append(finish(other, None, side))
    draft.scan = scan._replace(other_records=tuple(others))
    if scan.uncertain:
        draft.warnings.append(
            Message(
                "compare {points} with the picture: it was read as {fen}",
                code="uncertain-points",
                points=joined(map(str, scan.uncertain)),
                fen=Position(draft.points).fen().partition(" ")[0],
            )
        )

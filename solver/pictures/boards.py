"""From a picture to the boards in it."""

from typing import NamedTuple

import cv2
import numpy as np

from solver.pictures.choosing import Reading, likeliest
from solver.pictures.classifying import evidence_at
from solver.pictures.locating import Place, places_in
from solver.pictures.patches import Pixels, straightened

#: A crop has cells of so many pixels, and so many cells round the board.
_CROP_CELL, _CROP_MARGIN = 36, 0.7
_CROP_QUALITY = 70


class Box(NamedTuple):
    """In the picture's pixels."""

    left: float
    top: float
    right: float
    bottom: float


class SeenBoard(NamedTuple):
    reading: Reading
    #: Round its outer points.
    box: Box
    cell: float
    #: The board seen square on, as a JPEG file.
    crop: bytes


def boards_in(picture: Pixels) -> list[SeenBoard]:
    """In reading order. A grid with no general on it is no board."""
    seen = [_seen(picture, place) for place in places_in(picture)]
    boards = [board for board in seen if {"K", "k"} & set(board.reading.points)]
    rows: list[list[SeenBoard]] = []
    for board in sorted(boards, key=lambda each: each.box.top):
        if not rows or board.box.top > (rows[-1][0].box.top + rows[-1][0].box.bottom) / 2:
            rows.append([])
        rows[-1].append(board)
    return [board for row in rows for board in sorted(row, key=lambda each: each.box.left)]


def _seen(picture: Pixels, place: Place) -> SeenBoard:
    across = np.abs(place.corners[1] - place.corners[0])
    # A board on its side may have its top at either end.
    ways = [place] if across[0] > across[1] else [place, place.turned()]
    readings = [(likeliest(evidence_at(picture, way)), way) for way in ways]
    reading, place = max(readings, key=lambda each: each[0].score)
    crop = straightened(picture, place.homography, _CROP_CELL, _CROP_MARGIN)
    _, saved = cv2.imencode(".jpg", crop[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, _CROP_QUALITY])
    box = Box(*place.corners.min(axis=0).tolist(), *place.corners.max(axis=0).tolist())
    return SeenBoard(reading, box, place.cell, saved.tobytes())

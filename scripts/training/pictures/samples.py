"""Generated pictures: cut up for training, or whole for the benchmark and the tests."""

import math
from random import Random
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from scripts.training.pictures import damage
from scripts.training.pictures.boards import CELL, MARGIN, Diagram
from scripts.training.pictures.signs import HELD_OUT_FONTS, Sources
from solver.pictures.patches import Pixels, Points, patches_at, transformed
from solver.rules.validation import SET_SIZE

#: The patches of one board that are kept: so many pieces, and so many empty points.
PIECES, EMPTY = 18, 8
#: The side of the locator's crops, and the sizes of cell that it learns.
CROP, LEAST_CELL, MOST_CELL = 144, 12, 33
_LETTERS = "KABNRCPkabnrcp"
_OTHERS_OF_A_SET = "".join(each * SET_SIZE[each] for each in _LETTERS if each not in "Kk")


class Sample(NamedTuple):
    patches: Pixels
    #: A letter for each patch.
    letters: str
    crop: Pixels
    #: The board's points in the crop, and the size of its cells there.
    points: Points
    cell: float


def training_sample(sources: Sources, seed: int) -> Sample:
    """Pieces stand anywhere: where they may stand is for the rules to say, not for the network."""
    rng = Random(seed)
    diagram = Diagram(rng, sources)
    count = rng.choice([PIECES, PIECES, 24, 32])
    if rng.random() < 0.6:
        letters = [*"Kk", *rng.sample(_OTHERS_OF_A_SET, count - 2)]
    else:
        letters = [*_LETTERS, *rng.choices(_LETTERS, k=count - len(_LETTERS))]
    letters[:PIECES] = rng.sample(letters[:PIECES], PIECES)
    # The back ranks of a real board are often full.
    order = sorted(range(90), key=lambda at: rng.random() - 0.6 * (count > 24 and not 9 <= at < 81))
    board = dict(zip(order, letters, strict=False))
    diagram.draw("".join(board.get(at, ".") for at in range(90)))
    cell = math.exp(rng.uniform(math.log(20), math.log(56)))
    picture, homography = _damaged(rng, diagram, cell)
    kept = order[:PIECES] + _telling_empty_points(rng, diagram, order[count:])
    to_canvas = np.array([[CELL, 0, MARGIN * CELL], [0, CELL, MARGIN * CELL], [0, 0, 1]])
    patches = patches_at(picture, homography @ to_canvas, diagram.places[kept])
    points = transformed(diagram.points, homography)
    if rng.random() < 0.15:
        picture, points = _without_a_board(rng, sources, cell), points + 10_000
    return Sample(
        patches, "".join(board.get(at, ".") for at in kept), *_crop(rng, picture, points, cell)
    )


def held_out_picture(seed: int, board: str, as_photograph: bool = False) -> Pixels:
    """Scaled, blurred and saved as JPEG."""
    rng = Random(f"held out {seed}")
    diagram = Diagram(rng, Sources(tuple(HELD_OUT_FONTS)), held_out=True)
    diagram.draw(board)
    cell, skew = rng.uniform(30, 70), 12 if as_photograph else 2 * diagram.in_print
    picture, _ = damage.seen(rng, diagram.canvas, cell, skew, as_photograph)
    picture = damage.blurred(picture, rng.uniform(0.3, cell / 45))
    picture = damage.photographed(rng, picture) if as_photograph else picture
    return damage.as_jpeg(picture, rng.randint(50, 90))


def _damaged(rng: Random, diagram: Diagram, cell: float) -> tuple[Pixels, NDArray[Any]]:
    is_photograph = rng.random() < 0.14
    is_scan = diagram.in_print and not is_photograph and rng.random() < 0.55
    skew = 14 if is_photograph else 4 * is_scan
    picture, homography = damage.seen(rng, diagram.canvas, cell, skew, is_photograph)
    if is_scan:
        picture = damage.scanned(rng, picture, cell)
    elif rng.random() < 0.5:
        picture = damage.blurred(picture, rng.uniform(0, cell / 36))
    if is_photograph:
        picture = damage.photographed(rng, picture)
    if rng.random() < 0.55:
        picture = damage.as_jpeg(picture, rng.randint(30, 92))
    return picture, homography


def _telling_empty_points(rng: Random, diagram: Diagram, empty: list[int]) -> list[int]:
    """Half of them are those with the most drawn on them: bare crossings teach little."""

    def busyness(at: int) -> float:
        x, y = diagram.points[at].astype(int)
        return float(cv2.meanStdDev(diagram.canvas[y - 16 : y + 16, x - 16 : x + 16])[1].sum())

    ranked = sorted(empty, key=busyness, reverse=True)
    return rng.sample(ranked[:EMPTY], EMPTY // 2) + rng.sample(ranked[EMPTY:], EMPTY // 2)


def _without_a_board(rng: Random, sources: Sources, cell: float) -> Pixels:
    diagram = Diagram(rng, sources)
    diagram.draw_surroundings()
    if rng.random() < 0.4:
        diagram.draw_table()
    return _damaged(rng, diagram, cell)[0]


def _crop(
    rng: Random, picture: Pixels, points: Points, cell: float
) -> tuple[Pixels, Points, float]:
    wanted = math.exp(rng.uniform(math.log(LEAST_CELL), math.log(min(MOST_CELL, 1.3 * cell))))
    scale = wanted / cell
    gray = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    gray = cv2.resize(gray, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    # A screenshot may be cut right at the board's edge.
    if rng.random() < 0.15 and points.max() < 10_000:
        corner = np.maximum(points.min(axis=0) * scale - wanted * rng.uniform(0.4, 0.7), 0).astype(
            int
        )
    else:
        corner = np.array([rng.randint(0, max(0, side - CROP)) for side in gray.shape[::-1]])
    part = gray[corner[1] : corner[1] + CROP, corner[0] : corner[0] + CROP]
    padding = CROP - part.shape[0], CROP - part.shape[1]
    crop = cv2.copyMakeBorder(part, 0, padding[0], 0, padding[1], cv2.BORDER_REPLICATE)
    return crop, (points + 0.5) * scale - 0.5 - corner, wanted

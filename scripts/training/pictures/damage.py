"""What a screen, a chat, a scanner or a camera does to a diagram."""

from random import Random
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from scripts.training.pictures.boards import CELL, SIZE
from scripts.training.pictures.painting import noise
from solver.pictures.patches import Pixels


def seen(
    rng: Random, canvas: Pixels, cell: float, skew: float, tilt: float
) -> tuple[Pixels, NDArray[Any]]:
    """With cells of that size, turned by up to `skew` degrees, and seen at a `tilt` from 0 to 1.

    Also returns the homography that takes the canvas's points there.
    """
    stretch = rng.choice([1, 1, 1, rng.uniform(0.9, 1.12)])
    size = round(SIZE[0] * cell / CELL), round(SIZE[1] * cell * stretch / CELL)
    shrinking = rng.choice([cv2.INTER_AREA, cv2.INTER_AREA, cv2.INTER_LINEAR])
    picture = cv2.resize(
        canvas, size, interpolation=shrinking if cell > 0.6 * CELL else cv2.INTER_AREA
    )
    across, down = size[0] / SIZE[0], size[1] / SIZE[1]
    # The canvas's points count from the corner of a pixel, and OpenCV's from its middle.
    scaling = np.array([[across, 0, -0.5], [0, down, -0.5], [0, 0, 1]])
    if not skew and not tilt:
        return picture, scaling
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) * size
    moved = corners + [[rng.uniform(-0.06, 0.06) * tilt * side for side in size] for _ in range(4)]
    moved[:2] += np.array([(0.14, 0.14), (-0.14, 0.14)]) * size * tilt * rng.random()
    turn = cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), rng.uniform(-skew, skew), 1)
    slant = cv2.getPerspectiveTransform(corners.astype(np.float32), moved.astype(np.float32))
    homography = np.vstack([turn, (0, 0, 1)]) @ slant
    warped = cv2.warpPerspective(picture, homography, size, borderMode=cv2.BORDER_REPLICATE)
    return warped, homography @ scaling


def blurred(picture: Pixels, sigma: float) -> Pixels:
    return cv2.GaussianBlur(picture, (0, 0), sigma) if sigma > 0.25 else picture


def as_jpeg(picture: Pixels, quality: int) -> Pixels:
    _, saved = cv2.imencode(".jpg", picture[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, quality])
    return np.ascontiguousarray(np.asarray(cv2.imdecode(saved, cv2.IMREAD_COLOR))[..., ::-1])


def scanned(rng: Random, picture: Pixels, cell: float) -> Pixels:
    """In gray or in black and white, with ink that has spread or faded, and specks."""
    gray = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY).astype(np.float32)
    size = gray.shape[1], gray.shape[0]
    gray = blurred(gray, cell * rng.uniform(0, 0.015))
    gray += (gray[:, ::-1] - 255) * rng.choice([0, 0, 0.12])  # The page's other side.
    gray += noise(rng, size, (size[0] // 2, size[1] // 2)) * rng.uniform(0, 35)
    gray += noise(rng, size, (8, 8)) * rng.uniform(0, 25)
    if cell > 28 and rng.random() < 0.6:
        gray = (gray - rng.uniform(130, 165)) * rng.choice([1.5, 2, 4, 50]) + 128
    for _ in range(rng.choice([0, 30, 300])):
        speck = rng.randrange(size[0]), rng.randrange(size[1])
        cv2.circle(gray, speck, rng.choice([0, 0, 1]), rng.choice([0, 255]), -1)
    return cv2.cvtColor(np.clip(gray, 0, 255).astype(np.uint8), cv2.COLOR_GRAY2RGB)


def photographed(rng: Random, picture: Pixels) -> Pixels:
    """Under uneven and coloured light, with a sensor's noise."""
    size = picture.shape[1], picture.shape[0]
    light = rng.uniform(0.7, 1.05) + noise(rng, size, (3, 3)) * rng.uniform(0.05, 0.25)
    tint = np.array([rng.uniform(0.85, 1.05) for _ in "rgb"], np.float32)
    grain = noise(rng, size, size) * rng.uniform(0, 16) + rng.uniform(0, 30)
    return np.asarray(
        np.clip(picture * light[..., None] * tint + grain[..., None], 0, 255), np.uint8
    )

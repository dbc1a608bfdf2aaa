"""Cutting a picture into what the networks take. Training does it with the same functions."""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

#: Rows, columns and RGB, or without the colours.
Pixels = NDArray[Any]
#: Points as `(x, y)`, in the last dimension.
Points = NDArray[Any]

#: The side of a cell, in the pixels of a patch.
PATCH = 32
#: A patch is cut so much larger on each side, so that it can be shifted.
SLACK = 2
#: The pixels of the picture for one of the locator's answers.
STRIDE = 4
#: The ninety points in the order of a FEN, as `(file, row)`.
LATTICE = np.array([(col, row) for row in range(10) for col in range(9)], np.float32)
#: Both the classifier's and the comparer's answers begin with a logit for each of these.
KINDS = ".KABNRCP"
#: The comparer's others: that a piece is in the first of two sets, and that this set is Red's.
SIDE, COLOURS = 8, 9


def transformed(points: Points, homography: NDArray[Any]) -> Points:
    moved = cv2.perspectiveTransform(np.asarray(points, np.float32).reshape(-1, 1, 2), homography)
    return moved.reshape(np.shape(points))


def straightened(picture: Pixels, homography: NDArray[Any], cell: int, margin: float) -> Pixels:
    """The board square on, with `margin` cells round it. `homography` takes cells to pixels."""
    corners = transformed(np.array([(0, 0), (8, 0), (0, 9)]), homography)
    shrunk = np.linalg.norm(corners[1] - corners[0]) / 8 / cell
    # Sampling would skip pixels, so a large board is first taken larger and then averaged.
    times = int(np.clip(np.ceil(shrunk - 0.2), 1, 4))
    step, start = 1 / (cell * times), 0.5 / (cell * times) - margin
    to_lattice = np.array([[step, 0, start], [0, step, start], [0, 0, 1]])
    size = round((8 + 2 * margin) * cell), round((9 + 2 * margin) * cell)
    large = cv2.warpPerspective(
        picture,
        homography @ to_lattice,
        (size[0] * times, size[1] * times),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return cv2.resize(large, size, interpolation=cv2.INTER_AREA)


def patches_at(picture: Pixels, homography: NDArray[Any], places: Points) -> Pixels:
    """A patch with its slack for each of `places`, which are in cells."""
    board, side = straightened(picture, homography, PATCH, 1), PATCH + 2 * SLACK
    centres = (places + 1) * PATCH - 0.5
    return np.stack([cv2.getRectSubPix(board, (side, side), (x, y)) for x, y in centres.tolist()])


def classifier_input(patches: Pixels) -> NDArray[np.float32]:
    """The colours as they are, and again at each patch's own contrast, for faint signs."""
    colours = patches.astype(np.float32).transpose(0, 3, 1, 2) / 255 - 0.5
    centred = colours - colours.mean(axis=(2, 3), keepdims=True)
    contrast = centred.std(axis=(1, 2, 3), keepdims=True) + 0.04
    return np.concatenate([2 * colours, centred / contrast], axis=1).astype(np.float32)


def locator_input(gray: Pixels) -> NDArray[np.float32]:
    """What stands out from its surroundings, and that again at the local contrast."""
    light = gray.astype(np.float32) / 255
    detail = light - cv2.blur(light, (15, 15))
    contrast = np.sqrt(np.maximum(cv2.blur(detail * detail, (15, 15)), 0)) + 0.02
    return np.stack([4 * detail, detail / contrast]).astype(np.float32)

"""Finding the boards in a picture: first whatever looks like a point, then lattices of those."""

from collections import deque
from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from solver.pictures.networks import answer_of
from solver.pictures.patches import LATTICE, STRIDE, Pixels, Points, locator_input, transformed

#: The largest size at which a picture is looked at. Cells must have 12 pixels there.
_MOST_PIXELS = 1_500_000
#: A board with such cells has room in a picture of this side.
_LEAST_SIDE = 110
_LEAST_HEAT = 0.25
#: In cells: how far a point may be from where its neighbour leads.
_TOLERANCE = 0.33
_LEAST_POINTS = 60
#: Of the 42 places round a board. With more it is part of a larger grid, such as Go's.
_MOST_ROUND_IT = 12
#: A mark counts there if it has this share of the board's usual heat. A file's label has less.
_LIKE_A_POINT = 0.85

Cell = tuple[int, int]


class Place(NamedTuple):
    """Where a board is."""

    #: From cells to the picture's pixels.
    homography: NDArray[Any]
    #: The ninety points, in cells. A wide river or a tall piece moves them off the lattice.
    points: Points
    #: How well the points were seen, up to 90.
    support: float

    @property
    def corners(self) -> Points:
        """In the picture, clockwise from the top left."""
        return transformed(self.points[[0, 8, 89, 81]], self.homography)

    @property
    def cell(self) -> float:
        return float(np.linalg.norm(self.corners[1] - self.corners[0])) / 8

    def turned(self) -> "Place":
        """Seen from the other end."""
        far = self.points[89]
        turn = np.array([[-1, 0, far[0]], [0, -1, far[1]], [0, 0, 1]])
        return self._replace(homography=self.homography @ turn, points=far - self.points[::-1])


class _Marks(NamedTuple):
    """What the locator takes for points, the likeliest first."""

    points: Points
    heat: NDArray[Any]
    cells: NDArray[Any]


def places_in(picture: Pixels) -> list[Place]:
    """In no order."""
    gray = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    scale = min(1.0, (_MOST_PIXELS / gray.size) ** 0.5)
    found: list[Place] = []
    while min(gray.shape) * scale >= _LEAST_SIDE:
        found += _boards_among(_marks(gray, scale))
        scale /= 2
    # A board may be seen at two sizes.
    kept: list[Place] = []
    for place in sorted(found, key=lambda each: -each.support):
        middle = place.corners.mean(axis=0).tolist()
        if all(cv2.pointPolygonTest(other.corners, middle, False) < 0 for other in kept):
            kept.append(place)
    return kept


def _marks(gray: Pixels, scale: float) -> _Marks:
    small = cv2.resize(gray, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    logits, across, down, size = answer_of("locator", locator_input(small)[None])[0]
    heat = 1 / (1 + np.exp(-np.clip(logits, -20, 20)))
    rows, cols = np.nonzero((heat == cv2.dilate(heat, np.ones((3, 3)))) & (heat > _LEAST_HEAT))
    order = np.argsort(-heat[rows, cols])
    at = rows[order], cols[order]
    points = np.stack([at[1] + across[at], at[0] + down[at]], axis=1) * STRIDE
    return _Marks((points + 0.5) / scale - 0.5, heat[at], 20 * np.exp(size[at]) / scale)


def _boards_among(marks: _Marks) -> Iterator[Place]:
    is_free = np.ones(len(marks.points), bool)
    has_been_reached = ~is_free
    for seed in range(len(marks.points)):
        if has_been_reached[seed]:
            continue
        lattice = _lattice_from(seed, marks, is_free)
        window = _best_window(lattice, marks)
        # Two boards that stand in line make one lattice. The other is found from another seed.
        reached = list((window or lattice).values())
        has_been_reached[reached] = True
        if window:
            is_free[reached] = False
            yield _fitted(window, marks)


def _lattice_from(seed: int, marks: _Marks, is_free: NDArray[Any]) -> dict[Cell, int]:
    """Steps from point to point, and adapts its steps as it goes: a page may be bent or tilted."""
    points, lattice = marks.points, {(0, 0): seed}
    axes = _axes_at(seed, marks)
    is_open = is_free.copy()
    is_open[seed] = False
    pending = deque([((0, 0), axes)] if axes is not None else [])
    while pending:
        (col, row), axes = pending.popleft()
        here = points[lattice[col, row]]
        for axis, steps in product((0, 1), (1, -1, 2, -2)):
            cell = (col + steps, row) if axis == 0 else (col, row + steps)
            between = (col + steps // 2, row) if axis == 0 else (col, row + steps // 2)
            if cell in lattice or (abs(steps) == 2 and between in lattice):
                continue
            misses = np.linalg.norm(points - (here + steps * axes[axis]), axis=1)
            found = int(np.where(is_open, misses, np.inf).argmin())
            miss = misses[found] / np.linalg.norm(axes[axis])
            if is_open[found] and miss < _TOLERANCE / abs(steps):
                lattice[cell], is_open[found], adapted = found, False, axes.copy()
                if miss < _TOLERANCE / 2:
                    adapted[axis] = (axes[axis] + (points[found] - here) / steps) / 2
                pending.append((cell, adapted))
    return lattice


def _axes_at(seed: int, marks: _Marks) -> NDArray[Any] | None:
    """The steps to the right and down, if the point has neighbours on all four sides."""
    ways = marks.points - marks.points[seed]
    lengths = np.linalg.norm(ways, axis=1)
    nearest = ways[np.argsort(lengths)[1:5]]
    if len(nearest) < 4:
        return None
    left, right = nearest[nearest[:, 0].argmin()], nearest[nearest[:, 0].argmax()]
    up, down = nearest[nearest[:, 1].argmin()], nearest[nearest[:, 1].argmax()]
    axes, cell = np.array([right - left, down - up]) / 2, marks.cells[seed]
    is_even = max(np.linalg.norm(right + left), np.linalg.norm(down + up)) < 0.2 * cell
    is_square = 0.5 < abs(np.linalg.det(axes)) / cell**2 < 2
    return axes if is_even and is_square else None


def _best_window(lattice: dict[Cell, int], marks: _Marks) -> dict[Cell, int] | None:
    """Nine files and ten ranks of it, counted from their corner. It may lie on its side."""
    if len(lattice) < _LEAST_POINTS:
        return None
    on_its_side = {(row, -col): mark for (col, row), mark in lattice.items()}
    best: tuple[float, dict[Cell, int], list[int]] = 0, {}, []
    for each in (lattice, on_its_side):
        cells = np.array(list(each))
        corner = cells.min(axis=0) - 2
        heat = np.zeros((cells.max(axis=0) - corner + 12)[::-1], np.float32)
        heat[tuple((cells - corner).T[::-1])] = marks.heat[list(each.values())]
        sums = cv2.boxFilter(heat, -1, (9, 10), anchor=(0, 0), normalize=False, borderType=0)
        top, left = np.unravel_index(sums.argmax(), sums.shape)
        if sums[top, left] > best[0]:
            moved = map(tuple, (cells - corner - (left, top)).tolist())
            shifted = dict(zip(moved, each.values(), strict=True))
            window = {
                (col, row): mark
                for (col, row), mark in shifted.items()
                if 0 <= col < 9 and 0 <= row < 10
            }
            round_it = [
                mark
                for (col, row), mark in shifted.items()
                if -1 <= col <= 9 and -1 <= row <= 10 and (col, row) not in window
            ]
            best = sums[top, left], window, round_it
    _, window, round_it = best
    if len(window) < _LEAST_POINTS:
        return None
    least_heat = _LIKE_A_POINT * np.median(marks.heat[list(window.values())])
    return window if (marks.heat[round_it] >= least_heat).sum() <= _MOST_ROUND_IT else None


def _fitted(window: dict[Cell, int], marks: _Marks) -> Place:
    offsets = [9 * row + col for col, row in window]
    seen = marks.points[list(window.values())].astype(np.float32)
    fits = []
    for wider_river in (0, 0.1, 0.2, 0.3):
        points = LATTICE + np.outer(LATTICE[:, 1] > 4, (0, wider_river)).astype(np.float32)
        homography, _ = cv2.findHomography(points[offsets], seen)
        misses = transformed(seen, np.linalg.inv(homography)) - points[offsets]
        fits.append((float(np.abs(misses).mean()), homography, points, misses))
    _, homography, points, misses = min(fits, key=lambda fit: fit[0])
    # A small miss is the locator's own, and a larger one says where a piece really stands.
    points[offsets] += misses * (np.linalg.norm(misses, axis=1, keepdims=True) > 0.07)
    return Place(homography, points, float(marks.heat[list(window.values())].sum()))

"""Drawing a diagram in a random skin, amid an interface or text."""

from random import Random

import cv2
import numpy as np

from scripts.training.pictures import painting, signs
from scripts.training.pictures.painting import Colour, paint, stamp
from scripts.training.pictures.pieces import SPRITE_CELLS, Sprite, piece_set
from solver.pictures.patches import LATTICE, Pixels, Points

#: In pixels, and in cells round the board.
CELL, MARGIN = 48, 2.5
SIZE = round((8 + 2 * MARGIN) * CELL), round((9.4 + 2 * MARGIN) * CELL)
_WORDS = "楚河汉界漢一二三四五六七八九红黑先胜和第局图进退平车马炮兵卒士象将帅棋谱着法"
_LATIN = "abcdefghijklmnopqrstuvwxyzRBM0123456789.,  "
_MARKED = [
    (1, 2),
    (7, 2),
    (1, 7),
    (7, 7),
    *((col, row) for col in range(0, 9, 2) for row in (3, 6)),
]

_Point = tuple[float, float] | Points


class Diagram:
    """`canvas` has the picture, and `points` the place of each of the ninety points in it."""

    def __init__(self, rng: Random, sources: signs.Sources, held_out: bool = False) -> None:
        self._rng, self._held_out = rng, held_out
        self.in_print = rng.random() < 0.33
        self._font = signs.font_of(rng, sources.fonts)
        self._sprites = {
            letter: _scaled(sprite)
            for letter, sprite in piece_set(rng, sources, self.in_print, held_out).items()
        }
        wider_river = rng.choice([0] * 9 + [rng.uniform(0.05, 0.3)])
        self.places = LATTICE + np.outer(LATTICE[:, 1] > 4, (0, wider_river)).astype(np.float32)
        self.points: Points = (self.places + MARGIN) * CELL
        if self.in_print:
            self._page = self._ground = painting.gray(rng, 0.85, 1)
            self._line = painting.gray(rng, 0, 0.35)
        else:
            dark, any_colour = painting.gray(rng, 0.08, 0.3), painting.any_colour(rng)
            self._page = rng.choice(
                [painting.gray(rng, 0.9, 1), dark, any_colour, painting.wood(rng)]
            )
            brown = painting.hsv(rng.uniform(15, 35), rng.uniform(0.5, 0.8), rng.uniform(0.4, 0.75))
            grounds = [painting.wood(rng)] * 4 + [brown, painting.gray(rng, 0.8, 1), dark]
            self._ground = rng.choice([*grounds, painting.any_colour(rng), self._page])
            self._line = painting.contrasting(rng, self._ground)
        self.canvas: Pixels = np.empty((*SIZE[::-1], 3), np.uint8)
        cv2.rectangle(self.canvas, (0, 0), SIZE, self._page, -1)

    def draw(self, board: str) -> None:
        """`board` has a letter for each point as it is seen."""
        self.draw_surroundings()
        self._draw_ground()
        self._draw_lines()
        self._draw_labels()
        is_marked = self._rng.random() < (0.12 if self.in_print else 0.55)
        arrows_are_over = self._rng.random() < 0.8
        if is_marked:
            self._draw_highlights(board)
            if not arrows_are_over:
                self._draw_arrows(board)
        for point, letter in zip(self.points, board, strict=True):
            if letter != ".":
                self._draw_piece(letter, point)
        if is_marked:
            self._draw_markers(board)
            if arrows_are_over:
                self._draw_arrows(board)

    def draw_surroundings(self) -> None:
        rng, ink = self._rng, painting.contrasting(self._rng, self._page)
        for _ in range(rng.randrange(3) if self.in_print else rng.randrange(9)):
            corner = np.array([rng.randrange(SIZE[0]), rng.randrange(SIZE[1])])
            other = corner + np.array([rng.randint(-400, 400), rng.randint(-120, 120)])
            colour = ink if self.in_print else painting.any_colour(rng)
            width = rng.choice([1, 2] if self.in_print else [-1, -1, 1, 2])
            cv2.rectangle(self.canvas, corner.tolist(), other.tolist(), colour, width)
        size = CELL * rng.uniform(0.3, 0.9)
        for top in np.arange(size, SIZE[1], size * rng.uniform(1.2, 2.2)):
            if rng.random() < 0.6:
                self._write((rng.uniform(-100, 500), top), size, rng.randint(2, 16), ink)
        if rng.random() < 0.3:
            # Spare pieces or round buttons, which may be as evenly spaced as the points.
            step, across = CELL * rng.choice([1, rng.uniform(0.8, 1.5)]), rng.random() < 0.5
            edge = (
                rng.choice([rng.uniform(0.5, 1.3), rng.uniform(12.7, 13.5) - (not across)]) * CELL
            )
            for along in np.arange(rng.uniform(2, 4) * CELL, 11 * CELL, step):
                place = (along, edge) if across else (edge, along)
                self._draw_piece(rng.choice("KABNRCPkabnrcp"), np.array(place))

    def draw_table(self) -> None:
        """Ruled like a board, but for the shape of its cells."""
        rng = self._rng
        height = CELL * rng.uniform(0.5, 1.3)
        for y in np.arange(rng.uniform(0, 200), SIZE[1], height):
            self._segment((0, y), (SIZE[0], y), self._line, 1.5)
        for x in np.cumsum([height * rng.uniform(1.7, 5) for _ in range(8)]):
            self._segment((x, 0), (x, SIZE[1]), self._line, 1.5)

    def _write(self, start: tuple[float, float], size: float, count: int, ink: Colour) -> None:
        rng = self._rng
        if rng.random() < 0.5:
            text = "".join(rng.choices(_LATIN, k=2 * count))
            at = round(start[0]), round(start[1])
            cv2.putText(
                self.canvas, text, at, rng.choice([0, 2, 3]), size / 32, ink, 1, cv2.LINE_AA
            )
            return
        for place in range(count):
            self._sign(rng.choice(_WORDS), (start[0] + place * size * 1.1, start[1]), size, ink)

    def _sign(self, character: str, centre: _Point, size: float, ink: Colour) -> None:
        if (sign := signs.glyph(self._font, character)) is not None:
            stamp(self.canvas, sign, ink, (centre[0], centre[1]), size)

    def _segment(self, start: _Point, end: _Point, ink: Colour, width: float) -> None:
        ends = [(round(16 * x - 8), round(16 * y - 8)) for x, y in (start, end)]
        # Smoothing would make a straight line thicker.
        kind = cv2.LINE_8 if start[0] == end[0] or start[1] == end[1] else cv2.LINE_AA
        cv2.line(self.canvas, ends[0], ends[1], ink, max(1, round(width)), kind, 4)

    def _box(self, corner: Points, other: Points, ink: Colour, width: int) -> None:
        cv2.rectangle(
            self.canvas,
            corner.round().astype(int).tolist(),
            other.round().astype(int).tolist(),
            ink,
            width,
        )

    def _draw_ground(self) -> None:
        rng = self._rng
        border = CELL * np.array([rng.uniform(0.5, 1.2), rng.uniform(0.5, 1.3)])
        corner, other = self.points[0] - border, self.points[89] + border
        self._box(corner, other, self._ground, -1)
        if self.in_print:
            return
        if rng.random() < 0.15:
            fields = [(36, 53), (3, 23), (66, 86)] if rng.random() < 0.6 else [(0, 89)]
            for first, last in fields:
                tint = np.array(self._ground) * 0.7 + np.array(painting.any_colour(rng)) * 0.3
                self._box(self.points[first], self.points[last], tuple(tint.tolist()), -1)
        if self._held_out or rng.random() < 0.6:
            (left, top), (right, bottom) = corner.astype(int), other.astype(int)
            size, grain = (right - left, bottom - top), (rng.randint(20, 250), rng.randint(2, 14))
            shade = painting.noise(rng, size, rng.choice([grain, grain[::-1], (200, 200)]))
            if self._held_out:
                shade = np.sin(9 * painting.noise(rng, size, (5, 5)))  # Marble.
            shade = shade * rng.uniform(0.02, 0.17) + painting.noise(rng, size, (3, 3)) * 0.08
            region = self.canvas[top:bottom, left:right]
            region[...] = cv2.multiply(region, cv2.merge([1 + shade] * 3), dtype=cv2.CV_8U)
        if rng.random() < 0.4:
            self._box(corner, other, painting.any_colour(rng), rng.randint(1, 6))

    def _draw_lines(self) -> None:
        rng, points, width = self._rng, self.points, self._rng.choice([1, 1, 1, 2, 2, 3])
        lines = [(9 * row, 9 * row + 8) for row in range(10)] + [(0, 81), (8, 89)]
        lines += [(start + col, start + 36 + col) for col in range(1, 8) for start in (0, 45)]
        palace = [(3, 23), (5, 21), (66, 86), (68, 84)]
        passes = [(0, self._line)]
        if not self.in_print and rng.random() < 0.2:
            passes.insert(0, (width, painting.gray(rng, 0.8, 1)))  # Engraved.
        for shift, ink in passes:
            for start, end in lines + palace:
                self._segment(points[start] + shift, points[end] + shift, ink, width)
        if rng.random() < 0.7:
            gap = CELL * rng.choice([0, rng.uniform(0.06, 0.2)])
            self._box(points[0] - gap, points[89] + gap, self._line, rng.randint(1, 4))
        if rng.random() < 0.75:
            gap, arm = CELL * rng.uniform(0.05, 0.1), CELL * rng.uniform(0.1, 0.22)
            for col, row in _MARKED:
                sides = [side for side in (-1, 1) if 0 <= col + side <= 8]
                for way in (np.array([across, down]) for across in sides for down in (-1, 1)):
                    self._corner(
                        points[9 * row + col] + gap * way, arm * way, self._line, min(width, 2)
                    )

    def _corner(self, at: Points, arms: Points, ink: Colour, width: float) -> None:
        self._segment(at, at + arms * (1, 0), ink, width)
        self._segment(at, at + arms * (0, 1), ink, width)

    def _draw_labels(self) -> None:
        rng, points = self._rng, self.points
        if rng.random() < 0.75:
            ink = rng.choice(
                [self._line, self._line if self.in_print else painting.any_colour(rng)]
            )
            size, first, step = (
                CELL * rng.uniform(0.4, 0.95),
                rng.uniform(1, 2),
                rng.uniform(0.7, 1.3),
            )
            cols = first, first + step, 8 - first - step, 8 - first
            for character, col in zip(rng.choice(["楚河汉界", "楚河漢界"]), cols, strict=True):
                self._sign(character, (points[36] + points[45]) / 2 + (col * CELL, 0), size, ink)
        if rng.random() < 0.55:
            size, gap = CELL * rng.uniform(0.2, 0.42), CELL * rng.uniform(0.45, 0.95)
            for col, (top, bottom) in enumerate(
                zip("123456789", "九八七六五四三二一", strict=True)
            ):
                self._sign(top, points[col] - (0, gap), size, self._line)
                self._sign(bottom, points[81 + col] + (0, gap), size, self._line)
            for row in range(10 * (rng.random() < 0.4)):
                self._sign(str(9 - row), points[9 * row] - (gap, 0), size, self._line)
                self._sign(str(9 - row), points[9 * row + 8] + (gap, 0), size, self._line)

    def _draw_piece(self, letter: str, point: Points, opacity: float = 1) -> None:
        colours, mask = self._sprites[letter]
        left, top = (point - len(mask) / 2).round().astype(int).tolist()
        paint(self.canvas, mask * np.float32(opacity), colours, (left, top))

    def _some(self, board: str, count: int, empty: bool) -> list[Points]:
        fitting = [at for at, letter in enumerate(board) if (letter == ".") == empty]
        return [self.points[at] for at in self._rng.sample(fitting, min(count, len(fitting)))]

    def _draw_highlights(self, board: str) -> None:
        """Those under the pieces."""
        rng = self._rng
        for point in self._some(board, rng.randrange(3), False) + self._some(
            board, rng.randrange(4), True
        ):
            mask, radius = np.zeros((96, 96), np.float32), round(CELL * rng.uniform(0.3, 0.62))
            if rng.random() < 0.5:
                cv2.circle(mask, (48, 48), radius, 1, -1)
            else:
                cv2.rectangle(mask, (24, 24), (72, 72), 1, -1)
            mask = cv2.blur(mask, (rng.choice([1, 1, 9]),) * 2) * rng.uniform(0.2, 0.8)
            paint(
                self.canvas,
                mask,
                painting.bright(rng),
                (round(point[0]) - 48, round(point[1]) - 48),
            )
        for point in self._some(board, rng.random() < 0.2, True):
            self._draw_piece(rng.choice("KABNRCPkabnrcp"), point, rng.uniform(0.12, 0.3))

    def _draw_markers(self, board: str) -> None:
        rng = self._rng
        for empty in (False, True):
            for point in self._some(board, rng.randrange(3 + 3 * empty), empty):
                ink = rng.choice([painting.bright(rng)] * 3 + [painting.gray(rng, 0, 1)])
                choice, centre = rng.random(), point.round().astype(int).tolist()
                if choice < 0.35:
                    reach, arm = CELL * rng.uniform(0.3, 0.52), CELL * rng.uniform(0.12, 0.5)
                    for way in map(np.array, ((1, 1), (1, -1), (-1, 1), (-1, -1))):
                        self._corner(point + reach * way, -arm * way, ink, 2)
                elif choice < 0.55:
                    radius = round(CELL * rng.uniform(0.2 if empty else 0.44, 0.52))
                    cv2.circle(self.canvas, centre, radius, ink, rng.randint(1, 4), cv2.LINE_AA)
                elif choice < 0.8 and empty:
                    radius = round(CELL * rng.uniform(0.07, 0.25))
                    cv2.circle(self.canvas, centre, radius, ink, -1, cv2.LINE_AA)
                else:
                    self._draw_badge(
                        point + CELL * np.array([rng.choice([-0.33, 0.33]) for _ in "xy"]), ink
                    )

    def _draw_badge(self, at: Points, ink: Colour) -> None:
        rng, size = self._rng, CELL * self._rng.uniform(0.25, 0.5)
        if rng.random() < 0.5:
            cv2.circle(
                self.canvas,
                at.round().astype(int).tolist(),
                round(size * 0.55),
                ink,
                -1,
                cv2.LINE_AA,
            )
            ink, size = (255, 255, 255), size * 0.7
        self._sign(rng.choice("12345?!"), at, size, ink)

    def _draw_arrows(self, board: str) -> None:
        rng = self._rng
        for start in self._some(board, rng.randrange(4), rng.random() < 0.3):
            steps = [(1, 2), (2, 1), (1, 1), (2, 2), (0, rng.randint(1, 6)), (rng.randint(1, 6), 0)]
            way = np.array(rng.choice(steps)) * (rng.choice([1, -1]), rng.choice([1, -1])) * CELL
            end, along = start + way, way / np.linalg.norm(way)
            start = start + along * CELL * rng.choice([0, 0.2, 0.4])
            width = CELL * rng.uniform(0.025, 0.085)
            across, neck = along[::-1] * (1, -1) * width, end - along * (4 * width + 4)
            tail = across * rng.choice([1, 1, 0.1])
            outline = [start + tail, neck + across, neck + 2.6 * across, end]
            outline += [neck - 2.6 * across, neck - across, start - tail]
            corner = np.min(outline, axis=0).astype(int) - 2
            mask = np.zeros((np.ptp(outline, axis=0).astype(int) + 5)[::-1], np.uint8)
            cv2.fillPoly(mask, [(np.array(outline) - corner).astype(np.int32)], 255, cv2.LINE_AA)
            ink = rng.choice([painting.bright(rng)] * 4 + [painting.gray(rng, 0, 0.2)])
            opacity = rng.choice([1, rng.uniform(0.4, 0.9), rng.uniform(0.4, 0.9)])
            paint(self.canvas, mask * np.float32(opacity / 255), ink, (corner[0], corner[1]))


def _scaled(sprite: Sprite) -> Sprite:
    size = (round(SPRITE_CELLS * CELL),) * 2
    return Sprite(*(cv2.resize(part, size, interpolation=cv2.INTER_AREA) for part in sprite))

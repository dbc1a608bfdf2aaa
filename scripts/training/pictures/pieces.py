"""A random set of pieces, as pictures with their own outlines."""

from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from scripts.training.pictures import signs
from scripts.training.pictures.painting import Colour, gray, hsv, noise, paint, wood
from solver.pictures.patches import Pixels

#: A piece is drawn on a square of so many pixels, of which a cell takes `_CELL`.
_SIDE, _CELL = 80, 64
SPRITE_CELLS = _SIDE / _CELL
_Y, _X = np.mgrid[:_SIDE, :_SIDE].astype(np.float32) - (_SIDE - 1) / 2


class Sprite(NamedTuple):
    colours: Pixels
    mask: Pixels


class _Side(NamedTuple):
    face: Colour
    ink: Colour
    rim: Colour
    has_second_ring: bool = False


def piece_set(
    rng: Random, sources: signs.Sources, in_print: bool, held_out: bool
) -> dict[str, Sprite]:
    """By letter. Only a set that is `held_out` has beaded rings."""
    red, black = _print_colours(rng) if in_print else _screen_colours(rng)
    look_alike, choice = red == black, rng.random()
    if not look_alike and sources.icons and choice < 0.15:
        masks = signs.figurines(rng, sources.icons)
    elif not look_alike and not held_out and choice < 0.22:
        masks = signs.letters(rng)
    else:
        masks = signs.characters(rng, sources.fonts, must_differ=look_alike)
    maker = _Maker(rng, in_print, held_out)
    blanks = {True: maker.blank(red), False: maker.blank(black)}
    turns = {True: 0.0, False: 0.0}
    if rng.random() < 0.1:
        turns[rng.random() < 0.3] = 180
    is_by_hand = not in_print and not held_out and rng.random() < 0.04
    sprites = {
        letter: maker.marked(
            blanks[letter.isupper()],
            red if letter.isupper() else black,
            mask,
            turns[letter.isupper()] + (rng.gauss(0, 25) if is_by_hand else 0),
        )
        for letter, mask in masks.items()
    }
    if in_print and not held_out and rng.random() < 0.2:
        return {
            letter: _unfilled(sprite, red if letter.isupper() else black)
            for letter, sprite in sprites.items()
        }
    return sprites


def _unfilled(sprite: Sprite, side: _Side) -> Sprite:
    """Some books print only the ink of a white piece, and the board's lines run through it."""
    paper, ink = min(side.face), min(side.ink)
    if paper < 220:
        return sprite
    inked = np.clip((paper - sprite.colours.min(axis=2)) / (paper - ink), 0, 1)
    return Sprite(np.full_like(sprite.colours, side.ink), inked * sprite.mask)


def _red(rng: Random) -> Colour:
    return hsv(rng.uniform(-14, 20), rng.uniform(0.6, 1), rng.uniform(0.55, 1))


def _dark(rng: Random) -> Colour:
    hue = rng.choice([rng.uniform(95, 160), rng.uniform(170, 250)])
    coloured = hsv(hue, rng.uniform(0.5, 1), rng.uniform(0.25, 0.8))
    return rng.choice(
        [gray(rng, 0, 0.25), gray(rng, 0, 0.1), hsv(25, 0.5, rng.uniform(0.1, 0.3)), coloured]
    )


def _screen_colours(rng: Random) -> tuple[_Side, _Side]:
    light = rng.choice([wood(rng), wood(rng), gray(rng, 0.85, 1), hsv(55, 0.4, 1)])
    red, dark, choice = _red(rng), _dark(rng), rng.random()
    rim = rng.choice([None, None, gray(rng, 0, 0.5), hsv(30, 0.7, rng.uniform(0.3, 0.7)), light])
    if choice < 0.62:
        other = light if rng.random() < 0.85 else gray(rng, 0.75, 1)
        return _Side(light, red, rim or red), _Side(other, dark, rim or dark)
    if choice < 0.92:
        ink = rng.choice([gray(rng, 0.9, 1), gray(rng, 0.9, 1), light])
        return _Side(red, ink, rim or ink), _Side(dark, ink, rim or ink)
    if choice < 0.96:
        return _Side(light, red, red), _Side(dark, light, dark)
    return _Side(red, light, red), _Side(light, dark, dark)


def _print_colours(rng: Random) -> tuple[_Side, _Side]:
    paper, ink, choice = gray(rng, 0.92, 1), gray(rng, 0, 0.2), rng.random()
    plain, solid = _Side(paper, ink, ink), _Side(ink, paper, ink, rng.random() < 0.35)
    if choice < 0.52:
        return plain, solid
    if choice < 0.6:
        return solid, plain  # Many old books print Red so.
    if choice < 0.72:
        red = _red(rng)
        return _Side(paper, red, red), solid
    if choice < 0.8:
        return plain, _Side(gray(rng, 0.5, 0.75), ink, ink)
    if choice < 0.86:
        return plain, plain._replace(has_second_ring=True)
    return plain, plain


class _Maker:
    """What all the pieces of a set have in common."""

    def __init__(self, rng: Random, in_print: bool, held_out: bool) -> None:
        self._radius = _CELL * rng.uniform(0.37, 0.5)
        self._stretch = rng.choice([1, 1, 1, rng.uniform(0.9, 1.1)])
        self._rim = rng.uniform(1, 3.2) if in_print else rng.choice([0, rng.uniform(0.8, 3.5)])
        has_ring = rng.random() < (0.12 if in_print else 0.55) or (held_out and not in_print)
        self._ring = rng.uniform(0.76, 0.9) if has_ring else 0
        self._ring_width, self._is_beaded = rng.uniform(0.7, 2.2), held_out and rng.random() < 0.4
        is_solid = not in_print and rng.random() < 0.6
        self._depth = rng.choice([0, rng.uniform(1, 5)]) if is_solid else 0
        self._shadow = rng.uniform(0.2, 0.7) if is_solid and rng.random() < 0.7 else 0
        self._light = np.array([rng.uniform(-1, 1), rng.uniform(-1, 0.3)], np.float32)
        self._shading = rng.uniform(0, 0.45) if is_solid else 0
        self._gloss = rng.uniform(0.1, 0.6) if is_solid and rng.random() < 0.35 else 0
        self._grain = (
            noise(rng, (_SIDE, _SIDE), (rng.randint(3, 40), 4)) * rng.uniform(0, 0.1) * is_solid
        )
        self._is_bare = not held_out and rng.random() < 0.03
        self._sign = (
            2 * self._radius * rng.uniform(0.54, 0.8) * (self._ring + 0.1 if self._ring else 1)
        )
        self._sign_aspect = rng.choice([1, 1, rng.uniform(0.75, 1.15)])
        weight = rng.choice([0, 0, 0, 0, 2, 3, 4, 5, 6] if not held_out else [0, 0, 2, 3])
        self._pen = weight, weight
        self._offset = rng.gauss(0, 0.8), rng.gauss(0, 1) - self._depth / 2
        self._slant = rng.choice([0, 0, 0, 0, rng.uniform(-0.12, 0.2)])
        self._emboss = rng.uniform(0.3, 0.9) if is_solid and rng.random() < 0.4 else 0
        self._outline = gray(rng, 0, 1) if not in_print and rng.random() < 0.08 else None
        self._warp = 0 if held_out else rng.choice([0, rng.uniform(1, 4)])
        self._rng = rng
        if not held_out:
            self._vary(rng)

    def _vary(self, rng: Random) -> None:
        """The rarer styles: a hairline, a small piece or sign, and a broad pen or brush."""
        if rng.random() < 0.15:
            self._rim, self._ring_width = rng.uniform(0.3, 1), rng.uniform(0.5, 1)
        if rng.random() < 0.08:
            smaller = rng.uniform(0.8, 1)
            self._radius, self._sign = self._radius * smaller, self._sign * smaller
        elif rng.random() < 0.12:
            self._sign *= rng.uniform(0.75, 1)
        if rng.random() < 0.15:
            self._pen = rng.choice([(7, 2), (5, 1), (2, 6)])
            self._sign_aspect = rng.uniform(0.65, 1)

    def _disc(self, radius: float, down: float = 0, right: float = 0, soft: float = 1) -> Pixels:
        distance = np.hypot(_X - right, (_Y - down + self._depth / 2) * self._stretch)
        return np.asarray(np.clip((radius - distance) / soft + 0.5, 0, 1), np.float32)

    def _band(self, radius: float, width: float) -> Pixels:
        return self._disc(radius) - self._disc(radius - width)

    def blank(self, side: _Side) -> Sprite:
        radius, face = self._radius, np.array(side.face, np.float32)
        colours = np.zeros((_SIDE, _SIDE, 3), np.float32)
        edge, top = self._disc(radius, self._depth), self._disc(radius)
        paint(colours, edge, tuple(face * 0.6))
        towards = (_X * self._light[0] + _Y * self._light[1]) / radius
        bulge = towards * 0.5 - (np.hypot(_X, _Y) / radius) ** 6
        paint(colours, top, face * (1 + self._shading * bulge + self._grain)[..., None])
        if not self._is_bare:
            paint(colours, self._band(radius, self._rim), side.rim)
            if ring := self._ring or 0.86 * side.has_second_ring:
                beads = np.sin(14 * np.arctan2(_Y, _X)) > 0 if self._is_beaded else 1
                paint(colours, self._band(radius * ring, self._ring_width) * beads, side.ink)
            if self._ring and side.has_second_ring:
                paint(colours, self._band(radius * (self._ring - 0.1), 1.2), side.ink)
        shadow = self._shadow * self._disc(radius + 1, self._depth + 3, -3 * self._light[0], 6)
        return Sprite(colours, np.maximum(np.maximum(edge, top), shadow))

    def marked(self, blank: Sprite, side: _Side, sign: Pixels, turn: float) -> Sprite:
        colours, mask = blank.colours.copy(), self._placed(sign, turn)
        if self._outline:
            paint(colours, cv2.dilate(mask, np.ones((3, 3))), self._outline)
        if self._emboss:
            paint(colours, np.roll(mask, (1, 1), (0, 1)) * self._emboss, (255, 250, 235))
        paint(colours, mask, side.ink)
        if self._gloss:
            right, down = self._light * self._radius * 0.5
            shine = self._disc(self._radius * 0.4, down, right, self._radius * 0.7)
            paint(colours, shine * self._gloss * self._disc(self._radius), (255, 255, 255))
        return Sprite(np.clip(colours, 0, 255), blank.mask)

    def _placed(self, sign: Pixels, turn: float) -> Pixels:
        sign = cv2.copyMakeBorder(sign, 8, 8, 8, 8, cv2.BORDER_CONSTANT, value=0)
        size, middle = len(sign), len(sign) / 2
        if any(self._pen) and sign.mean() < 70:
            sign = cv2.dilate(sign, np.ones(self._pen))
        if self._warp:
            # No two hands write a character alike.
            y, x = np.mgrid[:size, :size].astype(np.float32)
            across, down = (2 * self._warp * noise(self._rng, (size, size), (4, 4)) for _ in "xy")
            sign = cv2.remap(sign, x + across, y + down, cv2.INTER_LINEAR)
        scale = 2 * self._sign / signs.SIZE
        matrix = cv2.getRotationMatrix2D((0, 0), turn, scale)
        matrix[:, :2] = matrix[:, :2] @ np.array([[1, -self._slant], [0, self._sign_aspect]])
        matrix[:, 2] = _SIDE + 2 * np.array(self._offset) - matrix[:, :2] @ (middle, middle)
        large = cv2.warpAffine(sign, matrix, (2 * _SIDE, 2 * _SIDE))
        return cv2.resize(large, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA) / np.float32(255)

"""Colours, textures, and laying one thing over another."""

import colorsys
from random import Random

import cv2
import numpy as np

from solver.pictures.patches import Pixels

Colour = tuple[float, float, float]


def hsv(hue: float, saturation: float, value: float) -> Colour:
    """The hue is in degrees."""
    red, green, blue = colorsys.hsv_to_rgb(hue / 360 % 1, saturation, value)
    return 255 * red, 255 * green, 255 * blue


def any_colour(rng: Random) -> Colour:
    return hsv(rng.uniform(0, 360), rng.random(), rng.random() ** 0.5)


def bright(rng: Random) -> Colour:
    return hsv(rng.uniform(0, 360), rng.uniform(0.6, 1), rng.uniform(0.6, 1))


def gray(rng: Random, least: float, most: float) -> Colour:
    return hsv(rng.uniform(0, 360), rng.uniform(0, 0.06), rng.uniform(least, most))


def wood(rng: Random) -> Colour:
    return hsv(rng.uniform(18, 52), rng.uniform(0.1, 0.68), rng.uniform(0.66, 1))


def lightness(colour: Colour) -> float:
    return (0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]) / 255


def contrasting(rng: Random, ground: Colour) -> Colour:
    while True:
        colour = rng.choice(
            [gray(rng, 0, 0.2), gray(rng, 0, 1), any_colour(rng), hsv(28, 0.7, 0.35)]
        )
        if abs(lightness(colour) - lightness(ground)) > 0.22:
            return colour


def noise(rng: Random, size: tuple[int, int], cells: tuple[int, int]) -> Pixels:
    """Smooth, about -1 to 1, with so many bumps across and down."""
    coarse = np.random.default_rng(rng.getrandbits(32)).standard_normal(cells[::-1], np.float32)
    return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC) / 2


def paint(
    canvas: Pixels, mask: Pixels, colour: Colour | Pixels, at: tuple[int, int] = (0, 0)
) -> None:
    """Through a mask from 0 to 1, whose top left corner is `at`. It may pass the canvas's edge."""
    left, top = max(at[0], 0), max(at[1], 0)
    right = min(at[0] + mask.shape[1], canvas.shape[1])
    bottom = min(at[1] + mask.shape[0], canvas.shape[0])
    if left < right and top < bottom:
        part = np.s_[top - at[1] : bottom - at[1], left - at[0] : right - at[0]]
        ink = colour[part] if isinstance(colour, np.ndarray) else np.array(colour, np.float32)
        region = canvas[top:bottom, left:right]
        region[...] = region + (ink - region) * mask[part][..., None]


def stamp(
    canvas: Pixels, sign: Pixels, colour: Colour, centre: tuple[float, float], size: float
) -> None:
    side = max(3, round(size))
    mask = cv2.resize(sign, (side, side), interpolation=cv2.INTER_AREA) / np.float32(255)
    paint(canvas, mask, colour, (round(centre[0] - side / 2), round(centre[1] - side / 2)))

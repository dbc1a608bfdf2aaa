"""Fitting the network to samples, with Adam, and writing it as the kernel reads it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Floats = NDArray[np.float32]
Rows = NDArray[np.uint16]

_ONE = 256
_USUAL_COST = 14
_BATCH = 2048
# A guess that is too high is punished exponentially, at this rate, up to this many doublings. So a
# position that may be easy or hopeless counts as fairly easy: it is worth a try.
_OPTIMISM, _WORST_EXCESS = 0.3, 5.0
_DECAY = 1.5


class Shape(NamedTuple):
    features: int
    width: int
    second_width: int


class Network:
    """The kernel's network in floating point. The layers after the first exist for each side."""

    def __init__(self, shape: Shape, rng: np.random.Generator) -> None:
        def drawn(spread: float, *size: int) -> Floats:
            return rng.normal(0, spread, size).astype(np.float32)

        # The last row is for the number that pads a sample, and stays zero.
        self.first = drawn(0.02, shape.features + 1, shape.width) + np.float32(0.005)
        self.first[-1] = 0
        self.second = drawn(shape.width**-0.5, 2, shape.width, shape.second_width)
        self.second_bias = np.full((2, shape.second_width), 0.5, np.float32)
        self.last = drawn(0.3, 2, shape.second_width, 1)

    def layers(self) -> list[Floats]:
        return [self.first, self.second, self.second_bias, self.last]

    def gradients(self, rows: Rows) -> tuple[float, list[Floats]]:
        """The mean loss on the rows, and its gradient for each layer."""
        present = rows[:, 2:] < len(self.first) - 1
        columns = rows[:, 2:][present].astype(np.int32)
        ends = np.concatenate([[0], present.sum(axis=1).cumsum()]).astype(np.int32)
        ones = np.ones(len(columns), np.float32)
        inputs = csr_array((ones, columns, ends), shape=(len(rows), len(self.first)))
        sums = inputs @ self.first
        hidden = sums.clip(0, 1)
        to_hidden = np.empty_like(hidden)
        to_second, to_bias, to_last = map(np.empty_like, self.layers()[1:])
        loss = 0.0
        for side in (0, 1):
            ours = rows[:, 0] == side
            mine = hidden[ours]
            second = np.maximum(mine @ self.second[side] + self.second_bias[side], 0)
            excess = _USUAL_COST + second @ self.last[side] - rows[ours, 1:2] / np.float32(_ONE)
            losses, slope = _loss(excess)
            loss += float(losses.sum())
            back = (slope @ self.last[side].T) * (second > 0)
            to_last[side] = second.T @ slope
            to_second[side] = mine.T @ back
            to_bias[side] = back.sum(axis=0)
            to_hidden[ours] = back @ self.second[side].T
        to_first = inputs.T @ (to_hidden * (hidden == sums))
        return loss / len(rows), [to_first, to_second, to_bias, to_last]

    def to_bytes(self) -> bytes:
        parts = [self.first[:-1]]
        for side in (0, 1):
            parts += [self.second[side].T, self.second_bias[side], self.last[side].T]
        return b"".join((part * _ONE).round().astype("<i2").tobytes() for part in parts)


def _loss(excess: Floats) -> tuple[Floats, Floats]:
    """The loss and its slope, for guesses that are `excess` doublings too high."""
    bounded = np.minimum(excess, _WORST_EXCESS)
    slope = np.expm1(_OPTIMISM * bounded) / _OPTIMISM
    loss = (slope - bounded) / _OPTIMISM + slope * (excess - bounded)
    return loss.astype(np.float32), slope.astype(np.float32)


def fit(network: Network, rows: Rows, samples: int, rate: float, rng: np.random.Generator) -> None:
    """Learn from so many `samples` drawn from the rows, at a rate that falls to nothing."""
    means = [np.zeros_like(layer) for layer in network.layers()]
    squares = [np.zeros_like(layer) for layer in network.layers()]
    steps = samples // _BATCH
    for step in range(steps):
        _, gradients = network.gradients(rows[rng.integers(len(rows), size=_BATCH)])
        size = np.float32(rate * min(1 - step / steps, (step + 1) / 100))
        for layer, gradient, mean, square in zip(
            network.layers(), gradients, means, squares, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += max(0.01, 1 / (step + 1)) * (gradient * gradient - square)
            layer -= size * (mean / (np.sqrt(square) + 1) + _DECAY * layer)
        # The kernel adds these in sixteen bits.
        network.first.clip(-1, 1, out=network.first)

"""The locator: its layers, its batches and its loss."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from scripts.training.pictures.fitting import Lesson, layer
from scripts.training.pictures.samples import CROP, Sample
from solver.pictures.patches import STRIDE, locator_input

_CROPS_IN_A_BATCH = 12
#: How far from a point the locator is to answer, in its own pixels.
_SPREAD = 0.75


def lesson(samples: list[Sample], rng: np.random.Generator) -> Lesson:
    network = _network()
    losses = (_loss(network(inputs), *wanted) for inputs, wanted in _batches(samples, rng))
    example = torch.zeros(1, 2, CROP, CROP)
    return Lesson(network, losses, network, example, {2: "height", 3: "width"})


def _network() -> Any:
    """For every fourth pixel: the logit of a point there, the way to it, and the cells' size."""
    return nn.Sequential(
        *layer(2, 16, stride=2, size=5),
        *layer(16, 24, stride=2),
        *layer(24, 24),
        *layer(24, 24, dilation=2),
        *layer(24, 24, dilation=4),
        *layer(24, 24, dilation=2),
        nn.Conv2d(24, 4, 1),
    )


def _batches(samples: list[Sample], rng: np.random.Generator) -> Iterator[tuple[Any, Any]]:
    side = CROP // STRIDE
    grid = np.stack(np.meshgrid(np.arange(side), np.arange(side)), axis=-1).astype(np.float32)
    while True:
        inputs, ways, sizes = [], [], []
        for index in rng.integers(len(samples), size=_CROPS_IN_A_BATCH):
            _, _, crop, points, cell = samples[index]
            if rng.random() < 0.3:
                crop, points = crop.T, points[:, ::-1]
            if rng.random() < 0.5:
                crop, points = crop[::-1, ::-1], CROP - 1 - points
            if rng.random() < 0.25:
                crop = 255 - crop
            near = points[np.abs(points - CROP / 2).max(axis=1) < CROP / 2 + STRIDE] / STRIDE
            to_each = np.vstack([near, [(-99, -99)]]).astype(np.float32) - grid[:, :, None]
            nearest = np.einsum("yxpc,yxpc->yxp", to_each, to_each).argmin(axis=2)
            ways.append(np.take_along_axis(to_each, nearest[..., None, None], axis=2)[:, :, 0])
            inputs.append(locator_input(np.ascontiguousarray(crop)))
            sizes.append(np.log(cell / 20))
        way = torch.from_numpy(np.stack(ways)).permute(0, 3, 1, 2)
        crops = torch.from_numpy(np.stack(inputs)).contiguous(memory_format=torch.channels_last)
        yield crops, (way, torch.tensor(sizes).float()[:, None, None])


def _loss(output: Any, way: Any, size: Any) -> Any:
    heat = torch.exp(-way.square().sum(dim=1) / (2 * _SPREAD**2))
    misses = (output[:, 1:3] - way).abs().sum(dim=1) + 2 * (output[:, 3] - size).abs()
    found = functional.binary_cross_entropy_with_logits(output[:, 0], heat)
    return found + 0.3 * (misses * heat.square()).mean()

"""The locator and the classifier: their layers, their batches and their losses."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from scripts.training.pictures.samples import CROP, PIECES, Sample
from solver.pictures.patches import (
    KINDS,
    LOOK,
    PATCH,
    RED,
    SLACK,
    STRIDE,
    classifier_input,
    locator_input,
)

_BOARDS_IN_A_BATCH, _PATCHES_OF_EACH = 16, (8, 2)
_CROPS_IN_A_BATCH = 12
#: How far from a point the locator is to answer, in its own pixels.
_SPREAD = 0.75

#: The input, and what the loss compares the output with.
Batch = tuple[Any, tuple[Any, ...]]


def _layer(given: int, made: int, stride: int = 1, dilation: int = 1, size: int = 3) -> list[Any]:
    padding = dilation * (size // 2)
    convolution = nn.Conv2d(given, made, size, stride, padding, dilation, bias=False)
    return [convolution, nn.BatchNorm2d(made), nn.ReLU(inplace=True)]


def locator() -> Any:
    """For every fourth pixel: the logit of a point there, the way to it, and the cells' size."""
    return nn.Sequential(
        *_layer(2, 16, stride=2, size=5),
        *_layer(16, 24, stride=2),
        *_layer(24, 24),
        *_layer(24, 24, dilation=2),
        *_layer(24, 24, dilation=4),
        *_layer(24, 24, dilation=2),
        nn.Conv2d(24, 4, 1),
    )


def classifier() -> Any:
    return nn.Sequential(
        *_layer(6, 24),
        *_layer(24, 40, stride=2),
        *_layer(40, 40),
        *_layer(40, 80, stride=2),
        *_layer(80, 80),
        *_layer(80, 128, stride=2),
        nn.Flatten(),
        nn.Linear(128 * (PATCH // 8) ** 2, 160, bias=False),
        nn.BatchNorm1d(160),
        nn.ReLU(inplace=True),
        nn.Linear(160, LOOK.stop),
    )


def locator_batches(samples: list[Sample], rng: np.random.Generator) -> Iterator[Batch]:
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
        yield torch.from_numpy(np.stack(inputs)), (way, torch.tensor(sizes).float()[:, None, None])


def locator_loss(output: Any, way: Any, size: Any) -> Any:
    heat = torch.exp(-way.square().sum(dim=1) / (2 * _SPREAD**2))
    misses = (output[:, 1:3] - way).abs().sum(dim=1) + 2 * (output[:, 3] - size).abs()
    found = functional.binary_cross_entropy_with_logits(output[:, 0], heat)
    return found + 0.3 * (misses * heat.square()).mean()


def classifier_batches(samples: list[Sample], rng: np.random.Generator) -> Iterator[Batch]:
    """Each board gives its pieces first, so that their looks can be compared."""
    pieces, empty = _PATCHES_OF_EACH
    while True:
        inputs, letters = [], ""
        for index in rng.integers(len(samples), size=_BOARDS_IN_A_BATCH):
            sample = samples[index]
            others = PIECES + rng.permutation(len(sample.letters) - PIECES)
            chosen = [*rng.permutation(PIECES)[:pieces], *others[:empty]]
            corners = rng.binomial(2 * SLACK, 0.5, (len(chosen), 2))
            patches = np.stack(
                [
                    sample.patches[at, y : y + PATCH, x : x + PATCH]
                    for at, (x, y) in zip(chosen, corners, strict=True)
                ]
            )
            light = rng.uniform(0.75, 1.15) * rng.uniform(0.93, 1.07, 3)
            inputs.append(
                np.clip(patches * light.astype(np.float32) + rng.uniform(-15, 15), 0, 255)
            )
            letters += "".join(sample.letters[at] for at in chosen)
        kinds = torch.tensor([KINDS.index(letter.upper()) for letter in letters])
        reds = torch.tensor([letter.isupper() for letter in letters]).float()
        yield torch.from_numpy(classifier_input(np.concatenate(inputs))), (kinds, reds)


def classifier_loss(output: Any, kinds: Any, reds: Any) -> Any:
    """Two pieces of one board are of one side if the product of their looks is positive."""
    pieces = _PATCHES_OF_EACH[0]
    by_board = output.view(_BOARDS_IN_A_BATCH, -1, output.shape[1])[:, :pieces]
    sides = reds.view(_BOARDS_IN_A_BATCH, -1)[:, :pieces]
    looks = by_board[..., LOOK]
    first, second = torch.triu_indices(pieces, pieces, 1)
    alike = (looks[:, first] * looks[:, second]).sum(dim=2)
    same_side = (sides[:, first] == sides[:, second]).float()
    return (
        functional.cross_entropy(output[:, : len(KINDS)], kinds)
        + 0.4 * functional.binary_cross_entropy_with_logits(by_board[..., RED], sides)
        + 0.4 * functional.binary_cross_entropy_with_logits(alike, same_side)
    )

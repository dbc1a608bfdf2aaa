"""The classifier, which sees one point at a time: its layers, its batches and its loss."""

from collections.abc import Iterator
from typing import Any

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.nn import functional

from scripts.training.pictures.fitting import Lesson, layer
from scripts.training.pictures.samples import EMPTY, PIECES, Sample
from solver.pictures.patches import KINDS, PATCH, SLACK, Pixels, classifier_input

_FEATURES, _RINGS = 160, 17
#: Its answers after the logits of the kinds: a logit for Red, the look of the piece, the last
#: hidden layer, and the mean colour at each distance from the middle.
RED, LOOK = 8, slice(9, 17)
FEATURES = slice(LOOK.stop, LOOK.stop + _FEATURES)
RINGS = slice(FEATURES.stop, FEATURES.stop + 3 * _RINGS)

_BOARDS_IN_A_BATCH, _PIECES_OF_EACH, _EMPTY_OF_EACH = 16, 8, 2
#: Most patches teach nothing new. One is drawn in proportion to its last loss, within these bounds.
_LEAST_WEIGHT, _MOST_WEIGHT = 0.03, 0.3


class _Classifier(nn.Module):  # type: ignore[misc]
    """The network, with all its answers."""

    def __init__(self, network: Any) -> None:
        super().__init__()
        self.network = network
        distances = np.hypot(*(np.mgrid[:PATCH, :PATCH] - (PATCH - 1) / 2)).reshape(-1, 1)
        shares = np.maximum(1 - np.abs(distances - 1 - np.arange(_RINGS)), 0)
        self.rings = torch.from_numpy(shares / shares.sum(axis=0)).float()

    def forward(self, inputs: Any) -> Any:
        features = self.network[:-1](inputs)
        rings = (inputs[:, :3].flatten(2) @ self.rings).flatten(1)
        return torch.cat([self.network[-1](features), features, rings], dim=1)


def lesson(samples: list[Sample], rng: np.random.Generator) -> Lesson:
    network = nn.Sequential(
        *layer(6, 24),
        *layer(24, 40, stride=2),
        *layer(40, 40),
        *layer(40, 80, stride=2),
        *layer(80, 80),
        *layer(80, 128, stride=2),
        nn.Flatten(),
        nn.Linear(128 * (PATCH // 8) ** 2, _FEATURES, bias=False),
        nn.BatchNorm1d(_FEATURES),
        nn.ReLU(inplace=True),
        nn.Linear(_FEATURES, LOOK.stop),
    )
    losses, example = _losses(torch.compile(network), samples, rng), torch.zeros(1, 6, PATCH, PATCH)
    return Lesson(network, losses, _Classifier(network), example, {0: "patches"})


def labels(letters: str) -> tuple[Any, Any]:
    """For each: the number of its kind, and 1 if it is Red's."""
    kinds = torch.tensor([KINDS.index(letter.upper()) for letter in letters])
    return kinds, torch.tensor([letter.isupper() for letter in letters]).float()


def varied(patches: Pixels, rng: np.random.Generator) -> Pixels:
    """Those of one board without their slack, a little moved and in another light."""
    warp = np.eye(2)
    if rng.random() < 0.5:
        warp = warp * rng.uniform(0.92, 1.12) + rng.normal(0, 0.03, (2, 2))
    # The locator errs in the same way for a whole board, and more for each piece of a photograph.
    shifts = rng.normal(0, 0.6, 2) + rng.normal(0, rng.choice([0.1, 0.4, 1]), (len(patches), 2))
    middle = np.full(2, (PATCH - 1) / 2)
    cut = [
        cv2.warpAffine(
            patch,
            np.column_stack([warp, middle + SLACK + shift - warp @ middle]),
            (PATCH, PATCH),
            flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
        for patch, shift in zip(patches, shifts, strict=True)
    ]
    light = rng.uniform(0.75, 1.15) * rng.uniform(0.93, 1.07, 3)
    return np.asarray(
        np.clip(np.stack(cut) * light.astype(np.float32) + rng.uniform(-15, 15), 0, 255)
    )


def _losses(network: Any, samples: list[Sample], rng: np.random.Generator) -> Iterator[Any]:
    weights = np.full((len(samples), PIECES + EMPTY), _MOST_WEIGHT / 2)
    while True:
        boards = _drawn(weights.sum(axis=1), _BOARDS_IN_A_BATCH, rng)
        chosen = [
            np.r_[
                _drawn(weights[board, :PIECES], _PIECES_OF_EACH, rng),
                PIECES + _drawn(weights[board, PIECES:], _EMPTY_OF_EACH, rng),
            ]
            for board in boards
        ]
        pairs = [(samples[board], ats) for board, ats in zip(boards, chosen, strict=True)]
        patches = np.concatenate([varied(sample.patches[ats], rng) for sample, ats in pairs])
        kinds, reds = labels("".join(sample.letters[at] for sample, ats in pairs for at in ats))
        inputs = torch.from_numpy(classifier_input(patches))
        output = network(inputs.contiguous(memory_format=torch.channels_last))
        by_kind, by_side, by_look = _faults(output, kinds, reds)
        # The side is left out, since a single piece often cannot show it.
        hardness = (by_kind + 0.4 * by_look).detach().numpy()
        weights[boards[:, None], chosen] = np.clip(hardness, _LEAST_WEIGHT, _MOST_WEIGHT)
        yield by_kind.mean() + 0.4 * (by_side.mean() + by_look.mean())


def _drawn(weights: NDArray[Any], count: int, rng: np.random.Generator) -> NDArray[Any]:
    return rng.choice(len(weights), count, replace=False, p=weights / weights.sum())


def _faults(output: Any, kinds: Any, reds: Any) -> tuple[Any, Any, Any]:
    """For each board and patch. Two pieces are of one side if their looks' product is positive."""
    by_kind = functional.cross_entropy(output[:, : len(KINDS)], kinds, reduction="none")
    pieces = output.view(_BOARDS_IN_A_BATCH, -1, output.shape[1])[:, :_PIECES_OF_EACH]
    signs = 2 * reds.view(_BOARDS_IN_A_BATCH, -1)[:, :_PIECES_OF_EACH] - 1
    by_side = functional.softplus(-signs * pieces[..., RED])
    looks = pieces[..., LOOK] * signs[..., None]
    by_pair = functional.softplus(-looks @ looks.mT) * (1 - torch.eye(_PIECES_OF_EACH))
    by_look = functional.pad(by_pair.mean(dim=2), (0, _EMPTY_OF_EACH))
    return by_kind.view(_BOARDS_IN_A_BATCH, -1), by_side, by_look

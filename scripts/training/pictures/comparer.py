"""The comparer, which sees all the points of a board together: its layers, batches and loss.

Each point attends to those that look like it. So a piece takes its side from others with the same
disc, and a half-hidden one its kind from its twin.
"""

import math
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
import torch
from torch import nn
from torch.nn import functional

from scripts.training.pictures.classifier import FEATURES, LOOK, RED, RINGS, labels, varied
from scripts.training.pictures.fitting import Lesson
from scripts.training.pictures.samples import PIECES, Sample
from solver.pictures.patches import COLOURS, KINDS, SIDE, classifier_input

_WIDTH, _HEADS, _LAYERS = 64, 4, 3
_BOARDS_IN_A_BATCH, _LEAST_PIECES = 64, 4
#: The classifier sees each board so many times, a little differently.
_VIEWS = 2
#: A logit that rules a point out.
_NEVER = -30


class _Layer(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(_WIDTH)
        # For each head: a place, a value, how much the point is to be heeded, and how much it
        # prefers to heed no other.
        self.project = nn.Linear(_WIDTH, 2 * _WIDTH + 2 * _HEADS)
        self.mix = nn.Sequential(
            nn.Linear(2 * _WIDTH + _HEADS, 2 * _WIDTH), nn.ReLU(), nn.Linear(2 * _WIDTH, _WIDTH)
        )

    def forward(self, points: Any, allowed: Any) -> Any:
        own = self.norm(points)
        heads = self.project(own).unflatten(2, (_HEADS, -1)).transpose(1, 2)
        places, values, heeded, aloof = heads.split([_WIDTH // _HEADS] * 2 + [1, 1], dim=3)
        squares = places.square().sum(dim=3, keepdim=True)
        distances = squares + squares.transpose(2, 3) - 2 * places @ places.transpose(2, 3)
        logits = heeded.transpose(2, 3) - distances / 2 + allowed[:, None]
        # The first share goes to no point: it says that none looks like this one.
        shares = torch.cat([aloof - 4, logits], dim=3).softmax(dim=3)
        heard = torch.cat([shares[..., 1:] @ values, shares[..., :1]], dim=3)
        return points + self.mix(torch.cat([own, heard.transpose(1, 2).flatten(2)], dim=2))


class _Comparer(nn.Module):  # type: ignore[misc]
    """From the classifier's answers, by board and point, to the kinds, `SIDE` and `COLOURS`."""

    def __init__(self) -> None:
        super().__init__()
        self.dropout = nn.Dropout(0.1)
        self.alone = nn.Linear(FEATURES.stop, _WIDTH)
        self.contrast = nn.Linear(RINGS.stop - LOOK.start, _WIDTH)
        self.layers = nn.ModuleList(_Layer() for _ in range(_LAYERS))
        self.answer = nn.Linear(_WIDTH, COLOURS + 1)

    def forward(self, answers: Any, present: Any = None) -> Any:
        kinds = answers[..., : len(KINDS)].softmax(dim=2)
        occupied = 1 - kinds[..., :1]
        weights = (occupied if present is None else occupied * present) + math.exp(_NEVER)
        shares = weights / weights.sum(dim=1, keepdim=True)

        def mean(values: Any) -> Any:
            return (shares * values).sum(dim=1, keepdim=True)

        # What all the pieces have in common is the skin. The rest tells them apart.
        apart = answers - mean(answers)
        rings = apart[..., RINGS]
        rings = rings / (mean(rings.square()).mean(dim=2, keepdim=True).sqrt() + 0.01)
        kept = self.dropout(torch.ones_like(answers[:, :1, FEATURES]))
        alone = [3 * kinds, (answers[..., RED : LOOK.stop] / 4).tanh() * 3]
        contrast = [apart[..., LOOK], apart[..., FEATURES] * kept, rings.clamp(-5, 5)]
        points = self.alone(torch.cat([*alone, answers[..., FEATURES] * kept], dim=2))
        points = points + self.contrast(torch.cat(contrast, dim=2))
        numbers = torch.ones_like(weights).cumsum(dim=1)
        is_itself = (numbers == numbers.transpose(1, 2)).float()
        allowed = weights.log().transpose(1, 2) + _NEVER * is_itself
        for layer in self.layers:
            points = layer(points, allowed)
        found = self.answer(points)
        colours = mean(found[..., COLOURS:]).expand_as(weights) + 3
        own = torch.cat([answers[..., : len(KINDS)], answers[..., RED, None]], dim=2)
        return torch.cat([own + found[..., :COLOURS], colours], dim=2)


def lesson(classifier: Path, samples: list[Sample], rng: np.random.Generator) -> Lesson:
    session = onnxruntime.InferenceSession(classifier)
    inputs = (classifier_input(varied(sample.patches, rng)) for sample in samples * _VIEWS)
    answers = torch.from_numpy(np.stack([session.run(None, {"input": x})[0] for x in inputs]))
    kinds, reds = (
        each.view(len(samples), -1) for each in labels("".join(s.letters for s in samples))
    )
    network = _Comparer()
    losses = (
        _loss(network, answers[views], kinds[views % len(samples)], reds[views % len(samples)])
        for views in (rng.integers(len(answers), size=_BOARDS_IN_A_BATCH) for _ in count())
    )
    return Lesson(network, losses, network, answers[:1], {1: "points"})


def _loss(network: Any, answers: Any, kinds: Any, reds: Any) -> Any:
    """The sides are two sets, and one logit for the whole board says which of them is Red."""
    counts = torch.randint(_LEAST_PIECES, PIECES + 5, (len(kinds), 1))
    # A general is seldom missing.
    order = torch.rand(kinds.shape) - 0.9 * (kinds == KINDS.index("K")) + (kinds == 0) * 2
    present = (order.argsort(dim=1).argsort(dim=1) < counts) | (kinds == 0)
    output = network(answers, present[..., None].float())
    by_kind = functional.cross_entropy(output[..., : len(KINDS)].mT, kinds, reduction="none")
    sides, is_piece = output[..., SIDE] * (2 * reds - 1), present & (kinds > 0)
    either_way = [
        functional.logsigmoid(way * output[:, 0, COLOURS])
        + (functional.logsigmoid(way * sides) * is_piece).sum(dim=1)
        for way in (1, -1)
    ]
    return ((by_kind * present).sum(dim=1) - torch.logaddexp(*either_way)).mean()

"""How likely each piece is on each point, by its looks alone."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.pictures.locating import Place
from solver.pictures.networks import answer_of
from solver.pictures.patches import (
    COLOURS,
    KINDS,
    PATCH,
    SIDE,
    SLACK,
    Pixels,
    classifier_input,
    patches_at,
)

#: The columns of `Evidence.scores`.
LETTERS = KINDS + KINDS[1:].lower()
#: The networks are surer of a skin that they have never seen than they should be.
_TEMPERATURE = 1.3
_SHIFTS = ((-1, -1), (1, 1), (-1, 1), (1, -1))
#: A point with a likelier kind than this gets no second look.
_SURE = 0.9999
#: A piece is faint with less than this share of its side's usual contrast, and then seldom real.
_FAINT, _FAINT_IS_REAL = 0.5, 0.2


class Evidence(NamedTuple):
    #: The logarithm of each letter's probability, for each point as the picture has them.
    scores: NDArray[Any]
    #: The logarithm of the odds that Red and Black are not the other way round.
    colour_odds: float


def evidence_at(picture: Pixels, place: Place) -> Evidence:
    """Each point is classified by itself, and then all are compared.

    A solid disc is Black in one book and Red in another. So the pieces are sorted into two sets
    that look alike, and all of them together say which set is Red.
    """
    patches = patches_at(picture, place.homography, place.points)
    answers = _answers(patches, (0, 0))
    # A second look, a pixel to each side, evens out what the exact cut decides.
    unsure = np.exp(_kinds(answers).max(axis=1)) < _SURE
    if unsure.any():
        looks = [answers[unsure], *(_answers(patches[unsure], shift) for shift in _SHIFTS)]
        answers[unsure] = np.mean(looks, axis=0)
    compared = answer_of("comparer", answers[None])[0]
    kinds, colour_odds = _kinds(compared), float(compared[0, COLOURS])
    reds = compared[:, SIDE] / np.copysign(_TEMPERATURE, colour_odds)
    red, black = (-np.logaddexp(0, sign * reds)[:, None] for sign in (-1, 1))
    scores = np.hstack([kinds[:, :1], kinds[:, 1:] + red, kinds[:, 1:] + black])
    faint = _is_faint(patches, scores.argmax(axis=1))
    scores[faint] += np.log(_FAINT_IS_REAL)
    scores[faint, 0] = np.logaddexp(scores[faint, 0], np.log(1 - _FAINT_IS_REAL))
    return Evidence(scores, abs(colour_odds))


def _is_faint(patches: Pixels, letters: NDArray[Any]) -> NDArray[Any]:
    """For each point. Many programs leave a faint copy of a piece where it has come from."""
    margin = SLACK + PATCH // 4
    contrasts = patches[:, margin:-margin, margin:-margin].std(axis=(1, 2)).mean(axis=1)
    is_faint = np.zeros(len(patches), bool)
    for side in ((letters > 0) & (letters < len(KINDS)), letters >= len(KINDS)):
        if side.any():
            is_faint |= side & (contrasts < _FAINT * np.median(contrasts[side]))
    return is_faint


def _answers(patches: Pixels, shift: tuple[int, int]) -> NDArray[Any]:
    left, top = SLACK + shift[0], SLACK + shift[1]
    cut = patches[:, top : top + PATCH, left : left + PATCH]
    return answer_of("classifier", classifier_input(cut))


def _kinds(answers: NDArray[Any]) -> NDArray[Any]:
    logits = answers[:, : len(KINDS)] / _TEMPERATURE
    return np.asarray(logits - np.logaddexp.reduce(logits, axis=1, keepdims=True))

"""How likely each piece is on each point, by its looks alone."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.pictures.locating import Place
from solver.pictures.networks import answer_of
from solver.pictures.patches import (
    KINDS,
    LOOK,
    PATCH,
    RED,
    SLACK,
    Pixels,
    classifier_input,
    patches_at,
)

#: The columns of `Evidence.scores`.
LETTERS = KINDS + KINDS[1:].lower()
#: The network is surer of a skin that it has never seen than it should be.
_TEMPERATURE = 1.3
_SHIFTS = ((-1, -1), (1, 1), (-1, 1), (1, -1))
_SURELY_EMPTY = 0.999
_MOST_FOR_ONE_PIECE = 7


class Evidence(NamedTuple):
    #: The logarithm of each letter's probability, for each point as the picture has them.
    scores: NDArray[Any]
    #: The logarithm of the odds that Red and Black are not the other way round.
    colour_odds: float


def evidence_at(picture: Pixels, place: Place) -> Evidence:
    patches = patches_at(picture, place.homography, place.points)
    answers = _answers(patches, (0, 0))
    # A second look, a pixel to each side, evens out what the exact cut decides.
    unsure = np.exp(_kinds(answers)[:, 0]) < _SURELY_EMPTY
    if unsure.any():
        looks = [answers[unsure], *(_answers(patches[unsure], shift) for shift in _SHIFTS)]
        answers[unsure] = np.mean(looks, axis=0)
    kinds = _kinds(answers)
    reds, colour_odds = _sides(answers, 1 - np.exp(kinds[:, 0]))
    red, black = (-np.logaddexp(0, sign * reds)[:, None] for sign in (-1, 1))
    return Evidence(
        np.hstack([kinds[:, :1], kinds[:, 1:] + red, kinds[:, 1:] + black]), colour_odds
    )


def _answers(patches: Pixels, shift: tuple[int, int]) -> NDArray[Any]:
    left, top = SLACK + shift[0], SLACK + shift[1]
    cut = patches[:, top : top + PATCH, left : left + PATCH]
    return answer_of("classifier", classifier_input(cut))


def _kinds(answers: NDArray[Any]) -> NDArray[Any]:
    logits = answers[:, : len(KINDS)] / _TEMPERATURE
    return np.asarray(logits - np.logaddexp.reduce(logits, axis=1, keepdims=True))


def _sides(answers: NDArray[Any], occupied: NDArray[Any]) -> tuple[NDArray[Any], float]:
    """Each piece's logit of being Red's, and the odds for the whole.

    A solid disc is Black in one book and Red in another. So the pieces are first sorted into two
    sets that look alike, and then all of them together say which set is Red.
    """
    own = np.clip(answers[:, RED], -_MOST_FOR_ONE_PIECE, _MOST_FOR_ONE_PIECE)
    alike = answers[:, LOOK] @ answers[:, LOOK].T
    np.fill_diagonal(alike, 0)
    weights = occupied * (occupied > 0.5)
    _, vectors = np.linalg.eigh(np.tanh(alike / 2) * np.outer(weights, weights))
    by_looks = vectors[:, -1] * 100
    for _ in range(3):
        votes = weights * np.tanh(by_looks / 2)
        by_looks = alike @ votes / max(1, np.abs(votes).sum())
    votes = weights * np.tanh(by_looks / 2)
    # Only these have characters that differ. On the others the network goes by the custom.
    tells = np.exp(_kinds(answers)[:, [KINDS.index(kind) for kind in "KABP"]]).sum(axis=1)
    counts = weights * (tells + 0.1)
    agreement = float((counts * votes * own).sum() / max(1, counts.sum()) ** 0.5)
    by_looks *= 1 if agreement >= 0 else -1
    return by_looks + own / 2, abs(agreement)

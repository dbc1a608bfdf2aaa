"""The likeliest boards, given the looks of the points and what the rules allow."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver.pictures.classifying import LETTERS, Evidence
from solver.rules import Colour, Position
from solver.rules.pieces import EMPTY
from solver.rules.squares import SQUARES
from solver.rules.validation import POINTS, SET_SIZE

# Scores are logarithms of odds. A fault costs so much, and is not ruled out: books have misprints,
# and an audit must see those that are plainly there.
_MISPLACED, _SURPLUS, _ILLEGAL, _NO_GENERAL, _BLACK_BELOW = 8, 8, 5, 14, 2
_BEAM, _WORST_TRIED = 48, 20
#: A point is doubtful if another letter has this probability, or if its own looks have less.
_LEAST_DOUBT, _LEAST_BY_LOOKS = 0.01, 0.5
_MOST_OTHERS = 4
_PALACES = [at for at, square in enumerate(SQUARES) if any(map(square.in_palace, Colour))]


class Reading(NamedTuple):
    """Boards have Black at the top, however the picture is turned."""

    points: str
    is_flipped: bool
    #: The offsets of the points that a person should compare with the picture.
    doubts: frozenset[int]
    #: Other boards that it may well be, the likeliest first.
    others: tuple[str, ...]
    score: float


class _Board(NamedTuple):
    score: float
    points: str


def likeliest(evidence: Evidence) -> Reading:
    as_seen, turned = evidence.scores, evidence.scores[::-1]
    upright, flipped = _ranked(as_seen), _ranked(turned)
    is_flipped = flipped[0].score > upright[0].score
    boards, scores = (flipped, turned) if is_flipped else (upright, as_seen)
    best = boards[0]
    # The rules cannot tell a board from the one with the colours exchanged.
    swap_cost = evidence.colour_odds + (-_BLACK_BELOW if is_flipped else _BLACK_BELOW)
    swapped = best.points[::-1].swapcase()
    doubts = _doubts(boards, scores)
    likely = [
        each.points for each in boards[1:] if np.exp(each.score - best.score) > _LEAST_DOUBT / 2
    ]
    others = likely[:_MOST_OTHERS]
    if swap_cost < -np.log(_LEAST_DOUBT):
        doubts |= {at for at, letter in enumerate(best.points) if letter in "Kk"}
        others.append(swapped)
    if swap_cost < 0:
        others = [each[::-1].swapcase() for each in others]
        return Reading(
            swapped, not is_flipped, frozenset(89 - at for at in doubts), tuple(others), best.score
        )
    return Reading(best.points, is_flipped, frozenset(doubts), tuple(others), best.score)


def _ranked(scores: NDArray[Any]) -> list[_Board]:
    """A beam search over the points that have a rival letter, the palaces first."""
    placed = _by_place(scores) - _MISPLACED * _is_misplaced()
    letters = [
        [
            (LETTERS[index], float(row[index]))
            for index in np.argsort(-row)
            if row[index] > row.max() - _WORST_TRIED
        ]
        for row in placed
    ]
    beam = [_Board(0, EMPTY * 90)]
    for at in (*_PALACES, *(at for at in range(90) if at not in _PALACES)):
        grown = [_with(board, at, *choice) for board in beam for choice in letters[at][:4]]
        if at == _PALACES[-1]:
            grown = [
                _Board(score - _NO_GENERAL * (("K" not in points) + ("k" not in points)), points)
                for score, points in grown
            ]
        least = max(grown).score - _WORST_TRIED
        beam = sorted((each for each in grown if each.score > least), reverse=True)[:_BEAM]
    return sorted(
        (_Board(score - _ILLEGAL * _is_illegal(points), points) for score, points in beam),
        reverse=True,
    )


def _with(board: _Board, at: int, letter: str, score: float) -> _Board:
    if letter == EMPTY:
        return _Board(board.score + score, board.points)
    is_surplus = board.points.count(letter) >= SET_SIZE[letter]
    cost = is_surplus * (_NO_GENERAL if letter in "Kk" else _SURPLUS)
    return _Board(board.score + score - cost, board.points[:at] + letter + board.points[at + 1 :])


def _is_illegal(points: str) -> bool:
    return all(Position(points, side).defects() for side in Colour)


@cache
def _is_misplaced() -> NDArray[Any]:
    """For each point and letter: whether no game could put that piece there."""
    wrong = np.zeros((90, len(LETTERS)))
    for column, letter in enumerate(LETTERS[1:], 1):
        wrong[:, column] = 2 if letter in "Kk" else 1
        wrong[list(POINTS[letter]), column] = 0
    return wrong


def _by_place(scores: NDArray[Any]) -> NDArray[Any]:
    """Each point stays as likely to be empty, but a kind of piece gains where it is usual.

    An advisor has five points and a chariot ninety, so on one of those five an advisor is far
    likelier. The networks know how common each kind is, but not where a point lies.
    """
    gains = np.log([90 / len(POINTS[letter]) for letter in LETTERS[1:]])
    empty, pieces = scores[:, :1], scores[:, 1:]
    weighted = pieces + gains * (_is_misplaced()[:, 1:] == 0)
    before, after = (np.logaddexp.reduce(each, axis=1) for each in (pieces, weighted))
    return np.hstack([empty, weighted + (before - after)[:, None]])


def _doubts(boards: list[_Board], scores: NDArray[Any]) -> set[int]:
    best = boards[0].points
    chances = np.exp([each.score - boards[0].score for each in boards])
    differs = np.array([list(each.points) for each in boards]) != np.array(list(best))
    chosen = np.arange(90), [LETTERS.index(letter) for letter in best]
    is_surplus = [letter != EMPTY and best.count(letter) > SET_SIZE[letter] for letter in best]
    is_doubtful = (
        (chances @ differs / chances.sum() > _LEAST_DOUBT)
        | (scores[chosen] < np.log(_LEAST_BY_LOOKS))
        | (_is_misplaced()[chosen] > 0)
        | np.array(is_surplus)
    )
    return set(np.flatnonzero(is_doubtful).tolist())

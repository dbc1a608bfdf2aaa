"""Which search runs next, and for how long.

The searches take turns, measured in nodes so that one thread always gives the same answer.
"""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from solver.proof import Mode

_FIRST_ROUND = 2000
_GROWTH = 1.25
# Most puzzles yield to exhaustive search within this many nodes, and df-pn would only delay that.
_HEAD_START = 400_000
_EARLY = 200_000
_LEAST_TO_SHORTEN = 10_000


class Method(Enum):
    #: Exhaustive search, one length at a time. It raises the lower bound.
    DEEPEN = auto()
    #: Proof-number search for any mate shorter than the best so far.
    DFPN = auto()
    #: Proof-number search along a printed line, from its end backwards.
    FOLLOW_HINT = auto()


class Step(NamedTuple):
    """One search, the attacking moves that it tries, and its share of a round."""

    method: Method
    moves: Mode
    share: float


class Stage(NamedTuple):
    """What the choice of steps depends on."""

    mode: Mode
    #: Any mate will do.
    first: bool
    #: A printed line may still help.
    hinted: bool
    #: Only one length is left to decide.
    last_length: bool
    nodes: int


def round_lengths() -> Iterator[float]:
    """Each is longer than the last, so a query that outgrows the table still gets to its end."""
    nodes = float(_FIRST_ROUND)
    while True:
        yield nodes
        nodes *= _GROWTH


def nodes_to_shorten(nodes_spent: int) -> int:
    """What may go on making a first proof shorter."""
    return nodes_spent // 4 + _LEAST_TO_SHORTEN


def steps(stage: Stage) -> list[Step]:
    """The steps of one round."""
    if stage.first:
        deepen, dfpn = 0.25, 1.0
    elif stage.last_length or stage.nodes < _HEAD_START:
        # With one length left to decide, exhaustive search has to finish it in any case.
        deepen, dfpn = 1.0, 0.1
    else:
        deepen, dfpn = 1.0, 0.75
    if stage.mode is Mode.CHECKS:
        # Checks branch so little that exhaustive search keeps up with df-pn.
        return [Step(Method.DEEPEN, Mode.CHECKS, 1.0), Step(Method.DFPN, Mode.CHECKS, dfpn / 2)]
    # A mate by checks, or a short one, is nearly always found early. Then df-pn needs the nodes.
    others = 0.2 if stage.first and stage.nodes > _EARLY else 1.0
    chosen = [
        Step(Method.DEEPEN, Mode.ANY, deepen * others),
        Step(Method.DEEPEN, Mode.CHECKS, 0.5 * others),
        Step(Method.DFPN, Mode.CHECKS, dfpn / 4 * others),
        Step(Method.DFPN, Mode.ANY, dfpn),
    ]
    if stage.hinted:
        chosen.append(Step(Method.FOLLOW_HINT, Mode.ANY, 3 * dfpn))
    return chosen

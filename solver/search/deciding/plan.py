"""How a budget is divided. Turns are measured in nodes, so that a node limit gives one answer."""

from collections.abc import Iterator

from solver.proof import Checker, Outcome, Value
from solver.rules import Move, Position
from solver.rules.lines import position_after
from solver.search.deciding.task import ProofGoal, Shares
from solver.search.meter import Meter
from solver.search.stores import Stores

_FIRST_ROUND, _GROWTH, _LONGEST_ROUND = 12_000, 1.3, 4e6
_CHECKED_PER_SECOND = {Checker.PYTHON: 25_000, Checker.NATIVE: 100_000}

#: The largest certificate that is checked at a glance.
GLANCE_CHECKED = 300
#: The weight of a move that lacks only an exact length, where one with no outcome has 1.
SETTLED_MOVE = 0.3


def round_lengths() -> Iterator[float]:
    nodes = float(_FIRST_ROUND)
    while True:
        yield nodes
        nodes = min(nodes * _GROWTH, _LONGEST_ROUND)


def shares(position: Position, claimed: Value | None, hint: tuple[Move, ...]) -> Shares:
    """For the position itself. Only what could prove or disprove `claimed` is pursued."""
    side, other = position.side, position.side.opponent
    if claimed in (Value.WIN, Value.LOSS):
        winner = side if claimed is Value.WIN else other
        loser = winner.opponent
        return {
            (winner, ProofGoal.MATE): 0.12,
            (winner, ProofGoal.WIN): 1.65,
            (loser, ProofGoal.MATE): 0.05,
            (loser, ProofGoal.WIN): 0.08,
            (loser, ProofGoal.HOLD): 0.2,
        }
    end = position_after(position, hint)
    # A printed line that stops short of mate is seldom that of a mate puzzle.
    mates = 0.3 if claimed or (hint and end.has_legal_move()) else 1.0
    found = {
        (side, ProofGoal.MATE): mates / 2,
        (side, ProofGoal.HOLD): 1,
        (other, ProofGoal.HOLD): 1,
        (side, ProofGoal.WIN): mates + 0.15,
        (other, ProofGoal.WIN): mates / 4 + 0.1,
        (other, ProofGoal.MATE): mates / 6,
    }
    if hint and not end.has_legal_move():
        found[end.side.opponent, ProofGoal.MATE] = 2
        found[end.side.opponent, ProofGoal.WIN] = 8
    return found


def move_shares(position: Position) -> Shares:
    """For one of its moves. Most moves of a puzzle lose, and quickly."""
    side, other = position.side, position.side.opponent
    return {
        (other, ProofGoal.MATE): 1,
        (side, ProofGoal.MATE): 0.7,
        (other, ProofGoal.HOLD): 0.4,
        (side, ProofGoal.HOLD): 0.4,
        (other, ProofGoal.WIN): 0.6,
        (side, ProofGoal.WIN): 0.6,
    }


def share_of_moves(outcome: Outcome) -> float:
    """What all the moves get together, where the position gets 1."""
    return 3.0 if outcome.value else 0.08


def most_checked(stores: Stores, meter: Meter) -> int:
    """The largest certificate that there is memory for, and still time to check."""
    in_time = meter.seconds_left * _CHECKED_PER_SECOND[Checker.fastest()]
    return int(min(stores.most_certificate_nodes, in_time))

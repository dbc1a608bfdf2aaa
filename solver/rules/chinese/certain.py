"""The moves whose name is beyond dispute. Proofs under the Chinese rules rest on these alone.

Each test is stricter than `natures` under any reading of the terms that the book leaves open.
Moves are taken in rising order, so that every checker meets the limit on boards at the same place.
"""

from collections.abc import Iterator
from functools import partial

from solver.rules import movegen
from solver.rules.chasing import can_be_chased
from solver.rules.chinese.forcing import Attack, ForcingSearch, captures, checks, replies
from solver.rules.chinese.material import value_of
from solver.rules.chinese.threats import offers
from solver.rules.movegen import Step

#: For each question. Past it, a side counts as threatening something.
MOST_BOARDS = 200_000


class Certain:
    """Names moves of either side, and keeps what its searches have learnt."""

    def __init__(self, most_boards: int = MOST_BOARDS) -> None:
        self._searches = {
            red: ForcingSearch(partial(_attacks, red=red), most_boards) for red in (True, False)
        }
        #: Whether a search has reached its limit, so that a `False` may mean "not known".
        self.has_given_up = False

    def is_idle(self, points: str, step: Step) -> bool:
        """No check; and the general steps out of check (26.1.2), or nothing is threatened."""
        red, after = points[step[0]].isupper(), movegen.after(points, *step)
        if movegen.in_check(after, not red):
            return False
        if points[step[0]] in "Kk" and movegen.in_check(points, red):
            return True
        return not self.may_threaten(after, red)

    def is_chase(self, points: str, step: Step) -> bool:
        """Nothing was threatened, and now a piece can be taken with no answer of any kind."""
        red, after = points[step[0]].isupper(), movegen.after(points, *step)
        if not could_be_certain_offence(points, step):
            return False
        boards = (movegen.after(after, *each) for each in _plain_captures(after, red))
        return any(
            not captures(taken, not red) and not self.may_threaten(taken, not red)
            for taken in boards
        ) and not self.may_threaten(points, red)

    def may_threaten(self, points: str, red: bool) -> bool:
        """Whether a side, were it to move, could force a mate or anything that might be a gain.

        A general or a soldier may itself chase (26.1), so its quiet capture is no threat.
        """

        def succeeds(board: str) -> bool:
            self._searches[red].forget_if_full()
            found = self._searches[red].succeeds(board)
            self.has_given_up |= found is None
            return found is not False

        def is_own_chase(step: Step) -> bool:
            after = movegen.after(points, *step)
            return points[step[0]] in "KkPp" and not movegen.in_check(after, not red)

        return succeeds(points) and any(
            not is_own_chase(step) and all(map(succeeds, boards))
            for step, boards in _attacks(points, red)
        )


def could_be_certain_offence(points: str, step: Step) -> bool:
    """It is no check and answers none, and it leaves no offer of a like piece (26.9).

    Such a move is surely a kill if the mover had no mate by checks, and would now have one.
    """
    red, after = points[step[0]].isupper(), movegen.after(points, *step)
    is_in_a_check = movegen.in_check(points, red) or movegen.in_check(after, not red)
    return not is_in_a_check and not offers(after, red)


def _attacks(points: str, red: bool) -> Iterator[Attack]:
    """Every check and every capture. A capture fails only if a greater piece is then lost."""
    for origin, target in sorted(captures(points, red)):
        if can_be_chased(points[target], target):
            after = movegen.after(points, origin, target)
            is_risky = value_of(points[origin]) > value_of(points[target])
            answers = sorted(captures(after, not red)) if is_risky else []
            retaken = [movegen.after(after, *each) for each in answers if each[1] == target]
            yield (origin, target), retaken
    for (origin, target), after in sorted(checks(points, red)):
        if not can_be_chased(points[target], target):
            yield (origin, target), replies(after, not red)


def _plain_captures(points: str, red: bool) -> Iterator[Step]:
    """Not those by a general or a soldier, nor of a guard, which a lone defender may chase."""
    for origin, target in sorted(captures(points, red)):
        is_guard = points[target] in "ABab"
        if points[origin] not in "KkPp" and not is_guard and can_be_chased(points[target], target):
            yield origin, target

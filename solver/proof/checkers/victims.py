"""Following a chased piece around the cycles of a certificate, for the WXF rules."""

from collections.abc import Collection, Mapping

from solver.proof.checkers.cycles import components
from solver.proof.checkers.walk import Walk
from solver.rules import movegen
from solver.rules.chasing import surely_chased
from solver.rules.movegen import Step
from solver.rules.squares import SQUARES

_POINTS = len(SQUARES)


def cycles_of_one_victim(walk: Walk, chases: Mapping[int, Collection[int]]) -> list[set[int]]:
    """Where the claimant chases one piece with every move. `chases` has each node's victims."""
    pairs = {
        index * _POINTS + victim: [
            child * _POINTS + _followed(victim, reply) for reply, child in walk.replies(index)
        ]
        for index, victims in chases.items()
        for victim in victims
    }
    return [{pair // _POINTS for pair in component} for component in components(pairs)]


def is_always_chased(walk: Walk, component: set[int]) -> bool:
    """Whether every reply within it chases one piece of the claimant's, under every reading."""
    start = min(component)
    own = [at for at, letter in enumerate(walk.boards[start]) if letter.isalpha()]
    return any(_is_chased_throughout(walk, component, start, victim) for victim in own)


def _is_chased_throughout(walk: Walk, component: set[int], start: int, victim: int) -> bool:
    """The piece must also have one point in each node, so that no like piece takes its place."""
    points_of, waiting = {start: victim}, [start]
    while waiting:
        index = waiting.pop()
        after = movegen.after(walk.boards[index], *walk.steps[index])
        moved = _followed(points_of[index], walk.steps[index])
        for reply, child in walk.replies(index):
            if child not in component:
                continue
            if child not in points_of:
                points_of[child] = moved
                waiting.append(child)
            if points_of[child] != moved or moved not in surely_chased(after, reply):
                return False
    return True


def _followed(point: int, step: Step) -> int:
    return step[1] if point == step[0] else point

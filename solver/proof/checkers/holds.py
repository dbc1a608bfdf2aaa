"""The claim that a side holds: it is never mated, and makes an idle move on every cycle."""

from collections.abc import Callable, Collection

from solver.proof.checkers.cycles import components
from solver.proof.checkers.harmless import is_step_back
from solver.proof.checkers.victims import cycles_of_one_victim
from solver.proof.checkers.walk import Walk, too_many_lines
from solver.rules.chasing import Protection, chased, is_idle
from solver.rules.movegen import Step
from solver.rules.rule_sets import Rules
from solver.text import Message


def check_holds(walk: Walk, rules: Rules) -> None:
    """The walk has shown that the side always has a move. What is left is its own offences."""
    on_cycles = set[int]().union(*components(walk.successors()))
    if rules is Rules.CHINESE:
        from solver.rules.chinese.certain import Certain

        certain = Certain()

        def is_surely_idle(points: str, step: Step) -> bool:
            return is_step_back(points, step, rules) or certain.is_idle(points, step)

        offences = cycles_without(is_surely_idle, walk, on_cycles)
        if offences and certain.has_given_up:
            raise too_many_lines(min(offences[0]))
        cause = Message(
            "it lies on a cycle where no move of the holder is surely idle under the Chinese rules",
            code="no-idle-move",
        )
    else:
        offences = _wxf_offences(walk, on_cycles)
        cause = Message(
            "it lies on a cycle where every move of the holder checks or chases",
            code="no-idle-move",
        )
    if offences:
        raise walk.error(min(offences[0]), cause)


def cycles_without(
    is_allowed: Callable[[str, Step], bool], walk: Walk, nodes: Collection[int]
) -> list[set[int]]:
    """The components of those among `nodes` in which the claimant's move is not allowed."""
    rest = [at for at in sorted(nodes) if not is_allowed(walk.boards[at], walk.steps[at])]
    return components(walk.successors(rest))


def _wxf_offences(walk: Walk, nodes: Collection[int]) -> list[set[int]]:
    """A move that chases only under Fairy-Stockfish's reading offends only in a true perpetual.

    That is enough for the ruling, and certificates that know only two readings stay valid.
    """

    def is_idle_otherwise(points: str, step: Step) -> bool:
        return is_idle(points, step, (Protection.STRICT, Protection.PLAIN))

    if offences := cycles_without(is_idle_otherwise, walk, nodes):
        return offences
    chases = {at: chased(walk.boards[at], walk.steps[at], Protection.FAIRY) for at in nodes}
    return cycles_of_one_victim(walk, chases)

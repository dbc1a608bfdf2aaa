"""A guess at whether a claim is true, so that bitbases are built for those that they can prove."""

from collections.abc import Iterable

from solver.rules.goals import Goal, Question
from solver.search.backends.graph import as_candidate
from solver.search.budget import Budget
from solver.search.meter import Meter
from solver.search.stores import Stores

_NODES, _MEMORY_MB = 3000, 2
# The odds of a win are about this number over its proof number. Both are fitted on a thousand
# bitbases that searches built. They differ because a bitbase restricts the side with the claim.
_EVEN_FOR_A_WIN, _EVEN_AGAINST_A_HOLD = 550, 4400


class Forecast:
    """For the questions of `ProofGraph.table_candidates`."""

    def __init__(self) -> None:
        self._chances: dict[Question, float] = {}

    def expect(self, questions: Iterable[Question]) -> None:
        """A book claims these. It prints what is hard to see, so no short search would tell."""
        self._chances |= dict.fromkeys(map(as_candidate, questions), 1.0)

    def chance(self, question: Question) -> float:
        if question not in self._chances:
            self._chances[question] = _by_short_search(question)
        return self._chances[question]


def _by_short_search(question: Question) -> float:
    """It needs a new graph, since a proof number grows with the work that went into it.

    A hold is judged by the other side's win, whose proof number tells far more.
    """
    position, side, goal = question
    win = Question(position, side if goal.to_win else side.opponent, Goal.WINS)
    graph = Stores(Budget(memory_mb=_MEMORY_MB), tables=False, backend="native").graph
    cost = graph.prove(win, Meter(nodes=_NODES))
    even = _EVEN_FOR_A_WIN if goal.to_win else _EVEN_AGAINST_A_HOLD
    wins = 0.0 if cost is None else even / (even + cost)
    return wins if goal.to_win else 1 - wins

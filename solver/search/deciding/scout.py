"""Finding out, by short searches, which tables the proof of a claim is waiting for."""

import math
from collections.abc import Sequence

from solver.rules import Move
from solver.rules.goals import Question
from solver.rules.lines import positions_along
from solver.search.budget import Budget
from solver.search.deciding.forecast import Forecast
from solver.search.deciding.graphs import GraphAttempt
from solver.search.meter import Meter
from solver.search.stores import Stores

_TURNS, _MEMORY_MB, _CANDIDATES = 4, 256, 12


class Scout:
    """Between its searches it keeps only what is proved, and the costly part of the graph."""

    def __init__(self, question: Question, printed: Sequence[Sequence[Move]]) -> None:
        self._question, self._printed = question, printed
        self._snapshot = b""
        self._forecast = Forecast()
        main_line = positions_along(question.position, next(iter(printed), ()))
        self._forecast.expect(question._replace(position=position) for position in main_line)

    def search(self, meter: Meter, most_positions: float) -> list[tuple[Question, float]] | None:
        """Spend the meter's nodes. None once the claim is settled, with the tables that there are.

        Else the claims in whose tables the work was done, each with its share of that work times
        its chance of being true. Those that must have over `most_positions` are left out.
        """
        rules = self._question.goal.rules
        stores = Stores(Budget(memory_mb=_MEMORY_MB), tables=True, backend="native", rules=rules)
        stores.graph.merge(self._snapshot)
        attempt = GraphAttempt(stores, meter, self._question, self._printed)
        for _ in range(_TURNS):
            attempt.search(int(meter.most_nodes / _TURNS))
            if not attempt.cost:
                return None
        self._snapshot = stores.graph.snapshot()
        candidates = stores.graph.table_candidates(rules, _CANDIDATES, most_positions, math.inf)
        return [
            (question, min(nodes / max(meter.nodes, 1), 1) * self._forecast.chance(question))
            for question, nodes in candidates
        ]

"""The proof graph together with its df-pn's tables, as the store saves them.

They are never saved apart, since df-pn has taken over the graph's wins without their moves.
"""

from solver.proof import Mode
from solver.rules.rule_sets import Rules
from solver.search.backends.graph import ProofGraph
from solver.search.backends.mate_state import MateState
from solver.search.backends.saved import joined, kind_of_mates, kind_of_outcomes, parts_of
from solver.search.store.state import Lender


class OutcomeState:
    """See `State`."""

    can_save_in_query = False
    may_read_tables = True

    def __init__(self, graph: ProofGraph, mates: MateState, rules: Rules) -> None:
        self._graph, self._mates = graph, mates
        self.kind = kind_of_outcomes(rules)
        self._knows_its_changes = True

    def lenders(self) -> list[Lender]:
        """A mate that rests on a table is of no use here, where the mate searches read none."""
        return [Lender(kind_of_mates(Mode.ANY), self._mates.merge, with_tables=False)]

    def snapshot(self) -> bytes:
        self._knows_its_changes = True
        return joined(self._graph.snapshot(), self._mates.snapshot())

    def changes(self) -> bytes | None:
        if not self._knows_its_changes:
            return None
        return joined(self._graph.changes(), self._mates.changes())

    def merge(self, data: bytes) -> None:
        nodes, entries = parts_of(data)
        self._graph.merge(nodes)
        if not self._graph.has_merged:
            raise MemoryError
        self._mates.merge(entries)

    def lend(self) -> bytes:
        """A snapshot that does not go to the store."""
        data, self._knows_its_changes = self.snapshot(), False
        return data

    def take(self, data: bytes) -> None:
        """Merge what does not come from the store."""
        self._knows_its_changes = False
        self.merge(data)

    def clear(self) -> None:
        self._graph.clear()

    def was_false(self) -> bool:
        was_false, self._graph.was_false = self._graph.was_false, False
        return was_false

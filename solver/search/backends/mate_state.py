"""The transposition tables of a search for mates, as the store saves them."""

from solver.proof import Mode
from solver.rules import Move, Position
from solver.rules.rule_sets import Rules
from solver.search import _kernel
from solver.search.backends.packing import move_of_word, points_for_kernel
from solver.search.backends.saved import kind_of_mates, kind_of_outcomes, parts_of
from solver.search.backends.searchers import Searcher
from solver.search.store.state import Lender

#: An entry's priority is the logarithm of its work. One below this is quick to find again.
_LEAST_PRIORITY = 9
#: A snapshot is kept to this share of the memory, and to so many megabytes.
_MEMORY_SHARE, _MOST_MB = 1 / 16, 64


class MateState:
    """See `State`. It must not outlive its back end, whose searcher then goes to another puzzle."""

    can_save_in_query = True

    def __init__(self, searcher: Searcher, mode: Mode) -> None:
        self._searcher, self._mode = searcher, mode
        self._least_priority = _LEAST_PRIORITY
        #: The board that counts as no mate, as the kernel takes it.
        self.barred = ""

    @property
    def kind(self) -> str:
        return kind_of_mates(self._mode, self.barred)

    @property
    def may_read_tables(self) -> bool:
        return self._mode is Mode.ANY and not self.barred

    def lenders(self) -> list[Lender]:
        """The search for who wins proves mates with any move too."""

        def merge(data: bytes) -> None:
            self.merge(parts_of(data)[1], wins=False)

        lenders = [Lender(kind_of_outcomes(rules), merge) for rules in Rules]
        return lenders if self.may_read_tables else []

    def snapshot(self) -> bytes:
        most_bytes = min(self._searcher.memory_mb * _MEMORY_SHARE, _MOST_MB) * (1 << 20)
        while len(data := self._save(everything=True)) > most_bytes:
            self._least_priority += 1
        return data

    def changes(self) -> bytes:
        return self._save(everything=False)

    def merge(self, data: bytes, *, wins: bool = True) -> None:
        """Without `wins`, it leaves out the wins by rule, which rest on a graph."""
        _kernel.merge_entries(self._searcher.handle, data, wins)
        self._searcher.has_grown = True

    def clear(self) -> None:
        _kernel.restart(self._searcher.handle, self._mode is Mode.CHECKS)
        if self.barred:
            _kernel.bar(self._searcher.handle, self.barred)

    def was_false(self) -> bool:
        return False  # A false mate raises an error instead.

    def busiest_line(self, position: Position) -> tuple[Move, ...]:
        """Where df-pn has done the most work that is still open."""
        side = position.side
        words = _kernel.busiest_line(self._searcher.handle, points_for_kernel(position, side))
        return tuple(move_of_word(side, word) for word in memoryview(words).cast("H"))

    def _save(self, *, everything: bool) -> bytes:
        return _kernel.save_entries(self._searcher.handle, self._least_priority, everything)

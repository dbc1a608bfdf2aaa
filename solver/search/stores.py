"""What a `Solver` has learnt: its hash tables and its graph, which share one budget's memory."""

from typing import TYPE_CHECKING, cast

from solver.proof import Mode
from solver.proof.certificate import MOST_NODES
from solver.rules import Colour, Position
from solver.rules.rule_sets import Rules
from solver.search.backends.choice import backend_name, open_backend
from solver.search.backends.interface import BLOCK_CACHE_MB, Backend
from solver.search.budget import Budget

if TYPE_CHECKING:
    from solver.search.backends.graph import ProofGraph
    from solver.search.backends.native import NativeBackend
    from solver.search.backends.outcome_state import OutcomeState

# While it is asked who wins, the mate searches have this share, and the graph the rest.
_FOR_MATES = 1 / 2
# A long search reads many blocks of tables, and as many of bitbases. Each kind may have this share.
# What that is beyond their usual cache comes out of the mates' share.
_FOR_BLOCKS = 1 / 8
# A node of a certificate with cycles, and the checker's notes on it. Even the least memory has
# room for a small certificate.
_BYTES_PER_CERTIFICATE_NODE, _CERTIFICATE_EXTRA_MB = 400, 16


class Stores:
    """Each is made when it is first needed.

    Questions about one side's mates take all the memory, and so do those about who wins. A
    question of another kind than the last therefore starts afresh. So does one under
    other rules.
    """

    def __init__(
        self, budget: Budget, tables: bool, backend: str | None, rules: Rules = Rules.WXF
    ) -> None:
        self.backend = backend_name(backend)
        self.uses_tables, self.rules = tables, rules
        self.memory_mb, self.threads = budget.memory_mb, budget.threads
        cache_mb = max(BLOCK_CACHE_MB, int(self.memory_mb * _FOR_BLOCKS))
        self._cache_mb = cache_mb if self.has_kernel and tables else 0
        self._for_mates: dict[tuple[Colour, Mode, Position | None], Backend] = {}
        self._for_sides: dict[Colour, Backend] = {}
        self._graph: ProofGraph | None = None
        self._outcome_state: OutcomeState | None = None

    @property
    def has_kernel(self) -> bool:
        return self.backend == "native"

    @property
    def most_certificate_nodes(self) -> int:
        """What the memory has room for."""
        room = (self.memory_mb + _CERTIFICATE_EXTRA_MB) << 20
        return min(room // _BYTES_PER_CERTIFICATE_NODE, MOST_NODES)

    def use_rules(self, rules: Rules) -> None:
        """For the questions of who wins."""
        if rules is not self.rules:
            self.rules = rules
            self._forget_outcomes()

    def _forget_outcomes(self) -> None:
        self._for_sides, self._graph, self._outcome_state = {}, None, None

    def for_mates(self, attacker: Colour, mode: Mode, barred: Position | None = None) -> Backend:
        """With `barred`, for the mates that never pass through that position."""
        key = attacker, mode, barred
        if key not in self._for_mates:
            self._for_mates = {}
            self._forget_outcomes()
            self._for_mates[key] = open_backend(self.backend, mode, self.memory_mb, self.threads)
            if barred:
                self._for_mates[key].bar(barred)
        return self._for_mates[key]

    def for_side(self, side: Colour) -> Backend:
        """For its mates, while it is asked who wins.

        It reads no tables: it would write their mates out in full, which takes the checker
        seconds. The graph finds such a mate, and leaves the rest of it to the table.
        """
        # The kernel turns Black's board over, so there one back end serves both sides.
        key, backends = (Colour.RED, 1) if self.has_kernel else (side, 2)
        if key not in self._for_sides:
            self._for_mates = {}
            for_blocks = 2 * max(0, self._cache_mb - BLOCK_CACHE_MB)
            memory_mb = int(self.memory_mb * _FOR_MATES / backends) - for_blocks
            self._for_sides[key] = open_backend(self.backend, Mode.ANY, memory_mb, self.threads)
        return self._for_sides[key]

    def for_outcomes(self) -> "NativeBackend":
        """That of both sides. It needs the kernel."""
        return cast("NativeBackend", self.for_side(Colour.RED))

    @property
    def graph(self) -> "ProofGraph":
        """It needs the kernel."""
        from solver.search.backends.graph import ProofGraph

        if self._graph is None:
            memory_mb = self.memory_mb * (1 - _FOR_MATES)
            self._graph = ProofGraph(self.for_outcomes(), self.threads, memory_mb, self._cache_mb)
        return self._graph

    @property
    def outcome_state(self) -> "OutcomeState":
        """The graph and its back end, to be saved. It needs the kernel."""
        from solver.search.backends.outcome_state import OutcomeState

        if self._outcome_state is None:
            self._outcome_state = OutcomeState(self.graph, self.for_outcomes().state, self.rules)
        return self._outcome_state

"""Looking for a mate, and then for the shortest."""

from collections.abc import Iterator

from solver.proof import Claim, ClaimCertificate, Mode, Value
from solver.rules import Move, Position
from solver.rules.rule_sets import BOTH
from solver.search.backends.interface import MAX_MATE
from solver.search.checking import is_accepted
from solver.search.deciding.attempts import Attempt
from solver.search.deciding.evidence import Evidence
from solver.search.mates.query import MateQuery
from solver.search.mates.search import MateSearch
from solver.search.meter import Meter
from solver.search.stores import Stores


class MateAttempt(Attempt):
    """For the side to move; with `move`, for the mates that begin with it."""

    def __init__(
        self,
        stores: Stores,
        meter: Meter,
        position: Position,
        move: Move | None,
        hint: tuple[Move, ...],
    ) -> None:
        super().__init__(stores, meter)
        self.position, self.side, self.hint = position, position.side, hint
        self._among = (move,) if move else ()
        self._search: MateSearch | None = None
        self._turns: Iterator[None] = iter(())
        # The length that the present search is to improve on, or to prove the least.
        self._bound: int | None = None

    def advance(self, nodes: int, known: Evidence | None, most_checked: int) -> Evidence | None:
        length = known.length if known else None
        if self._search is None or (length and self._bound is None):
            self._begin(length)
        turn = self.meter.part()
        for _ in self._turns:
            if turn.nodes >= nodes:
                return None
        return self.conclude()

    def conclude(self) -> Evidence | None:
        search, self._search = self._search, None
        if search is None:
            return None
        found = search.solution()
        self.is_over = found.mate is None or found.shortest or self._bound is not None
        if found.mate is None or (found.mate == self._bound and not found.shortest):
            return None
        search.finish(keys=False)
        found = search.solution()
        if found.certificate is None:
            self.is_over = True
            return None
        certificate = ClaimCertificate(
            claim=Claim.MATE,
            side=self.side,
            fen=self.position.fen(),
            nodes=found.certificate.nodes,
            mate=found.mate,
            rules=BOTH,
        )
        if self._among and certificate.nodes[0].move != self._among[0].iccs:
            raise RuntimeError("internal error: the certificate is for another first move")
        self.checked += len(certificate.nodes)
        if not is_accepted(certificate, self.meter.overtime()):
            return None
        return Evidence(
            at_least=Value.WIN,
            write=lambda: certificate,
            length=found.mate,
            exact=found.shortest,
            line=found.line,
        )

    def _begin(self, length: int | None) -> None:
        self._bound = None if length is None else min(length, MAX_MATE)
        query = MateQuery(
            self.position,
            Mode.ANY,
            max_mate=self._bound,
            first=length is None,
            certify=True,
            hint=self.hint,
            among=self._among,
        )
        self._search = MateSearch(query, self.stores.for_side(self.side), self.meter)
        self._turns = self._search.turns()

"""Proving a win, or that a side holds, on the proof graph."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from solver.proof import Claim, ClaimCertificate, ProofError, Value
from solver.proof.certificate import mate_heights
from solver.proof.checkers.rule_win import QUIET_DEFENCE
from solver.proof.lines import winning_line
from solver.rules import Colour, Move, Position
from solver.rules.goals import Goal, Question
from solver.rules.rule_sets import BOTH, Rules
from solver.search.backends.graph import BrokenProofError, Detail, Strategy
from solver.search.checking import is_accepted
from solver.search.deciding import lines
from solver.search.deciding.attempts import Attempt
from solver.search.deciding.evidence import Evidence
from solver.search.deciding.kills import with_kills
from solver.search.mates.hints import Hint
from solver.search.meter import Meter
from solver.search.stores import Stores
from solver.text import code_of

#: A certificate for a file leaves nothing to the tables, unless it would pass this many nodes,
#: or the memory.
MOST_WHOLE_NODES = 100_000
# Writing for a file comes after the budget, so it has limits of its own.
_MOST_NODES_TO_WRITE = 100_000_000
_SHARE_FOR_THE_HINT = 0.8


class GraphAttempt(Attempt):
    """`printed` are lines from the question's position, to be proved from their ends."""

    def __init__(
        self, stores: Stores, meter: Meter, question: Question, printed: Iterable[Sequence[Move]]
    ) -> None:
        super().__init__(stores, meter)
        self.question = question
        self._hint = Hint(question.position, question.side, printed)
        #: Once the checker has accepted it: the certificate, and the mate from each of its nodes.
        self.accepted: tuple[ClaimCertificate, dict[int, int]] | None = None
        self._too_large_for = -1
        self._has_begun_again = False

    def advance(self, nodes: int, known: Evidence | None, most_checked: int) -> Evidence | None:
        self.search(nodes)
        if self.cost != 0:
            self.is_over = self.has_failed = self.cost is None
            return None
        try:
            return self._write_out(most_checked)
        except BrokenProofError:
            self._begin_again()
        except ProofError:
            # Only nodes from elsewhere excuse a rejected proof. Anything else is a fault in xq.
            if not self.stores.graph.has_merged:
                raise
            self._begin_again()
        return None

    def search(self, nodes: int) -> None:
        """Only search, and set `cost`. Nothing is checked, so nothing is known by this."""
        turn = self.meter.part(most_nodes=nodes)
        self._hint.follow(self._proves, self.meter, int(nodes * _SHARE_FOR_THE_HINT))
        self.cost = self.stores.graph.prove(self.question, turn)

    def _proves(self, position: Position, meter: Meter, printed: tuple[Move, ...]) -> bool | None:
        for reached in (*map(position.play_unchecked, printed), position):
            cost = self.stores.graph.prove(self.question._replace(position=reached), meter)
            if cost != 0:
                return False if cost is None else None
        return True

    def _begin_again(self) -> None:
        graph = self.stores.graph
        graph.was_false |= graph.has_merged
        graph.clear()
        self.is_over, self._has_begun_again = self._has_begun_again, True

    def _write_out(self, most_checked: int) -> Evidence | None:
        extra = self.meter.overtime()
        strategy = self.stores.graph.strategy(self.question, extra, Detail.SHORTEST, most_checked)
        if strategy is None:
            self.meter.charge(extra.nodes)
            # It is worth another try only if more may be checked by then.
            self.is_over = most_checked <= self._too_large_for
            self._too_large_for = most_checked
            return None
        self.is_over = True
        self.checked += len(strategy.nodes)
        return self._checked(strategy)

    def _checked(self, strategy: Strategy) -> Evidence | None:
        position, side, goal = self.question
        to_win = goal.to_win
        roots = [0] if strategy.first is None else strategy.first.values()
        heights = mate_heights(strategy.nodes, roots, strategy.table_mates) if to_win else {}
        claim, length = Claim.RULE_WIN if to_win else Claim.HOLDS, None
        if to_win and all(root in heights for root in roots):
            claim, length = Claim.MATE, max((heights[root] for root in roots), default=0)
        claimed = ClaimCertificate(
            claim=claim, side=side, fen=position.fen(), nodes=(), mate=length
        )
        certificate = self._accepted(claimed, strategy)
        if certificate is None:
            return None
        self.accepted, rules = (certificate, heights), certificate.rule_sets
        line = winning_line(certificate, heights) if to_win else ()
        return Evidence(
            at_least=Value.WIN if to_win else Value.DRAW,
            write=partial(
                write_for_file, self.stores, self.meter, replace(claimed, rules=rules), strategy
            ),
            length=length,
            rules=rules,
            line=line or lines.first_move(strategy),
            tables=frozenset(filter(self._is_read, strategy.materials)),
            by_bitbase=strategy.uses_bitbase,
            by_threats=to_win and rules != BOTH,
            move_in=None if to_win else lines.Follower(position, strategy),
        )

    def _accepted(self, claimed: ClaimCertificate, strategy: Strategy) -> ClaimCertificate | None:
        """A win is first taken to need only perpetual check, which both sets of rules forbid."""
        if self.question.goal.to_win and not strategy.needs_chinese_rules:
            certificate = _certificate(claimed, strategy)
            try:
                return certificate if is_accepted(certificate, self.meter.overtime()) else None
            except ProofError as error:
                if code_of(error) != QUIET_DEFENCE:
                    raise
        certificate = _certificate(replace(claimed, rules=frozenset({self.stores.rules})), strategy)
        return certificate if is_accepted(certificate, self.meter.overtime()) else None

    def _is_read(self, table: str) -> bool:
        """Whether nodes of this material may rest on a file, not on the opponent's harmlessness."""
        red, black = table.split("v")
        enemy = black if self.question.side is Colour.RED else red
        return self.stores.uses_tables and (
            self.question.goal.to_win or bool(set(enemy) & set("RCNP"))
        )


def write_for_file(
    stores: Stores, meter: Meter, claimed: ClaimCertificate, like: Strategy | None = None
) -> ClaimCertificate | None:
    """`claimed`, with the nodes from the graph or a table. It is whole if it is small enough."""
    goal = Goal.of(stores.rules, to_win=claimed.claim is not Claim.HOLDS)
    question = Question(Position.from_fen(claimed.fen), claimed.side, goal)

    def written(detail: Detail, most_nodes: int) -> Strategy | None:
        extra = Meter(nodes=_MOST_NODES_TO_WRITE, stop=meter.stop)
        try:
            return stores.graph.strategy(question, extra, detail, most_nodes, like)
        except BrokenProofError:
            return None

    room = stores.most_certificate_nodes
    # A draw has two certificates.
    strategy = written(Detail.WHOLE, min(MOST_WHOLE_NODES, room // 2))
    strategy = strategy or written(Detail.TABLE_NODES, room)
    return None if strategy is None else _certificate(claimed, strategy)


def _certificate(claimed: ClaimCertificate, strategy: Strategy) -> ClaimCertificate:
    certificate = replace(claimed, nodes=strategy.nodes, first=strategy.first)
    may_have_kills = claimed.claim is Claim.RULE_WIN and Rules.WXF not in claimed.rule_sets
    return with_kills(certificate) if may_have_kills else certificate

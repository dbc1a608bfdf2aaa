"""What is proved for one side, and the `Outcome` that both sides' evidence makes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from solver.proof import Claim, ClaimCertificate, Outcome, Value
from solver.proof.certificate import ProofNode
from solver.proof.claims import TableNode
from solver.rules import Colour, Move, Position

_STRENGTH = {Claim.HOLDS: 0, Claim.RULE_WIN: 1, Claim.MATE: 2}


@dataclass(frozen=True, slots=True, kw_only=True)
class Evidence:
    """A claim that the checker has accepted, or that was read from a table."""

    claim: Claim
    #: Writes its certificate in the form for files; None if that takes too long.
    write: Callable[[], ClaimCertificate | None]
    #: For a mate: the winner's moves at most, and whether no mate is shorter.
    length: int | None = None
    exact: bool = False
    line: tuple[Move, ...] = ()
    tables: frozenset[str] = frozenset()
    #: For holding: the side's move in a position, where the proof has one.
    move_in: Callable[[Position], Move | None] | None = None

    @property
    def wins(self) -> bool:
        return self.claim is not Claim.HOLDS

    @property
    def merit(self) -> tuple[int, int, bool]:
        """More is better for its side. Of equal results, more is better known."""
        return _STRENGTH[self.claim], -(self.length or 0), self.exact


def outcome_of(position: Position, evidence: Mapping[Colour, Evidence]) -> Outcome:
    """The bounds and the length. The caller adds the line."""
    own, other = evidence.get(position.side), evidence.get(position.side.opponent)
    if own and other and (own.wins or other.wins):
        raise RuntimeError(f"internal error: both sides have a claim in {position.fen()}")
    at_least, at_most = Value.LOSS, Value.WIN
    if own:
        at_least = Value.WIN if own.wins else Value.DRAW
    if other:
        at_most = Value.LOSS if other.wins else Value.DRAW
    win = next((each for each in evidence.values() if each.wins), None)
    return Outcome(
        position=position,
        at_least=at_least,
        at_most=at_most,
        length=win.length if win else None,
        exact=bool(win and win.exact),
        tables=tuple(sorted({name for each in evidence.values() for name in each.tables})),
    )


def by_move(position: Position, move: Move, after: Evidence) -> Evidence:
    """The mover's evidence in `position`, from its evidence for the position after `move`."""

    def write() -> ClaimCertificate | None:
        rest = after.write()
        if rest is None:
            return None
        root = ProofNode(move.iccs, _shifted_replies(rest.first or {}, 1))
        nodes = (root, *_shifted(rest, 1))
        return replace(rest, fen=position.fen(), nodes=nodes, first=None, mate=length)

    length = None if after.length is None else after.length + 1
    return replace(after, write=write, length=length, line=(move, *after.line))


def against_all(position: Position, answers: Mapping[Move, Evidence]) -> Evidence:
    """The waiting side's evidence in `position`, from its evidence after each legal move.

    Either all the answers win, or none is a win by rule: such a proof may chase, and so need not
    pass as one of holding.
    """
    side = position.side.opponent

    def write() -> ClaimCertificate | None:
        first: dict[str, int] = {}
        nodes: list[ProofNode | TableNode] = []
        for move, answer in answers.items():
            rest = answer.write()
            if rest is None:
                return None
            first[move.iccs] = len(nodes)
            nodes += _shifted(rest, len(nodes))
        return ClaimCertificate(
            claim=claim, side=side, fen=position.fen(), nodes=tuple(nodes), first=first, mate=length
        )

    claim = Claim.MATE
    length: int | None = 0
    if not answers:
        return Evidence(claim=claim, write=write, length=length, exact=True)
    # The longest defence is exact if its own length is: no other can last longer than its bound.
    best = min(answers, key=lambda move: (answers[move].merit[:2], not answers[move].exact))
    claim, length = answers[best].claim, answers[best].length
    tables = frozenset(name for answer in answers.values() for name in answer.tables)
    return replace(answers[best], write=write, line=(best, *answers[best].line), tables=tables)


def _shifted(certificate: ClaimCertificate, by: int) -> list[ProofNode | TableNode]:
    return [
        node
        if isinstance(node, TableNode)
        else node._replace(replies=_shifted_replies(node.replies, by))
        for node in certificate.nodes
    ]


def _shifted_replies(replies: dict[str, int], by: int) -> dict[str, int]:
    return {reply: child + by for reply, child in replies.items()}

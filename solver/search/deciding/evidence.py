"""What is proved for one side, and the `Outcome` that both sides' evidence makes."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain

from solver.proof import Claim, ClaimCertificate, Outcome, Value
from solver.proof.certificate import Kills, Node, ProofNode, shifted, shifted_by
from solver.proof.packed import kept
from solver.rules import Colour, Move, Position
from solver.rules.bounds import Bounds
from solver.rules.rule_sets import BOTH


@dataclass(frozen=True, slots=True, kw_only=True)
class Evidence(Bounds):
    """A lower bound for one side that the checker has accepted, or that was read from a table."""

    #: Writes its certificate in the form for files; None if that takes too long.
    write: Callable[[], ClaimCertificate | None]
    line: tuple[Move, ...] = ()
    tables: frozenset[str] = frozenset()
    by_bitbase: bool = False
    by_threats: bool = False
    #: For holding: the side's move in a position, where the proof has one.
    move_in: Callable[[Position], Move | None] | None = None

    @property
    def claim(self) -> Claim:
        return claim_of(self)

    @property
    def wins(self) -> bool:
        return self.at_least is Value.WIN

    @property
    def merit(self) -> tuple[bool, bool, int, bool]:
        """More is better for its side. Of equal results, more is better known."""
        return self.wins, *self.sharpness()


def claim_of(bounds: Bounds) -> Claim:
    """What a certificate of a lower bound above a loss shows."""
    if bounds.at_least is not Value.WIN:
        return Claim.HOLDS
    return Claim.RULE_WIN if bounds.length is None else Claim.MATE


def outcome_of(position: Position, evidence: Mapping[Colour, Evidence]) -> Outcome:
    """The bounds and the length. The caller adds the line."""
    own, other = (evidence.get(side, Bounds()) for side in (position.side, position.side.opponent))
    bounds = own.narrowed(other.for_opponent())
    if bounds is None:
        raise RuntimeError(f"internal error: both sides have a claim in {position.fen()}")
    tables = sorted({name for each in evidence.values() for name in each.tables})
    by_bitbase = any(each.by_bitbase for each in evidence.values())
    by_threats = any(each.by_threats for each in evidence.values())
    return Outcome(
        position=position,
        tables=tuple(tables),
        by_bitbase=by_bitbase,
        by_threats=by_threats,
        **bounds.fields(),
    )


def by_move(position: Position, move: Move, after: Evidence) -> Evidence:
    """The mover's evidence in `position`, from its evidence for the position after `move`."""

    def write() -> ClaimCertificate | None:
        rest = after.write()
        if rest is None:
            return None
        root = ProofNode(move.iccs, shifted_by(rest.first or {}, 1))
        nodes = kept(chain([root], shifted(rest.nodes, 1)))
        kills = _shifted_kills(rest, 1)
        return replace(rest, fen=position.fen(), nodes=nodes, first=None, mate=length, kills=kills)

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
        parts: list[Iterator[Node]] = []
        kills: Kills = {}
        count = 0
        for move, answer in answers.items():
            rest = answer.write()
            if rest is None:
                return None
            first[move.iccs] = count
            kills |= _shifted_kills(rest, count)
            parts.append(shifted(rest.nodes, count))
            count += len(rest.nodes)
        return ClaimCertificate(
            claim=claim,
            side=side,
            fen=position.fen(),
            nodes=kept(chain(*parts)),
            first=first,
            mate=length,
            rules=rules,
            kills=kills,
        )

    claim = Claim.MATE
    length: int | None = 0
    rules = BOTH.intersection(*(answer.rules for answer in answers.values()))
    if not answers:
        return Evidence(at_least=Value.WIN, write=write, length=length, exact=True)
    # The longest defence is exact if its own length is: no other can last longer than its bound.
    best = min(answers, key=lambda move: (answers[move].merit[:-1], not answers[move].exact))
    claim, length = answers[best].claim, answers[best].length
    tables = frozenset(name for answer in answers.values() for name in answer.tables)
    line, by_threats = (
        (best, *answers[best].line),
        any(each.by_threats for each in answers.values()),
    )
    return replace(
        answers[best], write=write, line=line, tables=tables, rules=rules, by_threats=by_threats
    )


def _shifted_kills(certificate: ClaimCertificate, by: int) -> Kills:
    return {index + by: mate for index, mate in certificate.kills.items()}

"""Checking a file of certificates."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from solver.formats.certificates import read_documents
from solver.proof import (
    Certificate,
    Checker,
    Claim,
    Proof,
    ProofError,
    read_certificate,
    verify_claim,
)
from solver.proof.compact import Compact
from solver.rules import InputError
from solver.rules.rule_sets import Rules, listed
from solver.text import Message

#: Is told now and then how many positions of a certificate are checked.
Progress = Callable[[int], None]


@dataclass(frozen=True, slots=True)
class Accepted:
    #: It may lack its nodes.
    certificate: Proof
    #: For a mate, the moves on its longest line.
    longest: int | None
    tables: list[str]
    #: The positions that were checked, where the checker has counted them.
    nodes: int | None
    checker: Checker

    @property
    def shortest(self) -> bool:
        return self.certificate.claim is Claim.MATE and self.certificate.refutation is not None

    def to_json(self) -> dict[str, Any]:
        proof = self.certificate
        return {
            "fen": proof.fen,
            "claim": str(proof.claim),
            "side": str(proof.side),
            "mode": str(proof.mode),
            "rules": listed(proof.rule_sets),
            "tables": self.tables,
            "mate": proof.mate,
            "longest": self.longest,
            "shortest": self.shortest,
            "all_keys": self.shortest and bool(proof.keys),
            "keys": sorted(proof.keys or ()),
            "no_mate_within": proof.no_mate_within,
            "no_mate_at_all": proof.claim is Claim.NO_MATE and proof.no_mate_within is None,
            "nodes": self.nodes,
            "checker": str(self.checker),
        }


@dataclass(frozen=True, slots=True)
class Checked:
    number: int
    place: str
    #: A `ProofError` rejects it. After an `InputError` it is neither accepted nor rejected.
    result: Accepted | ProofError | InputError


def verify_file(
    source: str,
    only: int | None = None,
    on_progress: Progress | None = None,
    rules: Rules | None = None,
    checker: Checker | None = None,
) -> Iterator[Checked]:
    """Check each certificate of a file, or of `-`. Raises `InputError` if it cannot be read."""
    number = 0
    for number, (place, data) in enumerate(read_documents(source), 1):
        if only in (None, number):
            yield Checked(number, place, _result(data, on_progress, rules, checker))
    if only and only > number:
        raise InputError(
            Message(
                "{source}: there is no record {number}; it has {count}",
                code="no-such-record",
                source=source,
                number=only,
                count=number,
            )
        )


def _result(
    data: object, on_progress: Progress | None, rules: Rules | None, checker: Checker | None
) -> Accepted | ProofError | InputError:
    if isinstance(data, InputError):
        return data
    used = checker or Checker.fastest()
    try:
        if isinstance(data, Compact) and used is Checker.NATIVE and not rules:
            from solver.proof.checkers.native import check_natively

            # Its nodes never become Python objects.
            heading = data.heading()
            return Accepted(heading, *check_natively(data, heading, on_progress), used)
        proof = data.proof() if isinstance(data, Compact) else read_certificate(data)
        if rules and not isinstance(proof, Certificate):
            proof = replace(proof, rules=frozenset({rules}))
        longest = verify_claim(proof, on_progress, checker)
        return Accepted(proof, longest, proof.tables(), None, used)
    except (ProofError, InputError) as error:
        return error

"""Checking a file of certificates."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from solver.formats.certificates import read_documents
from solver.proof import (
    ClaimCertificate,
    Proof,
    ProofError,
    read_certificate,
    verify_claim,
)
from solver.rules import InputError
from solver.rules.rule_sets import Rules, listed
from solver.text import Message

#: Is told now and then how many nodes of a certificate are checked, and how many it has.
Progress = Callable[[int, int], None]


@dataclass(frozen=True, slots=True)
class Accepted:
    certificate: Proof
    #: For a mate, the moves on its longest line.
    longest: int | None

    def to_json(self) -> dict[str, Any]:
        proof = self.certificate
        return {
            "fen": proof.fen,
            "claim": str(proof.claim),
            "side": str(proof.side),
            "mode": str(proof.mode),
            "rules": listed(proof.rule_sets),
            "tables": proof.tables(),
            "mate": proof.mate,
            "longest": self.longest,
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
) -> Iterator[Checked]:
    """Check each certificate of a file, or of `-`. Raises `InputError` if it cannot be read."""
    number = 0
    for number, (place, data) in enumerate(read_documents(source), 1):
        if only in (None, number):
            yield Checked(number, place, _result(data, on_progress, rules))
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
    data: object, on_progress: Progress | None, rules: Rules | None
) -> Accepted | ProofError | InputError:
    if isinstance(data, InputError):
        return data

    def report(done: int) -> None:
        if on_progress:
            on_progress(done, len(certificate.nodes))

    try:
        certificate = read_certificate(data)
        if rules and isinstance(certificate, ClaimCertificate):
            certificate = replace(certificate, rules=frozenset({rules}))
        return Accepted(certificate, verify_claim(certificate, report))
    except (ProofError, InputError) as error:
        return error

"""Checking a certificate, by the checker of its claim."""

from solver.proof.certificate import Certificate, ProofError
from solver.proof.checkers.holds import check_holds
from solver.proof.checkers.mate import longest_mate, verify_version_1
from solver.proof.checkers.rule_win import check_rule_win
from solver.proof.checkers.table_nodes import check_table_nodes
from solver.proof.checkers.walk import Progress, Walk
from solver.proof.claims import Claim, ClaimCertificate
from solver.text import Message


def verify(certificate: Certificate | ClaimCertificate, on_progress: Progress | None = None) -> int:
    """Return the length of a mate's longest line, or raise `ProofError` saying where it fails."""
    if isinstance(certificate, Certificate):
        return verify_version_1(certificate, on_progress)
    longest = verify_claim(certificate, on_progress)
    if longest is None:
        raise ProofError(Message("the certificate claims no mate", code="not-proved"))
    return longest


def verify_claim(certificate: ClaimCertificate, on_progress: Progress | None = None) -> int | None:
    """Raise `ProofError`, saying where, unless the certificate proves its claim.

    For a mate, return the moves on its longest line. Raises `InputError` if it rests on a table
    that is not built: then it is neither accepted nor rejected.
    """
    claim = Claim(certificate.claim)
    walk = Walk(
        certificate.fen,
        certificate.nodes,
        side=certificate.side,
        first=certificate.first,
        cycles=claim is not Claim.MATE,
        on_progress=on_progress,
    )
    if claim is Claim.RULE_WIN:
        check_rule_win(walk)
    elif claim is Claim.HOLDS:
        check_holds(walk)
    table_mates = check_table_nodes(walk, claim)
    if claim is not Claim.MATE:
        return None
    longest = longest_mate(walk, table_mates)
    if certificate.mate is not None and longest > certificate.mate:
        raise ProofError(
            Message(
                "it claims mate in {claimed}, but a line takes {longest} moves",
                code="too-long",
                claimed=certificate.mate,
                longest=longest,
            )
        )
    return longest

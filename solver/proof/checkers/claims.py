"""Checking a certificate, by the checker of its claim."""

from solver.proof.certificate import Claim, Proof, ProofError
from solver.proof.checkers.mate import check_mate
from solver.proof.checkers.table_nodes import check_table_nodes
from solver.proof.checkers.walk import Progress, Walk
from solver.text import Message


def verify(certificate: Proof, on_progress: Progress | None = None) -> int:
    """Return the length of a mate's longest line, or raise `ProofError` saying where it fails."""
    longest = verify_claim(certificate, on_progress)
    if longest is None:
        raise ProofError(Message("the certificate claims no mate", code="not-proved"))
    return longest


def verify_claim(certificate: Proof, on_progress: Progress | None = None) -> int | None:
    """Raise `ProofError`, saying where, unless the certificate proves its claim.

    For a mate, return the moves on its longest line. Raises `InputError` if it rests on a table
    that is not built: then it is neither accepted nor rejected.
    """
    claim, walk = Claim(certificate.claim), Walk(certificate, on_progress)
    if claim is Claim.RULE_WIN:
        from solver.proof.checkers.rule_win import check_rule_win

        check_rule_win(certificate, walk)
    elif claim is Claim.HOLDS:
        from solver.proof.checkers.holds import check_holds

        for rules in sorted(certificate.rule_sets):
            check_holds(walk, rules)
    table_mates = check_table_nodes(walk, claim, certificate.rule_sets)
    return check_mate(certificate, walk, table_mates) if claim is Claim.MATE else None

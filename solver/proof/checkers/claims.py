"""Checking a certificate, by the checkers of its claims."""

import os
from enum import StrEnum
from functools import cache
from importlib.util import find_spec

from solver.proof.certificate import Claim, Proof, ProofError
from solver.proof.checkers.walk import Progress, Walk
from solver.text import Message

#: Up to so many nodes, a rejection gets the Python checker's words, which name the line.
_MOST_EXPLAINED = 200_000


class Checker(StrEnum):
    #: The definition.
    PYTHON = "python"
    NATIVE = "native"

    @staticmethod
    def fastest() -> "Checker":
        """Of those that are installed, and that `XQ_BACKEND` allows."""
        is_native = os.environ.get("XQ_BACKEND") != "python" and native_is_built()
        return Checker.NATIVE if is_native else Checker.PYTHON


@cache
def native_is_built() -> bool:
    return find_spec("solver.proof._checker") is not None


def verify(
    certificate: Proof, on_progress: Progress | None = None, checker: Checker | None = None
) -> int:
    """Return the length of a mate's longest line, or raise `ProofError` saying where it fails."""
    longest = verify_claim(certificate, on_progress, checker)
    if longest is None:
        raise ProofError(Message("the certificate claims no mate", code="not-proved"))
    return longest


def verify_claim(
    certificate: Proof, on_progress: Progress | None = None, checker: Checker | None = None
) -> int | None:
    """Raise `ProofError`, saying where, unless the certificate proves its claim.

    For a mate, return the moves on its longest line. Raises `InputError` if it rests on a table
    that is not built: then it is neither accepted nor rejected.
    """
    if Checker(checker or Checker.fastest()) is Checker.PYTHON:
        return _in_python(certificate, on_progress)
    from solver.proof.checkers.native import check_natively
    from solver.proof.compact import Compact

    try:
        return check_natively(Compact.of(certificate), certificate, on_progress).longest
    except ProofError:
        size = len(certificate.nodes) + len(certificate.refutation or b"")
        if checker is None and size <= _MOST_EXPLAINED:
            _in_python(certificate, on_progress)
        raise


def _in_python(proof: Proof, on_progress: Progress | None) -> int | None:
    longest = None if proof.claim is Claim.NO_MATE else _check_strategy(proof, on_progress)
    if proof.refutation is not None:
        from solver.proof.checkers.no_mate import check_refutation

        check_refutation(proof, on_progress)
    return longest


def _check_strategy(proof: Proof, on_progress: Progress | None) -> int | None:
    from solver.proof.checkers.mate import check_mate
    from solver.proof.checkers.table_nodes import check_table_nodes

    claim, walk = Claim(proof.claim), Walk(proof, on_progress)
    if claim is Claim.RULE_WIN:
        from solver.proof.checkers.rule_win import check_rule_win

        check_rule_win(proof, walk)
    elif claim is Claim.HOLDS:
        from solver.proof.checkers.holds import check_holds

        for rules in sorted(proof.rule_sets):
            check_holds(walk, rules)
    table_mates = check_table_nodes(walk, proof)
    return check_mate(proof, walk, table_mates) if claim is Claim.MATE else None

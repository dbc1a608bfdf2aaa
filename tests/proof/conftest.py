"""In these tests the Python checker has its say on all that the native one accepts or rejects."""

import pytest

from solver.proof import Checker, ProofError, verify_claim
from solver.proof.checkers import native


@pytest.fixture(autouse=True)
def both_checkers(monkeypatch):
    check_natively = native.check_natively

    def compared(compact, heading, on_progress):
        def in_python():
            return verify_claim(compact.proof(), None, Checker.PYTHON)

        try:
            accepted = check_natively(compact, heading, on_progress)
        except ProofError:
            with pytest.raises(ProofError):
                in_python()
            raise
        assert in_python() == accepted.longest
        return accepted

    monkeypatch.setattr(native, "check_natively", compared)

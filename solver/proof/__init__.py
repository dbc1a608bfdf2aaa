"""Results, certificates and their checkers. Loads neither the search, the kernel nor networkx.

Reading a file needs only `Mode`, so the other modules are imported when a name is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from solver.proof.certificate import Certificate, Mode, ProofError

if TYPE_CHECKING:
    from solver.proof.checkers.claims import verify, verify_claim
    from solver.proof.claims import Claim, ClaimCertificate, read_certificate
    from solver.proof.graph import move_tree
    from solver.proof.outcome import Outcome, Value
    from solver.proof.solution import Result, Solution

__all__ = [
    "Certificate",
    "Claim",
    "ClaimCertificate",
    "Mode",
    "Outcome",
    "ProofError",
    "Result",
    "Solution",
    "Value",
    "move_tree",
    "read_certificate",
    "verify",
    "verify_claim",
]

_MODULES = {
    **dict.fromkeys(("verify", "verify_claim"), "checkers.claims"),
    **dict.fromkeys(("Claim", "ClaimCertificate", "read_certificate"), "claims"),
    **dict.fromkeys(("Outcome", "Value"), "outcome"),
    **dict.fromkeys(("Result", "Solution"), "solution"),
    "move_tree": "graph",
}

if not TYPE_CHECKING:  # mypy would take any misspelt name for one of these.

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})

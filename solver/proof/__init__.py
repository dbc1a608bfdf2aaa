"""Results, certificates and their checkers. Loads neither the search, the kernel nor networkx.

Reading a file needs only `Mode`, so the other modules are imported when a name is first used.
"""

from typing import TYPE_CHECKING

from solver.lazy import lazy_names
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

_HOMES = {
    **dict.fromkeys(("verify", "verify_claim"), "checkers.claims"),
    **dict.fromkeys(("Claim", "ClaimCertificate", "read_certificate"), "claims"),
    **dict.fromkeys(("Outcome", "Value"), "outcome"),
    **dict.fromkeys(("Result", "Solution"), "solution"),
    "move_tree": "graph",
}

if not TYPE_CHECKING:
    __getattr__, __dir__ = lazy_names(__name__, _HOMES)

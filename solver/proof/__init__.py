"""Results, certificates and their checkers. Loads neither the search, the kernel nor networkx."""

from solver.proof.certificate import Certificate, Mode, ProofError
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

"""Results, certificates and their checker. Loads neither the search, the kernel nor networkx."""

from solver.proof.certificate import Certificate, Mode, ProofError
from solver.proof.checkers.mate import verify
from solver.proof.graph import move_tree
from solver.proof.solution import Result, Solution

__all__ = ["Certificate", "Mode", "ProofError", "Result", "Solution", "move_tree", "verify"]

"""`solve` for a whole answer about mate, `Prover` for single questions, `decide` for who wins."""

from solver.search.backends.choice import perft
from solver.search.budget import Budget, OutOfBudgetError
from solver.search.deciding import decide
from solver.search.prover import Prover
from solver.search.solving import solve

__all__ = ["Budget", "OutOfBudgetError", "Prover", "decide", "perft", "solve"]

"""Mate search: `solve` for a whole answer, `Prover` for single questions."""

from solver.search.backends.choice import perft
from solver.search.budget import Budget, OutOfBudgetError
from solver.search.prover import Prover
from solver.search.strategy import solve

__all__ = ["Budget", "OutOfBudgetError", "Prover", "perft", "solve"]

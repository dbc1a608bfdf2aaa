"""`solve` for a whole answer about mate, `Prover` for single questions, `decide` for who wins."""

from typing import TYPE_CHECKING

from solver.lazy import lazy_names

if TYPE_CHECKING:
    from solver.search.backends.choice import perft
    from solver.search.budget import Budget, OutOfBudgetError
    from solver.search.deciding import decide
    from solver.search.prover import Prover
    from solver.search.solving import solve

__all__ = ["Budget", "OutOfBudgetError", "Prover", "decide", "perft", "solve"]

_HOMES = {
    "Budget": "budget",
    "OutOfBudgetError": "budget",
    "Prover": "prover",
    "decide": "deciding",
    "perft": "backends.choice",
    "solve": "solving",
}

if not TYPE_CHECKING:
    __getattr__, __dir__ = lazy_names(__name__, _HOMES)

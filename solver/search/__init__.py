"""`solve` for a whole answer about mate, `Prover` for single questions, `decide` for who wins."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from solver.search.backends.choice import perft
    from solver.search.budget import Budget, OutOfBudgetError
    from solver.search.deciding import decide
    from solver.search.prover import Prover
    from solver.search.solving import solve

__all__ = ["Budget", "OutOfBudgetError", "Prover", "decide", "perft", "solve"]

# Each name is imported when it is first used, so that a command starts with only what it needs.
_HOMES = {
    "Budget": "budget",
    "OutOfBudgetError": "budget",
    "Prover": "prover",
    "decide": "deciding",
    "perft": "backends.choice",
    "solve": "solving",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        globals()[name] = value
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

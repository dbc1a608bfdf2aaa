"""Building endgame tables: what is needed, what it costs, and doing it. See `docs/tables.md`."""

from solver.search.endgames.building import build
from solver.search.endgames.claims import build_scope_in_passing, step_in_passing
from solver.search.endgames.planning import Plan, plan_for
from solver.search.endgames.providing import Provision, provide

__all__ = [
    "Plan",
    "Provision",
    "build",
    "build_scope_in_passing",
    "plan_for",
    "provide",
    "step_in_passing",
]

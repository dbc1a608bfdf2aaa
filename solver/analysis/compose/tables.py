"""The endgame table that a request for puzzles draws on."""

import math

from solver.analysis.compose.material import PieceSet
from solver.analysis.compose.spec import Spec
from solver.proof import Mode
from solver.rules.material import Material
from solver.search.backends.choice import kernel_is_built
from solver.search.endgames import Plan, build, plan_for
from solver.search.meter import Meter
from solver.text import Message

#: From this length on, a small table serves better than a search.
_LONG = 6
_SMALL_TABLE = 20_000_000
#: A table that would take longer than this to build is left to `xq tables build`.
_BUILDING_SECONDS = 60.0


def suits_a_table(spec: Spec) -> bool:
    """For a study, a long mate, or one that growing did not give.

    Which tables are there plays no part, so that a seed always gives the same puzzles.
    """
    if spec.study:
        return True
    if spec.mode is Mode.CHECKS or spec.pattern or not spec.material.is_exact:
        return False
    if spec.mate < _LONG and not spec.lenient:
        return False
    plan = _plan(spec.material)
    return plan is not None and plan.positions <= _SMALL_TABLE and kernel_is_built()


def built_table(pieces: PieceSet, meter: Meter, memory_mb: int, threads: int) -> Message | None:
    """Build what is missing of the table. Returns the reason if it cannot be had."""
    plan = _plan(pieces)
    if plan is None:
        return Message("no endgame table can hold so many pieces", code="no-table")
    if not plan.missing:
        return None
    if math.isinf(meter.most_seconds):
        meter = meter.part(most_seconds=_BUILDING_SECONDS)
    fits = plan.seconds <= meter.seconds_left and plan.memory_bytes <= memory_mb << 20
    if fits and kernel_is_built() and build(plan, threads, meter.is_late, asked=False):
        return None
    return Message(
        "the table {name} is not built: run {command}",
        code="no-table",
        name=plan.name,
        command=plan.command,
    )


def _plan(pieces: PieceSet) -> Plan | None:
    return plan_for(Material.parse(pieces.name))

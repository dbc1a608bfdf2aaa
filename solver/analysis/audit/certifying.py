"""Sending the negative half of a verdict to the checker: no other key, no shorter mate, no mate."""

from solver.analysis.audit.case import Case
from solver.analysis.audit.results import Code
from solver.proof import Mode, Solution, verify_claim

#: Such a proof grows much faster with the length than the search does. It gets so many nodes, and
#: so many for each that the record has taken.
_LEAST_NODES, _FOR_EACH_SEARCHED = 50_000, 3


def is_certified(case: Case) -> bool | None:
    """None if the verdict has no such half. Raises `ProofError` if the checker rejects it."""
    solution, meter = _negative_half(case), case.searches.meter
    if solution is None:
        return None
    own = meter.overtime().part(1, _LEAST_NODES + _FOR_EACH_SEARCHED * meter.nodes)
    refutation = case.searches.solver.on(own).full_proof(solution, with_mates=False)
    if refutation:
        verify_claim(refutation)
    meter.excuse(own.seconds)
    return refutation is not None


def _negative_half(case: Case) -> Solution | None:
    solution = case.solution
    if case.found(Code.NO_MATE):
        return Solution(
            position=solution.position,
            mode=Mode.CHECKS if case.needs_checks else Mode.ANY,
            no_mate_within=case.length or 0,
            no_mate_at_all=case.length is None,
        )
    return solution if case.is_mate_puzzle and solution.shortest and solution.all_keys else None

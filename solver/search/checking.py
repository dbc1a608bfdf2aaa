"""Running the checker on a meter."""

from solver.proof import Checker, Proof, verify_claim
from solver.rules import InputError
from solver.search.budget import OutOfBudgetError
from solver.search.meter import Meter
from solver.text import code_of


def is_accepted(proof: Proof, meter: Meter) -> bool:
    """False if the time or a limit of the checker's ends first, or if a table has gone meanwhile.

    A rejection is a fault in xq, so its `ProofError` is left to stop the whole question.
    """

    def watch_the_time(_: int) -> None:
        if meter.is_late():
            raise OutOfBudgetError

    try:
        verify_claim(proof, watch_the_time, Checker.fastest())
    except OutOfBudgetError:
        return False
    except InputError as error:
        if code_of(error) not in ("table-missing", "too-many-lines"):
            raise
        return False
    return True

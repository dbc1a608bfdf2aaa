"""Asking the audit whether a record may go into a book."""

from solver.analysis.audit.judging import judge
from solver.analysis.audit.puzzle import Puzzle
from solver.analysis.audit.results.entries import Verdict
from solver.analysis.book.contents import BAD_LINE, OUT_OF_BUDGET, LeftOut
from solver.proof import Solution, Value
from solver.search.solver import Solver
from solver.text import Message

_JUDGING_SHARE = 0.6


def sound_solution(puzzle: Puzzle, most_keys: int, solver: Solver) -> Solution | LeftOut:
    """The shortest mate with all its keys, if nothing but their number is against the record."""
    entry = judge(puzzle, solver.part(_JUDGING_SHARE), as_mate=True, advise=False)
    solution, verdict = entry.solution, entry.verdict
    assert solution is not None
    claimed = puzzle.claim.length or puzzle.printed_mate
    mate, stated = solution.mate, puzzle.claim.length
    if mate and puzzle.claim.outcome in (Value.DRAW, Value.LOSS):
        given = str(puzzle.claim.outcome)
        reason = Message("it is not given as a win, but is a mate in {mate}", code=given, mate=mate)
        return LeftOut("draw" if given == Value.DRAW else "refuted", reason)
    if verdict is Verdict.SHORTER and claimed and mate:
        reason = Message(
            "it claims mate in {claim}, but there is one in {mate}",
            code="shorter",
            claim=claimed,
            mate=mate,
        )
        return LeftOut("shorter", reason)
    if verdict is Verdict.REFUTED and stated:
        reason = Message("there is no mate in {claim}", code="refuted", claim=stated)
        return LeftOut("refuted", reason)
    if verdict is Verdict.BAD_LINE:
        return BAD_LINE
    # A draw, or a win by rule, may be sound. It is no puzzle for a book of mates.
    if mate is None and (solution.no_mate_at_all or not entry.is_open):
        return LeftOut("refuted", Message("it has no mate", code="no-mate"))
    if solution.shortest and len(solution.keys) > most_keys:
        keys = ", ".join(key.iccs for key in solution.keys)
        reason = Message("it has more than one key: {keys}", code="cooked", keys=keys)
        return LeftOut("cooked", reason)
    is_proved = solution.shortest and solution.all_keys and entry.verified
    if is_proved and verdict in (Verdict.SOUND, Verdict.COOKED):
        return solution
    return OUT_OF_BUDGET

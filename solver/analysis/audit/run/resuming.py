"""Whether a stored result still stands, and bringing one of the first release up to date."""

from dataclasses import replace

from solver.analysis.audit.genres import evident_genre
from solver.analysis.audit.puzzle import Puzzle
from solver.analysis.audit.results import Code, Entry, Finding, Severity, Verdict
from solver.analysis.audit.results.entries import PROVER_REVISION
from solver.analysis.audit.results.findings import worst_first
from solver.analysis.common.checking import check_move
from solver.analysis.genre import Genre
from solver.proof import Mode, ProofError, Value
from solver.rules.lines import position_after
from solver.rules.rule_sets import BOTH
from solver.search import Budget, OutOfBudgetError, Prover
from solver.tables import probe

_FIRST_RELEASE = 1
#: The first `PROVER_REVISION` that tells endings from puzzles, and finds slower keys.
_KNOWS_GENRES = 5
#: The first that accuses a record only if it is wrong under both sets of rules.
_KNOWS_BOTH_RULES = 7
#: The first that judges variations and comments.
_KNOWS_VARIATIONS = 8


def carried_over(stored: Entry, puzzle: Puzzle) -> Entry | None:
    """`stored` with the record's present words, if it answers the question that they ask."""
    solution = stored.solution
    if solution is None or (solution.position, stored.printed) != (puzzle.position, puzzle.printed):
        return None
    if stored.prover == _FIRST_RELEASE:
        answers = _is_judged_as_then(stored, puzzle)
    else:
        same_mode = stored.claim.by_checks == puzzle.claim.by_checks or _is_best_play(stored)
        answers = same_mode and stored.claim.asks_the_same_as(puzzle.claim)
    if not answers or (stored.prover < _KNOWS_BOTH_RULES and _accuses_under_one_set(stored)):
        return None
    if stored.tree_digest != puzzle.tree_digest():
        if stored.prover >= _KNOWS_VARIATIONS:
            return None
        stored = replace(stored, finished=False)
    evident = (Code.ILLEGAL_MOVE, Code.CLAIMS_DISAGREE)
    proved = [finding for finding in stored.findings if finding.code not in evident]
    findings = worst_first([*puzzle.evident_findings(), *proved])
    stored = replace(stored, claim=puzzle.claim, findings=findings)
    return stored if stored.prover >= _KNOWS_GENRES else _with_genre(stored, puzzle)


def _accuses_under_one_set(stored: Entry) -> bool:
    errors = [finding for finding in stored.findings if finding.severity is Severity.ERROR]
    return any(finding.outcome and finding.outcome.rules != BOTH for finding in errors)


def _with_genre(stored: Entry, puzzle: Puzzle) -> Entry | None:
    """A result from before genres and slower keys, left unfinished where they may change it."""
    solution, genre = stored.solution, evident_genre(puzzle)
    assert solution is not None
    stored = replace(stored, genre=genre)
    if genre is not Genre.PUZZLE and any(f.severity is Severity.FLAW for f in stored.findings):
        return None
    if (
        genre is Genre.PUZZLE
        and solution.mate
        and puzzle.asks_for_a_mate
        and not puzzle.claim.names_a_length
    ):
        verdict = Verdict.HOLDS if stored.verdict is Verdict.SOUND else stored.verdict
        return replace(stored, verdict=verdict, finished=False, mend=None, mend_sought=False)
    hides_keys = stored.verdict in (Verdict.SHORTER, Verdict.REFUTED) and len(solution.keys) > 1
    is_refuted_draw = stored.is_flawed and Value.DRAW in puzzle.claim.readings and stored.printed
    if genre is None or hides_keys or is_refuted_draw:
        return replace(stored, finished=False)
    return stored


def may_improve(stored: Entry, budget: Budget) -> bool:
    """Whether this run has something that the earlier one lacked, and the result could use it."""
    if stored.error:
        return True
    if stored.finished and not stored.is_open:
        return False
    outcome = stored.outcome
    if outcome and outcome.missing_table and probe(outcome.position):
        return True
    if stored.prover < PROVER_REVISION:
        return True
    return not stored.finished and not (stored.budget and _covers(stored.budget, budget))


def _covers(earlier: Budget, now: Budget) -> bool:
    """Whether `now` allows no more of anything. `None` is no limit."""
    limits = (earlier.seconds, now.seconds), (earlier.nodes, now.nodes)
    return earlier.memory_mb >= now.memory_mb and all(
        had is None or (has is not None and had >= has) for had, has in limits
    )


def says_less(result: Entry, known: Entry) -> bool:
    """A search with another budget may miss what an earlier one has proved."""
    if result.finished or not known.verified:
        return False
    lost_a_flaw = known.is_flawed and not result.is_flawed
    return lost_a_flaw or (
        result.verdict is Verdict.UNDECIDED and known.verdict is not result.verdict
    )


def needs_checking(stored: Entry) -> bool:
    return bool(stored.solution and stored.solution.mate) and not stored.verified


def checked(stored: Entry, budget: Budget) -> Entry | None:
    """`stored`, once the checker has accepted its keys and duals. None if it rejects one.

    That costs far less than the first search, which had to rule out all other moves. If the budget
    ends first, `stored` comes back as it was.
    """
    solution = stored.solution
    assert solution is not None
    assert solution.mate is not None
    position, mode = solution.position, solution.mode
    prover = Prover(position.side, mode, budget)
    try:
        mates = {
            key: check_move(prover, position, key, solution.mate, mode) for key in solution.keys
        }
        for dual in stored.duals:
            for move in dual.others if dual.mate else ():
                before = position_after(position, stored.line_with_duals[: dual.ply - 1])
                check_move(prover, before, move, dual.mate or 0, mode)
    except OutOfBudgetError:
        return stored
    except (ProofError, ValueError):
        return None
    findings = [finding for finding in stored.findings if finding.code is not Code.SECOND_KEY]
    if len(findings) < len(stored.findings):
        findings += [
            Finding(Code.SECOND_KEY, 1, key, mate, length=solution.mate)
            for key, mate in mates.items()
            if key != stored.key
        ]
    return replace(stored, findings=worst_first(findings), verified=True)


def _is_best_play(stored: Entry) -> bool:
    """If so, it makes no difference whether checks are demanded, or only happen to be printed."""
    solution = stored.solution
    by_checks = solution and solution.mode is Mode.CHECKS and solution.mate
    has_slower = any(finding.code is Code.SLOWER_MOVE for finding in stored.findings)
    return bool(by_checks) and stored.verdict in (Verdict.SOUND, Verdict.COOKED) and not has_slower


def _is_judged_as_then(stored: Entry, puzzle: Puzzle) -> bool:
    """The first release took a printed length for a claim, and tested no result but a mate."""
    claim = puzzle.claim
    if not stored.finished or not puzzle.asks_for_a_mate or not claim.readings <= {Value.WIN}:
        return False
    if stored.verdict in (Verdict.SOUND, Verdict.COOKED):
        return True
    # It also held a win to checks just because the printed line had nothing else.
    mode_is_stated = puzzle.mode is Mode.ANY or claim.by_checks
    is_stated = claim.length is not None and claim.length == stored.claim.length
    return stored.verdict is not Verdict.UNDECIDED and is_stated and mode_is_stated

"""What the diagram is worth: its mate, or else who wins, set against the claim."""

from dataclasses import replace

from solver.analysis.audit import lines, mates
from solver.analysis.audit.case import Case
from solver.analysis.audit.results import Code, Finding
from solver.proof import Mode, Result, Solution, Value
from solver.search.meter import Meter

#: With a printed line to go through, the diagram leaves the rest of the budget for that.
_DIAGRAM_SHARE = 0.87
#: Variations and an engine's suspicions take more of it. Their proofs serve the diagram too.
_MOVES_TO_HALVE, _LEAST_WITH_VARIATIONS, _SHARE_WITH_SUSPICIONS = 150, 0.1, 0.5
#: Most puzzles yield to a first search for the mate. Only the others are worth asking who wins.
_FIRST_SHARE = 0.12
_FIRST_NODES = 1_000_000
#: Less time than this is not worth dividing, where a mate is likely.
_FIRST_SECONDS = 0.1
#: A stated length is settled by the mate search, so that keeps the most.
_DECIDING_SHARE_WITH_LENGTH = 0.2
#: Once a length is refuted, the true one is only evidence, and there may be no mate at all.
#: Looking for it gets this many times what the refutation took, and at least so many nodes.
_LONGER_MATE_FACTOR = 10
_LONGER_MATE_NODES = 1_000_000
#: Once a claim is disproved, so many nodes may go to telling a draw from the opposite result.
_TRUE_RESULT_NODES = 3_000_000


def search_diagram(case: Case) -> None:
    """Fill in the solution and the outcome, with all that the mate search shows of the line."""
    readings = case.puzzle.claim.readings
    may_win = not readings or Value.WIN in readings
    if case.puzzle.mode is Mode.CHECKS and may_win:
        _by_checks(case)
    else:
        _with_any_moves(case)


def weigh_diagram(case: Case) -> None:
    """Set the outcome against the claim."""
    readings = case.puzzle.claim.readings
    if case.searches.disproves(case.outcome, readings):
        if case.outcome.value is None:
            solver = case.searches.solver.part(0.5, _TRUE_RESULT_NODES)
            case.take_outcome(solver.decide(case.puzzle.position))
            if case.outcome.value is None and solver.meter.is_late():
                case.searches.finished = False
        note_wrong_result(case)
    elif Value.DRAW in readings and case.searches.is_drawn_in_play(case.outcome):
        case.note(Finding(Code.PAST_MOVE_LIMIT, line=case.outcome.line))
    if not _is_settled(case):
        case.searches.finished = False


def note_wrong_result(case: Case) -> None:
    outcome = case.outcome
    if not case.found(Code.NO_MATE, Code.WRONG_RESULT):
        case.note(
            Finding(Code.WRONG_RESULT, line=outcome.line, length=outcome.length, outcome=outcome)
        )


def _by_checks(case: Case) -> None:
    solution = _solve(case, Mode.CHECKS, _main_share(case))
    if solution.mate:
        mates.examine_mate(case)
    elif case.needs_checks:
        if solution.result is Result.NO_MATE and case.puzzle.claim.readings == {Value.WIN}:
            _refute(case, Mode.CHECKS)
    elif solution.result is Result.NO_MATE:
        _after_checks_fail(case)
    else:
        _decide(case, _main_share(case))


def _after_checks_fail(case: Case) -> None:
    """The printed line happens to be all checks, but nothing says that a quiet move is barred."""
    overlooked = None
    if case.length:
        with case.asking(Mode.CHECKS) as prover:
            overlooked = lines.overlooked_defence(case.printed, case.length, Mode.CHECKS, prover)
    if case.needs_keys and case.puzzle.claim.readings:
        case.note(Finding(Code.NOT_BY_CHECKS, length=case.length))
    if not case.length:
        _with_any_moves(case)
        return
    _look_for_longer_mate(case, Mode.CHECKS)
    solution = _solve(case, Mode.ANY, _main_share(case), keep_unless_mate=True)
    if solution.mate:
        mates.examine_mate(case)
    elif solution.result is Result.NO_MATE:
        case.note(Finding(Code.NO_MATE, line=case.solution.line, length=case.length))
        case.note(overlooked)


def _with_any_moves(case: Case) -> None:
    meter = case.searches.meter
    # A draw that is printed with checks alone keeps its mode, unless it proves to be a mate.
    keep_mode = not case.needs_keys and case.puzzle.mode is Mode.CHECKS
    solution = _solve(case, Mode.ANY, _first_share(case), keep_unless_mate=keep_mode)
    refuted = solution.result is Result.NO_MATE and case.length
    if not solution.mate and not refuted:
        share = meter.part(_DECIDING_SHARE_WITH_LENGTH) if case.length else _main_share(case)
        _decide(case, share)
    if case.needs_keys and _may_mate(case) and not (solution.shortest and solution.all_keys):
        solution = _solve(case, Mode.ANY, _main_share(case))
    if solution.mate and solution.line == case.solution.line:
        mates.examine_mate(case)
    elif case.length and case.has_no_mate_within(case.length):
        _refute(case, Mode.ANY)
    else:
        mates.note_shorter_mate(case)


def _may_mate(case: Case) -> bool:
    if case.solution.mate:
        return True
    if case.length:
        return not case.has_no_mate_within(case.length)
    return _may_also_mate(case)


def _may_also_mate(case: Case) -> bool:
    """A win by rule is often proved sooner than a mate, but only a mate has a length and keys."""
    is_won_by_rule = case.outcome.value is Value.WIN and case.outcome.by == "rule"
    return case.needs_keys and is_won_by_rule and not case.solution.no_mate_at_all


def _refute(case: Case, mode: Mode) -> None:
    """Note the defence that the line overlooks, and the true solution if it is near."""
    overlooked = None
    if case.length and case.printed.moves:
        with case.asking(mode) as prover:
            overlooked = lines.overlooked_defence(case.printed, case.length, mode, prover)
    _look_for_longer_mate(case, mode)
    if not case.solution.mate and not case.outcome.value:
        case.take_outcome(case.searches.solver.glance(case.puzzle.position))
    case.note(Finding(Code.NO_MATE, line=case.solution.line, length=case.length))
    case.note(overlooked)


def _look_for_longer_mate(case: Case, mode: Mode) -> None:
    if case.solution.no_mate_at_all or case.solution.mate:
        return
    searches = case.searches
    wanted = max(_LONGER_MATE_NODES, _LONGER_MATE_FACTOR * searches.meter.nodes)
    longer = searches.solve(case.puzzle.position, mode, searches.meter.part(0.5, wanted))
    if longer.result is not Result.UNKNOWN:
        case.take_solution(searches.checked(longer))
    elif longer.nodes < wanted:
        searches.finished = False


def _solve(case: Case, mode: Mode, meter: Meter, *, keep_unless_mate: bool = False) -> Solution:
    """With `keep_unless_mate`, the case stays in its present mode if no mate is found."""
    puzzle, searches = case.puzzle, case.searches
    solution = searches.solve(puzzle.position, mode, meter, case.length, puzzle.printed)
    solution = searches.checked(solution)
    if solution.mate or not keep_unless_mate:
        case.take_solution(solution)
    else:
        case.solution = replace(case.solution, backend=solution.backend)
    return solution


def _decide(case: Case, meter: Meter) -> None:
    puzzle, solver = case.puzzle, case.searches.solver.on(meter)
    claimed = puzzle.claim.outcome
    hint, variations = puzzle.printed, puzzle.variations
    outcome = solver.decide(puzzle.position, claimed=claimed, hint=hint, variations=variations)
    case.take_outcome(outcome)
    mates.note_shorter_mate(case)


def _first_share(case: Case) -> Meter:
    meter = case.searches.meter
    if not case.needs_keys:
        return meter.part(_FIRST_SHARE, _FIRST_NODES // 10)
    first, least = meter.part(_FIRST_SHARE, _FIRST_NODES), _main_share(case).most_seconds
    first.most_seconds = max(first.most_seconds, min(least, _FIRST_SECONDS))
    return first


def _main_share(case: Case) -> Meter:
    share = _DIAGRAM_SHARE if case.printed.moves else 1
    if case.tree and case.puzzle.suspicions:
        share *= _SHARE_WITH_SUSPICIONS
    if case.tree and not case.needs_keys:
        moves = case.tree.printed.moves_in_variations
        share *= max(_LEAST_WITH_VARIATIONS, _MOVES_TO_HALVE / (_MOVES_TO_HALVE + moves))
    return case.searches.meter.part(share)


def _is_settled(case: Case) -> bool:
    solution = case.solution
    if case.found(Code.NO_MATE, Code.WRONG_RESULT):
        return True
    if solution.mate and case.needs_keys:
        in_time = solution.mate <= (case.length or solution.mate)
        return in_time and solution.shortest and solution.all_keys
    if _may_also_mate(case):
        return False
    return bool(case.outcome.value) or (case.needs_checks and solution.no_mate_at_all)

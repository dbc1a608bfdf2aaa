"""The steps that every puzzle goes through, and the verdict that follows from them."""

from solver.analysis.audit import lines
from solver.analysis.audit.both_rules import weigh_both_rules
from solver.analysis.audit.case import Case
from solver.analysis.audit.diagram import search_diagram, weigh_diagram
from solver.analysis.audit.puzzle import Puzzle
from solver.analysis.audit.results import Code, Finding, Severity, Verdict
from solver.analysis.audit.results.entries import deciding_outcome
from solver.analysis.audit.solutions import note_second_keys
from solver.analysis.audit.surveying import survey_record
from solver.analysis.audit.variations import confirm_variations, suspect_variations
from solver.analysis.audit.walking import begin_walk
from solver.proof import Value


def examine(case: Case) -> None:
    """All but the slower keys, which come last since they may take what is left of the budget."""
    if case.needs_checks:
        case.note(lines.first_quiet_move(case.printed))
    search_diagram(case)
    walk, in_variations = begin_walk(case), []
    if case.tree:
        survey_record(case, case.tree)
        in_variations = suspect_variations(case, case.tree)
    weigh_diagram(case)
    if walk := walk or begin_walk(case):
        walk.finish()
    if case.puzzle.mistakes and not case.length:
        _excuse_marked_mistakes(case)
    if case.puzzle.rules is None:
        weigh_both_rules(case)
    if case.found(Code.WRONG_RESULT, Code.NO_MATE, Code.RESULT_CHANGES):
        case.withdraw(Code.NOT_BY_CHECKS)  # It was a suspicion, and now there is proof.
    if case.is_mate_puzzle:
        note_second_keys(case)
    case.findings += confirm_variations(case, in_variations)


def verdict_of(case: Case) -> Verdict:
    if case.found(Code.SHORTER_THAN_STATED, Code.SHORTER_THAN_PRINTED):
        return Verdict.SHORTER
    if case.found(Code.WRONG_RESULT, Code.NO_MATE):
        return Verdict.REFUTED
    if any(finding.severity is Severity.ERROR for finding in case.findings):
        return Verdict.BAD_LINE
    if any(finding.severity is Severity.FLAW for finding in case.findings):
        return Verdict.COOKED
    outcome = deciding_outcome(case.outcome, case.chinese_outcome, case.puzzle.claim, case.findings)
    solution, value = case.solution, outcome.value
    if not case.needs_keys or value is not Value.WIN:
        proved = value in (case.puzzle.claim.stated_outcomes or {Value.WIN})
        return Verdict.SOUND if proved else Verdict.UNDECIDED
    in_time = case.length is None or (0 < (solution.mate or 0) <= case.length and case.keeps_length)
    has_one_key = solution.shortest and solution.all_keys and not case.may_be_cooked
    is_sound = in_time and (has_one_key or not case.is_mate_puzzle)
    return Verdict.SOUND if is_sound else Verdict.HOLDS


def _excuse_marked_mistakes(case: Case) -> None:
    """A game or a lesson may print a mistake on purpose, and point it out."""
    puzzle = case.puzzle
    for finding in list(case.findings):
        if ply := _explaining_ply(finding, puzzle):
            case.findings.remove(finding)
            if finding.code is Code.WRONG_RESULT:
                case.withdraw(Code.OVERLOOKED_DEFENCE)
            if not case.found(Code.MARKED_MISTAKE):
                case.note(Finding(Code.MARKED_MISTAKE, ply, puzzle.printed[ply - 1], line_from=ply))


def _explaining_ply(finding: Finding, puzzle: Puzzle) -> int | None:
    """The marked mistake that explains why a position is not worth the claimed result.

    That is an earlier one by the side that is worse off, or a later one by the side that is better.
    """
    outcome, readings = finding.outcome, puzzle.claim.readings
    if outcome is None or not readings:
        return None
    least = outcome.at_least if finding.ply % 2 == 0 else outcome.at_most.opposite
    first_side_is_better = all(least.score > value.score for value in readings)
    for ply in puzzle.mistakes:
        is_by_the_better_side = (ply % 2 == 1) == first_side_is_better
        if is_by_the_better_side == (ply > finding.ply):
            return ply
    return None

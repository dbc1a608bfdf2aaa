"""Unless the user has chosen the rules, a record is accused only if it is wrong under both sets.

The case comes here judged under the WXF rules. Mates and perpetual checks need no second look.
"""

from dataclasses import replace

from solver.analysis.audit.case import Case
from solver.analysis.audit.results import Code, Finding
from solver.analysis.audit.walking import walk_line
from solver.proof import Outcome
from solver.rules.rule_sets import BOTH, Rules

#: Time that the Chinese rules always get before an accusation, as a part of the budget.
_LEAST_SHARE = 0.2


def weigh_both_rules(case: Case) -> None:
    accusation = case.found(Code.WRONG_RESULT, Code.RESULT_CHANGES)
    if accusation and accusation.outcome and accusation.outcome.rules != BOTH:
        _test_accusation(case, accusation, accusation.outcome)
    elif not accusation and not (case.length or case.needs_checks):
        _look_at_diagram(case)


def _test_accusation(case: Case, accusation: Finding, wxf: Outcome) -> None:
    searches, ply = case.searches, accusation.ply
    searches.meter.keep_time(_LEAST_SHARE)
    claimed = frozenset(
        value.opposite if ply % 2 else value for value in case.puzzle.claim.readings
    )
    solver, hint = searches.solver.under(Rules.CHINESE), case.printed.moves[ply:]
    goal = next(iter(claimed)) if len(claimed) == 1 else None
    chinese = solver.decide(wxf.position, claimed=goal, hint=hint)
    if not searches.disproves(chinese, claimed):
        _withdraw(case, accusation, chinese)
        return
    if wxf.value and not chinese.value:
        chinese = _more_of(chinese, searches.solver.under_other_rules(wxf, hint))
    case.findings[case.findings.index(accusation)] = replace(accusation, outcome=wxf.also(chinese))
    if ply == 0:
        _take_second_outcome(case, chinese)


def _withdraw(case: Case, accusation: Finding, chinese: Outcome) -> None:
    """The record is wrong under the WXF rules, so whatever the Chinese ones find now stands."""
    searches, wxf_solver = case.searches, case.searches.solver
    case.findings = [each for each in case.findings if not _rests_on_wxf(each)]
    searches.solver = wxf_solver.under(Rules.CHINESE)
    if accusation.ply and case.outcome.rules != BOTH:
        chinese = wxf_solver.under_other_rules(case.outcome, case.printed.moves)
    elif accusation.ply:
        chinese = case.outcome
    wxf, case.outcome = case.outcome, chinese
    walk_line(case)
    chinese, case.outcome, searches.solver = case.outcome, wxf, wxf_solver
    _take_second_outcome(case, chinese)
    if case.found(Code.WRONG_RESULT, Code.RESULT_CHANGES):
        return
    is_right = chinese.value in case.puzzle.claim.readings and not accusation.ply
    searches.finished = searches.finished and is_right
    code = Code.RULES_DIFFER if is_right else Code.RULES_UNSETTLED
    case.note(replace(accusation, code=code, instead=None))


def _look_at_diagram(case: Case) -> None:
    wxf, readings = case.outcome, case.puzzle.claim.readings
    is_wanted = wxf.rules != BOTH if wxf.value else bool(readings)
    if not is_wanted or case.searches.meter.is_spent():
        return
    chinese = case.searches.solver.under_other_rules(wxf, case.printed.moves)
    _take_second_outcome(case, chinese)
    if case.searches.disproves(chinese, readings):
        code = Code.RULES_DIFFER if wxf.value in readings else Code.RULES_UNSETTLED
        case.note(Finding(code, line=chinese.line, length=chinese.length, outcome=chinese))


def _take_second_outcome(case: Case, chinese: Outcome) -> None:
    case.outcome = case.outcome.also(chinese)
    if chinese.says_anything and not (case.outcome.value and case.outcome.rules == BOTH):
        case.chinese_outcome = chinese


def _more_of(known: Outcome, found: Outcome) -> Outcome:
    return found if found.value else known


def _rests_on_wxf(finding: Finding) -> bool:
    if finding.code is Code.OVERLOOKED_DEFENCE:
        return finding.length is None
    return bool(finding.outcome and finding.outcome.rules != BOTH)

"""What is wrong in a record's variations, and in what its comments say of any line."""

from collections.abc import Iterator
from dataclasses import replace

from solver.analysis.audit.case import Case
from solver.analysis.audit.record_tree import RecordTree
from solver.analysis.audit.results import Code, Finding
from solver.proof import Value
from solver.rules import Move
from solver.rules.lines import positions_along
from solver.rules.rule_sets import BOTH, Rules
from solver.search.deciding.tree import TreeNode

#: Time that the Chinese rules always get before an accusation, as a part of the budget.
_LEAST_SHARE = 0.3
_PLIES_OF_AN_END = 2


def suspect_variations(case: Case, tree: RecordTree) -> list[Finding]:
    """To be called while the graph still has the survey's proofs, from which their lines come."""
    findings = []
    for path, text, reason in tree.printed.bad_variations:
        illegal = Finding(Code.ILLEGAL_VARIATION, len(path) + 1, line_from=len(path), path=path)
        findings.append(replace(illegal, text=text, reason=reason))
    for number in range(len(tree.lines)):
        findings += _wrong_comment(case, tree, number)
        findings += _refutation(case, tree, number)
        findings += _false_marks(case, tree, number)
    return findings


def confirm_variations(case: Case, suspected: list[Finding]) -> list[Finding]:
    """Those that stand beside the findings on the main line, and under both sets of rules."""
    findings = [finding for finding in suspected if _stands(case, finding)]
    doubtful = [
        at
        for at, finding in enumerate(findings)
        if finding.code is Code.WRONG_COMMENT and finding.outcome and finding.outcome.rules != BOTH
    ]
    if doubtful and case.puzzle.rules is None:
        case.searches.meter.keep_time(_LEAST_SHARE)
        for done, at in enumerate(doubtful):
            # Most of the time goes to a table, which then serves the others too.
            share = max(0.5, 1 / (len(doubtful) - done))
            findings[at] = _under_both_rules(case, findings[at], share)
    return findings


def _stands(case: Case, finding: Finding) -> bool:
    if finding.code is Code.REFUTING_VARIATION:
        return bool(case.found(Code.WRONG_RESULT, Code.RESULT_CHANGES))
    is_on_main_line = finding.path == case.printed.moves[: finding.ply]
    is_told_already = is_on_main_line and any(other.outcome for other in case.findings)
    return finding.code is not Code.WRONG_COMMENT or not is_told_already


def _wrong_comment(case: Case, tree: RecordTree, number: int) -> Iterator[Finding]:
    """A comment within a line may mean its own position or the last, so both must contradict it."""
    line, nodes = tree.printed.lines[number], tree.lines[number]
    if not line.stated:
        return
    node = nodes[line.stated_at + 1]
    if any(each.bounds_for_red().allows(line.stated) for each in (node, nodes[-1])):
        return
    # A line that ends in a repetition may mean a ruling, of which its last position says nothing.
    along = list(positions_along(tree.root.position, tree.path(number, len(line.moves))))
    if any(along.count(position) > 1 for position in along[-_PLIES_OF_AN_END:]):
        return
    stated = tuple(sorted(value.for_red(tree.root.position.side) for value in line.stated))
    path = tree.path(number, line.stated_at + 1)
    finding = replace(_after(case, Code.WRONG_COMMENT, path, node), stated=stated)
    assert finding.outcome is not None
    if case.searches.disproves(finding.outcome, _stated_there(finding)):
        yield finding


def _refutation(case: Case, tree: RecordTree, number: int) -> Iterator[Finding]:
    """A variation whose first move gets more than the claim allows, and than the main line does."""
    line, readings = tree.printed.lines[number], case.puzzle.claim.readings
    if line.parent != 0 or not readings or line.leaves_after >= len(case.printed.moves):
        return
    fork, node = tree.lines[number][:2]
    mover, main = fork.position.side, tree.main[line.leaves_after + 1]
    allowed = readings if line.leaves_after % 2 == 0 else {value.opposite for value in readings}
    least = max(value.score for value in (*allowed, main.bounds_for(mover).at_least))
    if node.bounds_for(mover).at_least.score > least:
        yield _after(case, Code.REFUTING_VARIATION, tree.path(number, 1), node)


def _false_marks(case: Case, tree: RecordTree, number: int) -> Iterator[Finding]:
    """Where a length counts, a move that wins more slowly is a mistake too."""
    nodes = tree.lines[number]
    for index in () if case.needs_keys else tree.printed.lines[number].marked:
        before, after = nodes[index : index + 2]
        kept = after.bounds_for(before.position.side).value
        if kept in (Value.WIN, Value.DRAW) and before.bounds.value is kept:
            yield _after(case, Code.FALSE_MARK, tree.path(number, index + 1), after)


def _after(case: Case, code: Code, path: tuple[Move, ...], node: TreeNode) -> Finding:
    """A finding on the last move of `path`, whose evidence is the position after it."""
    outcome, ply = case.searches.with_line(node), len(path)
    return Finding(code, ply, path[-1], outcome.line, ply, outcome.length, outcome, path=path)


def _stated_there(finding: Finding) -> set[Value]:
    """For the side to move after the move in question."""
    return {value.opposite if finding.ply % 2 else value for value in finding.stated}


def _under_both_rules(case: Case, finding: Finding, share: float) -> Finding:
    searches, wxf, stated = case.searches, finding.outcome, _stated_there(finding)
    assert wxf is not None
    solver = searches.solver.under(Rules.CHINESE).part(share)
    chinese = solver.decide(wxf.position, claimed=next(iter(stated)) if len(stated) == 1 else None)
    if searches.disproves(chinese, stated):
        return replace(finding, outcome=wxf.also(chinese))
    searches.finished = searches.finished and chinese.value is not None
    return replace(finding, code=Code.COMMENT_RULES)

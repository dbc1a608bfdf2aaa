"""Judging every printed move of a record, with what the diagram has left of the budget."""

from collections.abc import Iterator

from solver.analysis.audit.alternatives import Alternatives
from solver.analysis.audit.case import Case
from solver.analysis.audit.mates import note_shorter_mate
from solver.analysis.audit.printed_tree import PrintedLine
from solver.analysis.audit.record_tree import RecordTree
from solver.analysis.audit.results import Code
from solver.analysis.genre import Genre
from solver.proof import Value
from solver.search.deciding.tree import Line, TreeNode
from solver.search.meter import Meter

#: Time that the survey always has, as a part of the budget, however long the diagram took.
_LEAST_SHARE = 0.1
# Shares of what is left. The rest is for the walk, the other rules, misprints and slower keys.
_OPEN_SHARE, _OPEN_SHARE_WITH_VARIATIONS = 0.6, 0.95
_SHARE_FOR_COMMENTS, _SETTLED_SHARE, _SHARE_BEFORE_A_MISPRINT = 0.6, 0.3, 0.05
# Once the diagram is settled, and no comment waits for its proof, the moves can accuse no one.
# They get so many nodes, or as many as the diagram took.
_NODES_FOR_A_LINE, _NODES_FOR_DUALS, _NODES_FOR_EACH_MOVE_IN_A_VARIATION = (
    100_000,
    2_000_000,
    50_000,
)
_SLOWER_IN_PYTHON = 50
#: Where the author states a result there may be an error, so that comes first, and gets more.
_FOR_A_STATED_END = 3


def survey_record(case: Case, tree: RecordTree) -> None:
    searches, outcome = case.searches, case.outcome
    if searches.certificate:
        tree.learn_from(tree.root, searches.certificate, searches.certificate.heights())
    tree.learn(tree.root, outcome)
    is_settled = bool(outcome.value or case.found(Code.NO_MATE)) or searches.disproves(
        outcome, case.puzzle.claim.readings
    )
    # A mate puzzle's other moves are judged by the length of their mates, as keys and duals.
    is_compared = not is_settled or not (case.is_mate_puzzle or len(tree.main) == 1)
    if not is_compared and all(node.bounds.value for line in tree.lines for node in line[1:]):
        return
    is_study = case.genre is Genre.PUZZLE and not case.is_mate_puzzle
    alternatives = Alternatives(tree, case.puzzle.claim.outcome if is_study else None)
    searches.meter.keep_time(_LEAST_SHARE)
    meter = _share(case, tree, is_study) if is_settled else _open_share(case, tree)
    is_open = _work(case, tree, alternatives if is_compared else None, meter)
    if is_open and (meter.is_late() or _awaits_proof(tree)):
        searches.finished = False
    case.duals += alternatives.duals()
    if is_study and case.printed.moves:
        case.duals_in = "printed"
    if not (is_settled or case.needs_checks or outcome.says_as_much_as(tree.root.bounds)):
        found = searches.with_line(tree.root)
        if found.line or not found.mate:
            case.take_outcome(found)
            note_shorter_mate(case)


def _work(case: Case, tree: RecordTree, alternatives: Alternatives | None, meter: Meter) -> bool:
    """Whether the budget has left anything open."""
    lines, urgent = _lines(case, tree), _suspected(case, tree)
    lines += [Line([node]) for node in urgent]
    with case.searches.solver.on(meter).surveying(tree, case.printed.moves) as survey:
        for nodes in survey.rounds():
            is_open = bool(alternatives and alternatives.advance_first(survey, nodes))
            survey.advance(list(_stated_ends(tree)), nodes * _FOR_A_STATED_END, ())
            is_open |= survey.advance(lines, nodes, urgent)
            is_open |= bool(alternatives and alternatives.advance(survey, nodes))
            if not is_open:
                return False
    return True


def _lines(case: Case, tree: RecordTree) -> list[Line]:
    """The diagram has had a search of its own, and is left out."""
    lines = []
    for printed, nodes in zip(tree.printed.lines, tree.lines, strict=True):
        lines.append(Line(nodes[1:], _expected(printed)))
    if claimed := case.puzzle.claim.outcome:
        lines[0] = lines[0]._replace(expected=claimed.for_red(tree.root.position.side))
    return lines


def _suspected(case: Case, tree: RecordTree) -> list[TreeNode]:
    """The positions that would show that an engine is right."""
    nodes = []
    for suspicion in case.puzzle.suspicions:
        before, after = tree.main[len(suspicion.path) - 1 : len(suspicion.path) + 1]
        nodes += [after, tree.child(before, suspicion.instead)]
    return nodes


def _open_share(case: Case, tree: RecordTree) -> Meter:
    has_more = len(tree.lines) > 1 or case.puzzle.suspicions
    if case.puzzle.bad_move:
        return case.searches.meter.part(_OPEN_SHARE if has_more else _SHARE_BEFORE_A_MISPRINT)
    return case.searches.meter.part(_OPEN_SHARE_WITH_VARIATIONS if has_more else _OPEN_SHARE)


def _share(case: Case, tree: RecordTree, is_study: bool) -> Meter:
    meter = case.searches.meter
    if _awaits_proof(tree) or case.puzzle.suspicions:
        return meter.part(_SHARE_FOR_COMMENTS)
    nodes = _NODES_FOR_DUALS if is_study else _NODES_FOR_A_LINE
    nodes += _NODES_FOR_EACH_MOVE_IN_A_VARIATION * tree.printed.moves_in_variations
    if not case.searches.solver.stores.has_kernel:
        nodes //= _SLOWER_IN_PYTHON
    return meter.part(_SETTLED_SHARE, max(nodes, meter.nodes))


def _awaits_proof(tree: RecordTree) -> bool:
    return any(_stated_ends(tree))


def _stated_ends(tree: RecordTree) -> Iterator[Line]:
    """Where a result that the author states of a variation is neither proved nor disproved."""
    for printed, nodes in zip(tree.printed.lines[1:], tree.lines[1:], strict=True):
        for_red = nodes[-1].bounds_for_red()
        is_telling = printed.stated != frozenset(Value)
        if is_telling and None in map(for_red.confirms, printed.stated):
            yield Line(nodes[-1:], _expected(printed))


def _expected(printed: PrintedLine) -> Value | None:
    return next(iter(printed.stated)) if len(printed.stated) == 1 else None

"""Whether the parts of a stored entry fit together, so that a report can rely on them."""

from collections.abc import Sequence
from functools import reduce

from solver.analysis.audit.results.entries import Entry, Verdict
from solver.analysis.audit.results.findings import Code, Finding
from solver.analysis.audit.results.judged_moves import forks
from solver.analysis.patterns.catalogue import PATTERN_NAMES
from solver.rules import Move, Position
from solver.rules.game import Game
from solver.rules.lines import position_after, positions_along

_ABOUT_A_PRINTED_MOVE = frozenset(
    {
        Code.QUIET_MOVE,
        Code.MISSES_MATE,
        Code.OVERLOOKED_DEFENCE,
        Code.RESULT_CHANGES,
        Code.MISSED_MATE,
        Code.MARKED_MISTAKE,
        Code.WIN_GIVEN_AWAY,
        Code.SLOWER_MOVE,
        Code.WEAKER_DEFENCE,
        Code.REPETITION,
    }
)
_KEYS = frozenset({Code.SECOND_KEY, Code.SLOWER_KEY})
_ON_RULES = frozenset({Code.RULES_DIFFER, Code.RULES_UNSETTLED})
_ELSEWHERE = frozenset({*_KEYS, *_ON_RULES, Code.DUAL, Code.ILLEGAL_MOVE})
_WITH_AN_OUTCOME = frozenset(
    {Code.WRONG_RESULT, Code.RESULT_CHANGES, Code.MISSED_MATE, Code.WIN_GIVEN_AWAY, *_ON_RULES}
)
_WITH_A_LINE = frozenset({*_KEYS, Code.DUAL, Code.WEAKER_DEFENCE})
_WITH_A_MATE = frozenset({Code.SHORTER_THAN_STATED, Code.SHORTER_THAN_PRINTED, *_KEYS})
_ACCUSING = frozenset({Verdict.SHORTER, Verdict.REFUTED, Verdict.BAD_LINE, Verdict.COOKED})


def require_legal_lines(entry: Entry) -> None:
    assert entry.solution is not None
    proved = [outcome.line for outcome in (entry.outcome, entry.chinese_outcome) if outcome]
    for line in {entry.printed, entry.corrected, entry.solution.line, *proved}:
        reduce(Position.play, line, entry.solution.position)


def require_consistent(entry: Entry) -> None:
    """Raises `ValueError`."""
    require_legal_lines(entry)
    solution = entry.solution
    assert solution is not None
    _require(bool(solution.mate) == bool(solution.line) == bool(solution.keys))
    _require(PATTERN_NAMES.keys() >= set(entry.patterns))
    _require(all(map(solution.position.is_legal, solution.keys)))
    _require(entry.is_flawed == (entry.verdict in _ACCUSING) or entry.prover == 1)
    if entry.findings:
        along = list(positions_along(solution.position, entry.printed))
        for finding in entry.findings:
            _require(bool(solution.mate) or finding.code not in _WITH_A_MATE)
            if finding.has_path:
                _require_consistent_path(finding, solution.position)
            else:
                _require_consistent_finding(finding, entry.printed, along)
    _require_consistent_moves(entry, solution.position)
    line = entry.line_with_duals
    for dual in entry.duals:
        _require(dual.mate is not None or entry.duals_in == "printed")
        _require(0 < dual.ply <= len(line) and line[dual.ply - 1] == dual.move)
        before = position_after(solution.position, line[: dual.ply - 1])
        _require(all(map(before.is_legal, dual.others)))


def _require_consistent_moves(entry: Entry, diagram: Position) -> None:
    printed, variations = entry.printed, entry.variations
    _require(len(entry.printed_plies) == len(printed))
    lengths = [len(printed)]
    for parent, leaves_after, moves, outcomes in variations:
        _require(0 <= parent < len(lengths) and 0 <= leaves_after <= lengths[parent])
        _require(0 < len(moves) == len(outcomes))
        lengths.append(len(moves))
    for variation, fork in zip(variations, forks(diagram, printed, variations), strict=True):
        reduce(Position.play, variation.moves, fork.position)
    first_moves = [entry.all_lose_but, entry.opinion and entry.opinion.move]
    _require(all(map(diagram.is_legal, filter(None, first_moves))))
    for path, _, _, instead in entry.suspicions:
        _require(bool(path) and path == printed[: len(path)])
        _require(position_after(diagram, path[:-1]).is_legal(instead))


def _require_consistent_path(finding: Finding, diagram: Position) -> None:
    path, is_legal = finding.path, finding.code is not Code.ILLEGAL_VARIATION
    reduce(Position.play, path + finding.line, diagram)
    _require(finding.line_from == len(path) and finding.ply == len(path) + (not is_legal))
    _require(bool(finding.outcome) == is_legal)
    _require(not is_legal or path[-1:] == (finding.move,))
    _require(bool(finding.stated) == (finding.code in (Code.WRONG_COMMENT, Code.COMMENT_RULES)))


def _require_consistent_finding(
    finding: Finding, printed: Sequence[Move], along: Sequence[Position]
) -> None:
    _require(finding.code is not Code.UNREADABLE)
    _require(0 <= finding.line_from <= len(printed) and finding.ply >= 0)
    is_of_the_diagram = finding.code not in {*_ABOUT_A_PRINTED_MOVE, *_ELSEWHERE}
    _require(not is_of_the_diagram or finding.ply == finding.line_from == 0)
    played = Game.of(along[finding.line_from], finding.line).positions
    _require(bool(finding.outcome) == (finding.code in _WITH_AN_OUTCOME))
    _require(bool(finding.line) or finding.code not in _WITH_A_LINE)
    if finding.code is Code.DUAL:
        at = finding.ply - 1 - finding.line_from
        _require(0 <= at < len(finding.line))
        _require(finding.move is not None and played[at].is_legal(finding.move))
    if finding.code in _KEYS:
        _require((finding.ply, finding.line_from) == (1, 0))
    if finding.code is Code.ILLEGAL_MOVE:
        _require(finding.ply == len(printed) + 1)
    if finding.code is Code.OVERLOOKED_DEFENCE:
        _require(finding.ply < len(printed) and bool(finding.defence))
    if finding.code in _ON_RULES:
        _require(bool(finding.outcome and len(finding.outcome.rules) == 1))
    if finding.code in _ABOUT_A_PRINTED_MOVE or (finding.code in _ON_RULES and finding.ply):
        _require(0 < finding.ply <= len(printed) and printed[finding.ply - 1] == finding.move)
        _require(finding.line_from in (finding.ply - 1, finding.ply))
        _require(finding.defence is None or along[finding.ply].is_legal(finding.defence))
        _require(finding.instead is None or along[finding.ply - 1].is_legal(finding.instead))


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError("the parts of this result contradict each other")

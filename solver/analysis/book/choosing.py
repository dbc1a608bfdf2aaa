"""From a record to a puzzle of the book, or to the reason why it is not one."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from solver.analysis.allowance import Allowance
from solver.analysis.audit.judging import judge
from solver.analysis.audit.puzzle import Puzzle, why_no_puzzle
from solver.analysis.best_play import BestPlay, Stage, most_telling
from solver.analysis.book.script import MAX_STAGES, Script
from solver.analysis.difficulty import NAMES, grade
from solver.analysis.patterns import english_name
from solver.analysis.patterns.naming import line_patterns
from solver.formats import Record
from solver.proof import Mode, Solution
from solver.reports.entries import Entry, Verdict
from solver.rules import Move
from solver.search import Budget

_JUDGING_SHARE = 0.6


@dataclass(frozen=True, slots=True, kw_only=True)
class Wishes:
    """Which sound puzzles the book should hold."""

    #: Overrides each record's own mode.
    mode: Mode | None = None
    #: Chinese names, of which a puzzle must show one, if there are any.
    patterns: Collection[str] = ()
    grades: Collection[str] = NAMES


class LeftOut(NamedTuple):
    """`verdict` is that of `xq check`, or `draw`, `too-large` or `unwanted`."""

    verdict: str
    reason: str


_UNWANTED = LeftOut("unwanted", "it is not of the pattern or difficulty asked for")
_OUT_OF_BUDGET = LeftOut(Verdict.UNDECIDED, "the budget ran out; a larger --time may settle it")


def prepare(record: Record, wishes: Wishes, budget: Budget) -> dict[str, Any] | LeftOut:
    """Everything that the page needs to know about a sound puzzle, as plain data."""
    if what := why_no_puzzle(record):
        return LeftOut(Verdict.SKIPPED, f"it is {what}")
    puzzle = Puzzle.of(record, wishes.mode)
    allowance = Allowance(record.position.side, puzzle.mode, budget)
    entry = judge(puzzle, allowance.share(_JUDGING_SHARE))
    allowance.nodes += entry["nodes"]
    if flaw := _flaw(entry):
        return flaw
    line = tuple(map(Move.of, entry["line"]))
    solution = Solution(position=record.position, mode=puzzle.mode, mate=entry["mate"], line=line)
    root, script = Stage(record.position, entry["mate"]), None
    with allowance.prover(allowance.share(1)) as prover:
        play = BestPlay(prover)
        # Of equally telling lines of best play, the author's own is taken.
        lines = sorted(play.lines_with(root, line[0]), key=tuple(record.main_line()).__ne__)
        solution = replace(solution, line=most_telling(root.position, lines, wishes.patterns))
        facts = _facts(solution)
        if not _wanted(facts, wishes):
            return _UNWANTED
        draft = Script(prover, play, puzzle.mode, root, solution.line)
        if not draft.grow():
            return LeftOut("too-large", f"its duals lead to more than {MAX_STAGES} positions")
        draft.refute_first_moves()
        # The puzzle can be played from here on, so the budget may end in the rest.
        script = draft
        script.polish()
    if script is None:
        return _OUT_OF_BUDGET
    return {"title": record.title, **facts, "stages": script.to_json()}


def _facts(solution: Solution) -> dict[str, Any]:
    difficulty = grade(solution)
    assert difficulty is not None
    names = line_patterns(solution.position, solution.line)
    return {
        "fen": solution.position.fen(),
        "mode": str(solution.mode),
        "mate": solution.mate,
        "line": [move.iccs for move in solution.line],
        "patterns": names,
        "patterns_english": [english_name(name) for name in names],
        "difficulty": difficulty.to_json(),
    }


def _wanted(facts: dict[str, Any], wishes: Wishes) -> bool:
    shown = not wishes.patterns or any(name in wishes.patterns for name in facts["patterns"])
    return shown and facts["difficulty"]["name"] in wishes.grades


def _flaw(entry: Entry) -> LeftOut | None:
    verdict, mate, claim = Verdict(entry["verdict"]), entry["mate"], entry["claim"]
    if verdict is Verdict.SOUND:
        if entry["claims_draw"]:
            return LeftOut("draw", f"it is given as a draw, but is a mate in {mate}")
        return None
    if verdict is Verdict.UNDECIDED:
        return (
            LeftOut(Verdict.REFUTED, "it has no mate")
            if entry["no_mate_at_all"]
            else _OUT_OF_BUDGET
        )
    reasons = {
        Verdict.SHORTER: f"it claims mate in {claim}, but there is one in {mate}",
        Verdict.REFUTED: f"there is no mate in {claim}",
        Verdict.COOKED: f"it has more than one key: {', '.join(entry['keys'])}",
        Verdict.BAD_LINE: "its printed solution goes wrong; xq check says where",
    }
    return LeftOut(verdict, reasons[verdict])

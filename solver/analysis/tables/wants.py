"""What a record would gain from: its own table, and the tables for a proof of its claim."""

from collections.abc import Iterator

from solver.analysis.audit.puzzle import Puzzle, why_no_puzzle
from solver.analysis.tables.selection import DEFAULT_LIMIT
from solver.formats import Record
from solver.proof import Mode, Value
from solver.rules.goals import questions_for
from solver.rules.lines import position_after
from solver.rules.rule_sets import Rules
from solver.search.deciding.scout import Scout
from solver.search.endgames import plan_for
from solver.search.endgames.wants import Account, Want, WantedPlan, WantedProof
from solver.tables import Tablebase

# Weights. Proving what a record claims is worth 1.
#: The record's own table also gives the length of a mate, and judges each printed move.
_OWN_TABLE = 0.5
#: Each result of a record that claims none, but for a win of the side to move.
_UNCLAIMED = 0.1
#: A search proves most printed mates unaided, and nearly all that are short or by checks.
_LONG_MATE, _EASY_MATE = 0.5, 0.01
_LONGEST_EASY_MATE = 5


def wants_of(
    record: Record, tablebase: Tablebase, limit: float | None, rules: Rules
) -> Iterator[Want]:
    """`limit` is for its own table, in millions of positions."""
    if why_no_puzzle(record):
        return
    puzzle = Puzzle.of(record)
    end = position_after(puzzle.position, puzzle.printed)
    is_mate = not end.has_legal_move()
    is_short = len(puzzle.printed) < 2 * _LONGEST_EASY_MATE
    is_easy = is_mate and (puzzle.mode is Mode.CHECKS or is_short)
    weight = _EASY_MATE if is_easy else _LONG_MATE if is_mate else 1.0
    plan = plan_for(puzzle.position, tablebase)
    if plan and plan.positions <= (DEFAULT_LIMIT if limit is None else limit) * 1e6:
        yield WantedPlan(plan, weight * _OWN_TABLE)
    if is_easy:
        return
    results = dict.fromkeys(sorted(puzzle.claim.readings), 1.0)
    for result, share in (results or dict.fromkeys(Value, _UNCLAIMED) | {Value.WIN: 1.0}).items():
        account = Account()
        for question in questions_for(puzzle.position, result, rules):
            scout = Scout(question, [puzzle.printed, *puzzle.variations])
            at_end = None if is_mate else question._replace(position=end)
            yield WantedProof(at_end, weight * share, scout.search, account)

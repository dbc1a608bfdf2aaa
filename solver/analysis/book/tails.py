"""Short puzzles made of the last moves of long ones."""

from dataclasses import replace

from solver.analysis.allowance import Allowance
from solver.analysis.book import reasons
from solver.analysis.book.choosing import Wishes, book_puzzle
from solver.formats import Record
from solver.proof import Mode
from solver.reports.book import BookPuzzle, LeftOut
from solver.rules import Move
from solver.rules.lines import position_after
from solver.search import Budget, solve

_SOLVING_SHARE = 0.5


def tail_puzzle(record: Record, wishes: Wishes, budget: Budget) -> BookPuzzle | LeftOut | None:
    """The longest tail of the record's solution that is sound and wanted; `None` without a tail.

    A tail is judged as a record of its own, so what is wrong earlier in the line does not matter.
    """
    mode = wishes.mode or record.mode
    allowance = Allowance(record.position.side, mode or Mode.ANY, budget)
    line = _mating_line(record, mode or Mode.ANY, allowance)
    lengths = [length for length in wishes.lengths if 2 * length - 1 < len(line)]
    for length in sorted(lengths, reverse=True):
        cut = len(line) - (2 * length - 1)
        start = position_after(record.position, line[:cut])
        tail = Record(position=start, title=record.title, mate=length, mode=mode)
        tail.root.extend(line[cut:])
        found = book_puzzle(tail, wishes, allowance.share(1 / len(lengths)))
        if isinstance(found, BookPuzzle):
            return replace(found, from_ply=cut)
    return reasons.NO_TAIL if lengths else None


def _mating_line(record: Record, mode: Mode, allowance: Allowance) -> tuple[Move, ...]:
    """The printed line if it ends in mate, or the solver's if none is printed."""
    if record.root.children or record.bad_move:
        line = tuple(record.main_line())
        return () if position_after(record.position, line).has_legal_move() else line
    solution = solve(record.position, mode, allowance.share(_SOLVING_SHARE), max_mate=record.mate)
    allowance.nodes += solution.nodes
    return solution.line

"""From a record to a puzzle of the book, or to the reason why it is not one."""

from dataclasses import replace

from solver.analysis.audit.puzzle import Puzzle, why_no_puzzle
from solver.analysis.book.contents import OUT_OF_BUDGET, UNWANTED, BookPuzzle, Item, LeftOut
from solver.analysis.book.endings import book_drill, is_ending
from solver.analysis.book.plan import BookPlan
from solver.analysis.book.script import MAX_STAGES, Script
from solver.analysis.book.soundness import sound_solution
from solver.analysis.common.best_play import BestPlay, MateNode, most_telling
from solver.analysis.common.puzzle import ProvedPuzzle
from solver.analysis.drills.drill import Drill
from solver.analysis.patterns.naming import Line
from solver.formats import Record
from solver.proof import Solution
from solver.search import Budget
from solver.search.solver import Solver
from solver.text import Message

_GLANCE_NODES = 20_000


def book_puzzle(record: Record, plan: BookPlan, budget: Budget) -> Item | LeftOut:
    """Everything that the page needs to know. Raises `ProofError` if a mate is rejected."""
    if what := why_no_puzzle(record):
        return LeftOut("skipped", Message("it is {what}", code="no-puzzle", what=what))
    puzzle = Puzzle.of(record, plan.mode, genre=plan.genre, rules=plan.rules)
    solver = Solver(budget)
    if plan.wants_mates or not is_ending(puzzle, solver):
        return _mate_puzzle(puzzle, record.title, plan, solver)
    drill = book_drill(puzzle, plan, solver)
    if isinstance(drill, Drill):
        return replace(drill, title=record.title)
    if plan.genre or drill.verdict in ("refuted", "draw", "bad-line", "unwanted"):
        return drill
    # An ending that cannot be played out may still have one key, and so make a mate puzzle.
    mate = _mate_puzzle(puzzle, record.title, plan, solver)
    return mate if isinstance(mate, BookPuzzle) else drill


def _mate_puzzle(
    puzzle: Puzzle, title: str, plan: BookPlan, solver: Solver
) -> BookPuzzle | LeftOut:
    if plan.lengths and (reason := _too_long(puzzle, max(plan.lengths), solver)):
        return reason
    solution = sound_solution(puzzle, plan.most_keys, solver)
    if isinstance(solution, LeftOut):
        return solution
    return scripted(solution, puzzle.printed, title, plan, solver)


def scripted(
    solution: Solution, printed: Line, title: str, plan: BookPlan, solver: Solver
) -> BookPuzzle | LeftOut:
    """The puzzle of a solution whose length and keys are proved, if it is wanted."""
    assert solution.mate is not None
    if plan.lengths and solution.mate not in plan.lengths:
        return UNWANTED
    key = printed[0] if printed and printed[0] in solution.keys else solution.line[0]
    root, script = MateNode(solution.position, solution.mate), None
    with solver.asking(root.position.side, solution.mode) as prover:
        play = BestPlay(prover)
        # Of equally telling lines of best play, the author's own is taken.
        lines = sorted(play.lines_with(root, key), key=lambda line: line != printed)
        line = most_telling(root.position, lines, plan.patterns)
        if not plan.admits(ProvedPuzzle(position=root.position, mode=solution.mode, line=line)):
            return UNWANTED
        draft = Script(prover, play, solution.mode, root, line)
        if not draft.grow():
            reason = Message(
                "its duals lead to more than {most} positions", code="too-large", most=MAX_STAGES
            )
            return LeftOut("too-large", reason)
        draft.refute_first_moves()
        # The puzzle can be played from here on, so the budget may end in the rest.
        script = draft
        script.polish()
    if script is None:
        return OUT_OF_BUDGET
    return BookPuzzle(
        title=title, position=root.position, mode=solution.mode, line=line, stages=script.stages()
    )


def _too_long(puzzle: Puzzle, longest: int, solver: Solver) -> LeftOut | None:
    """Pass over a record that has no mate within `longest`. That is far cheaper than judging it.

    One that claims a longer mate either is longer, or is flawed. One whose own solution is longer
    gets only a glance: it would take a bad oversight for it to have a short mate.
    """
    if claimed := puzzle.claim.length or puzzle.printed_mate:
        return UNWANTED if claimed > longest else None
    prints_more = len(puzzle.printed) >= 2 * longest
    part = solver.part(0.5, _GLANCE_NODES) if prints_more else solver.part(0.5)
    with part.asking(puzzle.position.side, puzzle.mode) as prover:
        return None if prover.mating_move(puzzle.position, longest) else UNWANTED
    return UNWANTED if prints_more else OUT_OF_BUDGET

"""What `xq solve` prints."""

import sys
from collections import Counter

from solver.analysis.solve import SolvedRecord
from solver.cli.activity import SearchProgress
from solver.cli.display import Display
from solver.cli.output import painted
from solver.notation import Notation
from solver.proof import Proof, Result, Solution
from solver.render.terminal.solution import details, effort, headline, summary_line
from solver.text import say

_STYLES = {Result.MATE: "1;32", Result.NO_MATE: "1;31", Result.UNKNOWN: "1;33"}
_TREE_LINES = 30
_QUIET_SECONDS = 0.5


def print_answer(display: Display, answer: SolvedRecord, *, with_tree: bool, full: bool) -> None:
    """A board and a tree, or for a record of a collection one line."""
    solution, certificate = answer.solution, answer.solution.certificate
    if not with_tree:
        summary = summary_line(solution, display.notation)
        if command := answer.build_command:
            summary = say(
                "{summary} (to settle it, run: {command})", summary=summary, command=command
            )
        display.print_summary(answer.record, summary)
        return
    lines = ["", painted(headline(solution), _STYLES[solution.result])]
    lines += details(solution, display.notation, answer.record.mate)
    has_variations = certificate and len(certificate.nodes) > len(solution.line) // 2 + 1
    if certificate and has_variations:
        from solver.render.terminal.tree import tree_lines

        lines += ["", *tree_lines(certificate, display.notation, None if full else _TREE_LINES)]
    lines += ["", effort(solution, answer.verified)]
    if answer.full_proof:
        lines.append(_full_proof_text(answer.full_proof))
    if answer.passes_move_limit:
        from solver.render.outcome import move_limit_text

        lines.append(move_limit_text(answer.rules))
    if answer.build_command:
        lines.append(say("To settle it, run: {command}", command=answer.build_command))
    display.print_diagram(answer.record, {}, lines)


def _full_proof_text(proof: Proof) -> str:
    if proof.mate is None:
        return say("Also checked: that there is no such mate.")
    if proof.keys:
        return say("Also checked: that there is no shorter mate, and no other key.")
    return say("Also checked: that there is no shorter mate.")


def totals_text(results: Counter[Result]) -> str:
    return say(
        "{count} records searched: {mate} mate, {no_mate} no-mate, {unknown} unknown.",
        count=results.total(),
        mate=results[Result.MATE],
        no_mate=results[Result.NO_MATE],
        unknown=results[Result.UNKNOWN],
    )


class SolveProgress(SearchProgress):
    """The bounds on standard error while a search takes long; on a terminal, drawn in place."""

    def __init__(self, notation: Notation) -> None:
        super().__init__(notation)
        self._shown = ""
        self._due = _QUIET_SECONDS

    def show(self, solution: Solution) -> None:
        if solution.seconds < self._due:
            return
        bounds = _bounds(solution)
        if bounds == self._shown and not self.on_terminal:
            return
        self._shown = bounds
        text = say(
            "{seconds:.1f} s: {bounds} ({nodes:,} nodes)",
            seconds=solution.seconds,
            bounds=bounds,
            nodes=solution.nodes,
        )
        if self.on_terminal:
            self.show_results([text])
        else:
            self._due = solution.seconds + _QUIET_SECONDS
            print(text, file=sys.stderr)


def _bounds(solution: Solution) -> str:
    floor = solution.no_mate_within
    if solution.mate:
        return say("no mate within {floor}, mate within {moves}", floor=floor, moves=solution.mate)
    return say("no mate within {floor}", floor=floor)

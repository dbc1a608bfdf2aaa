"""What `xq solve` prints."""

import shutil
import sys
from collections import Counter
from dataclasses import dataclass, field

from solver.cli.diagrams import Diagrams
from solver.cli.output import Code, painted, print_json, warn, warning_fields
from solver.notation import Notation
from solver.proof import Result, Solution
from solver.render.terminal.solution import details, effort, headline, summary_line
from solver.runtime.inputs import about
from solver.services.solve import Answer
from solver.text import say
from solver.text.safe import one_line
from solver.text.wrapping import wrapped

_CODES = {Result.MATE: Code.DONE, Result.NO_MATE: Code.NEGATIVE, Result.UNKNOWN: Code.UNDECIDED}
_STYLES = {Result.MATE: "1;32", Result.NO_MATE: "1;31", Result.UNKNOWN: "1;33"}
_TREE_LINES = 30
_QUIET_SECONDS = 0.5


@dataclass(kw_only=True)
class SolveOutput:
    """A board and a tree for a single record, and a line for each record of a collection."""

    diagrams: Diagrams
    notation: Notation
    single: bool
    full: bool
    _results: Counter[Result] = field(default_factory=Counter)

    @property
    def draws_trees(self) -> bool:
        return not self.diagrams.as_json and (self.single or self.full)

    def add(self, answer: Answer) -> None:
        record, solution = answer.record, answer.solution
        self.diagrams.status.add(_CODES[solution.result])
        self._results[solution.result] += 1
        for warning in answer.warnings:
            warn(about(record, warning))
        if self.diagrams.as_json:
            place = self.diagrams.place(record)
            print_json(place | answer.to_json() | warning_fields(answer.warnings))
        elif self.draws_trees:
            self.diagrams.draw(record, {}, self._lines(answer))
        else:
            source = record.source if self.diagrams.names_files else ""
            name = " ".join(filter(None, [source, f"{record.number:>4}", record.title]))
            summary = summary_line(solution, self.notation)
            if answer.build_command:
                summary = say(
                    "{summary} (to settle it, run: {command})",
                    summary=summary,
                    command=answer.build_command,
                )
            print(say("{name}: {summary}", name=one_line(name), summary=summary), flush=True)

    def finish(self) -> None:
        results = self._results
        if not self.diagrams.as_json and results.total() > 1:
            counts = say(
                "{count} records searched: {mate} mate, {no_mate} no-mate, {unknown} unknown.",
                count=results.total(),
                mate=results[Result.MATE],
                no_mate=results[Result.NO_MATE],
                unknown=results[Result.UNKNOWN],
            )
            print(f"\n{counts}")

    def _lines(self, answer: Answer) -> list[str]:
        solution, certificate = answer.solution, answer.solution.certificate
        lines = ["", painted(headline(solution), _STYLES[solution.result])]
        lines += details(solution, self.notation, answer.record.mate)
        has_variations = certificate and len(certificate.nodes) > len(solution.line) // 2 + 1
        if certificate and has_variations:
            from solver.render.terminal.tree import tree_lines

            most = None if self.full else _TREE_LINES
            lines += ["", *tree_lines(certificate, self.notation, most)]
        lines += ["", effort(solution, answer.verified)]
        if answer.build_command:
            lines.append(say("To settle it, run: {command}", command=answer.build_command))
        return lines


class BoundsLine:
    """The bounds on standard error while a search takes long; on a terminal, kept to one line."""

    def __init__(self) -> None:
        self._terminal = sys.stderr.isatty()
        self._shown = ""
        self._due = _QUIET_SECONDS

    def show(self, solution: Solution) -> None:
        if solution.seconds < self._due:
            return
        bounds = _bounds(solution)
        if bounds == self._shown and not self._terminal:
            return
        self._shown = bounds
        text = say(
            "{seconds:.1f} s: {bounds} ({nodes:,} nodes)",
            seconds=solution.seconds,
            bounds=bounds,
            nodes=solution.nodes,
        )
        if self._terminal:
            fitting = wrapped(text, shutil.get_terminal_size().columns - 1)[0]
            print(f"\r{fitting}\x1b[K", end="", file=sys.stderr, flush=True)
        else:
            self._due = solution.seconds + _QUIET_SECONDS
            print(text, file=sys.stderr)

    def close(self) -> None:
        if self._terminal and self._shown:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
        self._shown = ""


def _bounds(solution: Solution) -> str:
    floor = solution.no_mate_within
    if solution.mate:
        return say("no mate within {floor}, mate within {moves}", floor=floor, moves=solution.mate)
    return say("no mate within {floor}", floor=floor)

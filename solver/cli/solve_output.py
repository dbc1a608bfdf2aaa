"""What `xq solve` prints."""

import shutil
import sys
from collections import Counter

from solver.analysis.solving import Solved
from solver.cli.diagrams import Diagrams
from solver.cli.output import Code, Outcome, print_json, use_colour, warn
from solver.cli.sources import report_warnings
from solver.formats import Notation, Record
from solver.proof import Mode, Result, Solution
from solver.render.terminal.solution import details, summary_line, verdict
from solver.render.terminal.tree import tree_lines
from solver.text.phrasing import counted
from solver.text.safe import one_line

_CODES = {Result.MATE: Code.DONE, Result.NO_MATE: Code.NEGATIVE, Result.UNKNOWN: Code.UNDECIDED}
_STYLES = {Result.MATE: "1;32", Result.NO_MATE: "1;31", Result.UNKNOWN: "1;33"}
_TREE_LINES = 30
_QUIET_SECONDS = 0.5


class SolveOutput:
    """A board and a tree for a single record, and a line for each record of a collection."""

    def __init__(
        self,
        outcome: Outcome,
        as_json: bool,
        notation: Notation,
        characters: bool,
        single: bool,
        full: bool,
    ) -> None:
        self._outcome, self._as_json, self._notation, self._full = outcome, as_json, notation, full
        self._diagrams = Diagrams(as_json=as_json, characters=characters, flip=False)
        self._results: Counter[Result] = Counter()
        self.draws_trees = not as_json and (single or full)

    def add(self, record: Record, solved: Solved, needs_certificate: bool) -> None:
        solution = solved.solution
        self._outcome.add(_CODES[solution.result])
        self._results[solution.result] += 1
        report_warnings(record)
        if solution.mate and needs_certificate and not (solved.verified or solution.certificate):
            warn(
                f"{record.source}: record {record.number}: the mate is proved, but writing its "
                "certificate needs more --memory or --time"
            )
        if self._as_json:
            known = {"record": record.number, "title": record.title}
            print_json(known | solution.to_json() | {"verified": solved.verified})
        elif self.draws_trees:
            self._diagrams.draw(record, {}, self._lines(record, solved))
        else:
            name = " ".join(filter(None, [f"{record.number:>4}", one_line(record.title)]))
            side = solution.position.side.title()
            print(f"{name}: {side} to move, {summary_line(solution, self._notation)}", flush=True)

    def finish(self) -> None:
        if not self._as_json and self._results.total() > 1:
            counts = ", ".join(f"{self._results[result]} {result}" for result in Result)
            print(f"\n{self._results.total()} records searched: {counts}.")

    def _lines(self, record: Record, solved: Solved) -> list[str]:
        solution, certificate = solved.solution, solved.solution.certificate
        phrase = verdict(solution)
        headline = f"{phrase[0].upper()}{phrase[1:]}."
        lines = [
            "",
            f"\x1b[{_STYLES[solution.result]}m{headline}\x1b[0m" if use_colour() else headline,
        ]
        if solution.mate:
            lines += details(solution, self._notation)
        if solution.no_mate_at_all and solution.mode is Mode.ANY and solution.nodes:
            lines.append(
                "That does not rule out a win by the rules against perpetual check or chase."
            )
        if solution.shortest and record.mate not in (None, solution.mate):
            lines.append(f"The file says mate in {record.mate}.")
        if certificate and len(certificate.nodes) > len(solution.line) // 2 + 1:
            most = None if self._full else _TREE_LINES
            lines += ["", *tree_lines(certificate, self._notation, most)]
        effort = f"{solution.nodes:,} nodes in {solution.seconds:.2f} s ({solution.backend})."
        if certificate and solved.verified:
            effort = f"Proof checked: {counted(len(certificate.nodes), 'position')}. {effort}"
        elif solution.result is Result.UNKNOWN:
            effort += " More --time may decide it."
        return [*lines, "", effort]


class BoundsLine:
    """The bounds on standard error while a search takes long; on a terminal, kept to one line."""

    def __init__(self) -> None:
        self._terminal = sys.stderr.isatty()
        self._shown = ""
        self._due = _QUIET_SECONDS

    def show(self, solution: Solution) -> None:
        upper = f", mate within {solution.mate}" if solution.mate else ""
        bounds = f"no mate within {solution.no_mate_within}{upper}"
        if solution.seconds < self._due or (bounds == self._shown and not self._terminal):
            return
        self._shown = bounds
        text = f"{solution.seconds:.1f} s: {bounds} ({solution.nodes:,} nodes)"
        if self._terminal:
            width = shutil.get_terminal_size().columns - 1
            print(f"\r{text[:width]}\x1b[K", end="", file=sys.stderr, flush=True)
        else:
            self._due = solution.seconds + _QUIET_SECONDS
            print(text, file=sys.stderr)

    def close(self) -> None:
        if self._terminal and self._shown:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
        self._shown = ""

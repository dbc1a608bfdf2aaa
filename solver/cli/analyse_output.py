"""What `xq analyse` prints."""

import shutil
import sys
from collections import Counter
from dataclasses import dataclass, field

from solver.cli.diagrams import Diagrams
from solver.cli.output import Code, painted, print_json, warn, warning_fields
from solver.notation import Notation, write_move
from solver.proof import Value
from solver.render.outcome import outcome_text, result_text
from solver.render.terminal import analysis as words
from solver.runtime.inputs import about
from solver.services.analyse import Analysis, Answer
from solver.text import say
from solver.text.safe import one_line
from solver.text.wrapping import wrapped

_STYLES = {Value.WIN: "1;32", Value.DRAW: "1;36", Value.LOSS: "1;31", None: "1;33"}
_QUIET_SECONDS = 0.3


@dataclass(kw_only=True)
class AnalyseOutput:
    """A board and its moves for a single record, and a line for each record of a collection."""

    diagrams: Diagrams
    notation: Notation
    in_full: bool
    _values: Counter[Value | None] = field(default_factory=Counter)

    def add(self, answer: Answer) -> None:
        record, value = answer.record, answer.analysis.outcome.value
        self.diagrams.status.add(Code.DONE if value else Code.UNDECIDED)
        self._values[value] += 1
        for warning in answer.warnings:
            warn(about(record, warning))
        if self.diagrams.as_json:
            place = self.diagrams.place(record)
            print_json(place | answer.to_json() | warning_fields(answer.warnings))
        elif self.in_full:
            self.diagrams.draw(record, {}, self._lines(answer))
        else:
            source = record.source if self.diagrams.names_files else ""
            name = " ".join(filter(None, [source, f"{record.number:>4}", record.title]))
            summary = words.summary_line(answer.analysis, self.notation)
            print(say("{name}: {summary}", name=one_line(name), summary=summary), flush=True)

    def finish(self) -> None:
        values = self._values
        if not self.diagrams.as_json and values.total() > 1:
            counts = say(
                "{count} records, for the side to move: "
                "{win} won, {draw} drawn, {loss} lost, {unknown} unknown.",
                count=values.total(),
                win=values[Value.WIN],
                draw=values[Value.DRAW],
                loss=values[Value.LOSS],
                unknown=values[None],
            )
            print(f"\n{counts}")

    def _lines(self, answer: Answer) -> list[str]:
        analysis, game, notation = answer.analysis, answer.game, self.notation
        outcome = analysis.outcome
        lines = (
            list(words.played_lines(game.positions[0], game.moves, notation)) if game.moves else []
        )
        lines += ["", painted(outcome_text(outcome), _STYLES[outcome.value])]
        lines += words.best_line(outcome, notation)
        if analysis.moves:
            lines += ["", words.move_count(analysis), *words.move_rows(analysis, notation)]
        return [*lines, "", *words.notes(analysis)]


class News:
    """Results on standard error as they come, while an analysis takes long.

    A terminal gets the table itself, drawn over and over, and wiped at the end.
    """

    def __init__(self, notation: Notation) -> None:
        self._notation = notation
        self._terminal = sys.stderr.isatty()
        self._rows_drawn = 0
        self._told: set[str] = set()

    def show(self, analysis: Analysis) -> None:
        if self._terminal:
            self._redraw(analysis)
        elif analysis.outcome.seconds >= _QUIET_SECONDS:
            self._tell(analysis)

    def close(self) -> None:
        print(self._wipe(), end="", file=sys.stderr, flush=True)
        self._rows_drawn = 0

    def _redraw(self, analysis: Analysis) -> None:
        width, height = shutil.get_terminal_size()
        rows = [outcome_text(analysis.outcome), words.move_count(analysis)]
        rows += words.move_rows(analysis, self._notation)
        fitting = [_cut(row, width - 1) for row in rows[: max(1, height - 2)]]
        print(self._wipe() + "\n".join(fitting), file=sys.stderr, flush=True)
        self._rows_drawn = len(fitting)

    def _wipe(self) -> str:
        return f"\x1b[{self._rows_drawn}A\r\x1b[J" if self._rows_drawn else ""

    def _tell(self, analysis: Analysis) -> None:
        outcome = analysis.outcome
        facts = [outcome_text(outcome)] if outcome.value else []
        for move in analysis.moves:
            if move.value:
                name = write_move(outcome.position, move.line[0], self._notation)
                facts.append(f"{name} {result_text(move)}")
        for fact in facts:
            if fact not in self._told:
                self._told.add(fact)
                line = say("{seconds:.1f} s: {fact}", seconds=outcome.seconds, fact=fact)
                print(line, file=sys.stderr)


def _cut(row: str, width: int) -> str:
    """As much as fits one line, since a row that wraps could not be wiped."""
    text = row.lstrip()
    indent = row[: len(row) - len(text)]
    return indent + wrapped(text, max(1, width - len(indent)))[0]

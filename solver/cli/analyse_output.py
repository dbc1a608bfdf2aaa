"""What `xq analyse` prints."""

import sys
from collections import Counter

from solver.analysis.analyse.run import AnalysedRecord
from solver.cli.activity import SearchProgress
from solver.cli.display import Display
from solver.cli.output import painted
from solver.notation import Notation, write_move
from solver.proof import Value
from solver.proof.analysis import Analysis
from solver.render.outcome import outcome_text, result_text
from solver.render.terminal import analysis as words
from solver.render.terminal.solution import main_line
from solver.text import say

_STYLES = {Value.WIN: "1;32", Value.DRAW: "1;36", Value.LOSS: "1;31", None: "1;33"}
_QUIET_SECONDS = 0.3


def print_answer(display: Display, answer: AnalysedRecord, *, full: bool) -> None:
    """A board and its moves, or for a record of a collection one line."""
    analysis, game, notation = answer.analysis, answer.game, display.notation
    if not full:
        display.print_summary(answer.record, words.summary_line(analysis, notation))
        return
    outcome = analysis.outcome
    lines = list(words.played_lines(game.positions[0], game.moves, notation)) if game.moves else []
    lines += ["", painted(outcome_text(outcome), _STYLES[outcome.value])]
    lines += main_line(outcome.position, outcome.line, notation)
    if analysis.moves:
        rows = words.move_rows(analysis, notation, answer.scores)
        lines += ["", words.move_count(analysis), *rows]
    display.print_diagram(answer.record, {}, [*lines, "", *words.notes(analysis)])


def totals_text(values: Counter[Value | None]) -> str:
    return say(
        "{count} records, for the side to move: "
        "{win} won, {draw} drawn, {loss} lost, {unknown} unknown.",
        count=values.total(),
        win=values[Value.WIN],
        draw=values[Value.DRAW],
        loss=values[Value.LOSS],
        unknown=values[None],
    )


class AnalysisProgress(SearchProgress):
    """Results as they come, while an analysis takes long. A terminal gets the table itself."""

    def __init__(self, notation: Notation) -> None:
        super().__init__(notation)
        self._told: set[str] = set()

    def show(self, analysis: Analysis) -> None:
        if self.on_terminal:
            heading = outcome_text(analysis.outcome), words.move_count(analysis)
            self.show_results([*heading, *words.move_rows(analysis, self.notation)])
        elif analysis.outcome.seconds >= _QUIET_SECONDS:
            self._tell(analysis)

    def _tell(self, analysis: Analysis) -> None:
        outcome = analysis.outcome
        facts = [outcome_text(outcome)] if outcome.value else []
        for move in analysis.moves:
            if move.value:
                name = write_move(outcome.position, move.line[0], self.notation)
                facts.append(f"{name} {result_text(move)}")
        for fact in facts:
            if fact not in self._told:
                self._told.add(fact)
                line = say("{seconds:.1f} s: {fact}", seconds=outcome.seconds, fact=fact)
                print(line, file=sys.stderr)

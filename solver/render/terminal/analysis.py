"""An analysis for the terminal: the line, the table of moves, and what it all rests on."""

from collections.abc import Iterator, Sequence

from solver.analysis.analyse.scores import Scores
from solver.notation import Notation, write_line, write_move
from solver.proof.analysis import Analysis
from solver.render.outcome import move_limit_text, outcome_text, result_text, table_cost_text
from solver.render.terminal.layout import WIDTH, flowed, padded
from solver.render.terminal.solution import backend_words
from solver.render.words import score_text
from solver.rules import Move, Position
from solver.rules.names import side_name
from solver.rules.rule_sets import BOTH, rules_name
from solver.text import say
from solver.text.phrasing import columns, numbered_turns
from solver.text.wrapping import wrapped

_MOST_TABLES_NAMED = 4


def played_lines(position: Position, moves: Sequence[Move], notation: Notation) -> Iterator[str]:
    """The moves of `--after`."""
    return flowed(numbered_turns(write_line(position, moves, notation)), say("After: "))


def move_rows(analysis: Analysis, notation: Notation, scores: Scores | None = None) -> list[str]:
    """A row for each legal move, best first."""
    position, only_move = analysis.outcome.position, analysis.only_move
    names = [write_move(position, move.line[0], notation) for move in analysis.moves]
    width = max(map(columns, names), default=0)
    rows = []
    for name, move in zip(names, analysis.moves, strict=True):
        result = result_text(move)
        if move.line[0] == only_move:
            result = say("{result} (the only move)", result=result)
        if scores and (score := scores.by_move.get(move.line[0])) is not None:
            result = say(
                "{result} ({engine} guesses {score})",
                result=result,
                engine=scores.engine,
                score=score_text(score, position.side),
            )
        rows.append(f"  {padded(name, width)}  {result}")
    return rows


def move_count(analysis: Analysis) -> str:
    total, settled = len(analysis.moves), sum(move.value is not None for move in analysis.moves)
    if settled == total:
        return say("{count} legal move:", plural="{count} legal moves:", count=total)
    return say(
        "{count} legal move, {settled} settled:",
        plural="{count} legal moves, {settled} settled:",
        count=total,
        settled=settled,
    )


def notes(analysis: Analysis) -> Iterator[str]:
    """What a reader might wrongly conclude, what the result rests on, and how to get further."""
    outcome = analysis.outcome
    if other := analysis.differs_under_other_rules:
        yield from wrapped(say("The rules differ here. {other}", other=outcome_text(other)), WIDTH)
    if outcome.rules != frozenset({analysis.rules}) and any(
        move.rules != BOTH for move in analysis.moves
    ):
        yield say("The moves are judged under {rules}.", rules=rules_name(analysis.rules))
    if outcome.passes_move_limit(analysis.rules):
        yield from wrapped(move_limit_text(analysis.rules), WIDTH)
    if outcome.tables:
        yield from wrapped(_tables_used(outcome.tables), WIDTH)
    yield from advice(analysis)
    yield say(
        "{nodes:,} nodes in {seconds:.2f} s ({backend}).",
        nodes=outcome.nodes,
        seconds=outcome.seconds,
        backend=backend_words(outcome.backend),
    )


def advice(analysis: Analysis) -> Iterator[str]:
    """Commands are not wrapped, so that they can be copied."""
    outcome = analysis.outcome
    if outcome.missing_table:
        yield say("To settle every move, run: {command}", command=outcome.build_command)
    elif outcome.build_command:
        yield say(
            "A table along the printed line may help: {command}", command=outcome.build_command
        )
    elif outcome.value is None:
        yield say("More --time may decide it.")
    if cost := table_cost_text(outcome):
        yield cost


def summary_line(analysis: Analysis, notation: Notation) -> str:
    """One line, for a record among many."""
    outcome = analysis.outcome
    side, verdict = side_name(outcome.position.side), outcome_text(outcome)
    summary = say("{side} to move. {verdict}", side=side, verdict=verdict)
    if outcome.value is None and outcome.missing_table:
        command = outcome.build_command
        return say("{summary} To settle it, run: {command}", summary=summary, command=command)
    if outcome.value is None or not outcome.line:
        return summary
    move = write_move(outcome.position, outcome.line[0], notation)
    if analysis.only_move:
        return say("{summary} The only move is {move}.", summary=summary, move=move)
    return say("{summary} The line begins {move}.", summary=summary, move=move)


def _tables_used(tables: Sequence[str]) -> str:
    if len(tables) > _MOST_TABLES_NAMED:
        return say("The result rests on {count} endgame tables.", count=len(tables))
    return say(
        "The result rests on the endgame table {tables}.",
        plural="The result rests on the endgame tables {tables}.",
        count=len(tables),
        tables=", ".join(tables),
    )

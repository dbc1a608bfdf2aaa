"""Analysing positions: who wins, and what each legal move leads to."""

import re
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from solver.analysis.analyse.scores import Scores, scores_of
from solver.analysis.common.records import RecordError, map_records
from solver.analysis.common.variations import variations_of
from solver.formats import BadRecord, MoveNode, Record
from solver.notation.dialects import dialect_of
from solver.notation.move_text import resolve
from solver.proof import Value
from solver.proof.analysis import Analysis
from solver.rules import InputError, Move, Position, Rules
from solver.rules.errors import quoted
from solver.rules.game import Game
from solver.runtime.workers import processes_for
from solver.search import Budget
from solver.search.errands import Helpers
from solver.search.solver import Solver
from solver.tables import open_tablebase
from solver.text import Message

_MOVE_NUMBER = re.compile(r"^\d+[.．、]+|^\.\.\.$")


class AnalysedRecord(NamedTuple):
    #: With the position that was analysed.
    record: Record
    #: The position of the file, and the moves that were played from it.
    game: Game
    analysis: Analysis
    warnings: list[str]
    scores: Scores | None = None

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {
            "after": [move.iccs for move in self.game.moves]
        } | self.analysis.to_json()
        if self.scores and self.scores.by_move:
            data["engine"] = self.scores.engine
            for move in data["moves"]:
                move["score"] = self.scores.by_move.get(Move.of(move["iccs"]))
        return data


def analyse_records(
    records: Iterable[Record | BadRecord],
    budget: Budget,
    *,
    after: str = "",
    tables: bool = True,
    rules: Rules | None = None,
    certify: bool = False,
    on_news: Callable[[Analysis], None] | None = None,
    helpers: Helpers | None = None,
    engine: str | None = None,
) -> Generator[AnalysedRecord | BadRecord, None, None]:
    """An answer for each record, in order. One that has no answer to show comes back bad.

    `budget` is for each, and its `threads` are all the cores to use. `after` has moves to play
    first, in any notation. `on_news` hears each step, unless the records go to other processes.
    With `helpers`, the records are taken one at a time, and all work on each. Without `rules` they
    are the WXF's, and the position's result is then sought under the Chinese ones too. `engine` is
    the path of one that is to score the moves whose results stay unknown.
    """
    processes, records = processes_for(records, 1 if helpers else budget.threads)
    budget = replace(budget, threads=budget.threads // processes)
    on_news = on_news if processes == 1 else None
    job = partial(_answer, budget, after, tables, rules, certify, on_news, helpers, engine)
    with closing(map_records(job, records, processes)) as results:
        for result in results:
            yield result if isinstance(result, BadRecord) else result[1]


def _answer(
    budget: Budget,
    after: str,
    tables: bool,
    rules: Rules | None,
    certify: bool,
    on_news: Callable[[Analysis], None] | None,
    helpers: Helpers | None,
    engine: str | None,
    record: Record,
) -> AnalysedRecord:
    game = Game.of(record.position, _read_moves(record.position, after))
    if game.moves:
        record = _played_on(record, game)
    analyses = Solver(budget, tables=tables, rules=rules or Rules.WXF).analyse(
        record.position,
        hint=record.main_line(),
        variations=variations_of(record),
        certify=certify,
        helpers=helpers,
        both_rules=rules is None,
    )
    with closing(analyses):
        for analysis in analyses:
            if on_news and not analysis.done:
                on_news(analysis)
    warnings, outcome = [*record.warnings, *open_tablebase().take_notices()], analysis.outcome
    claims = [outcome.at_least is not Value.LOSS, outcome.at_most is not Value.WIN]
    if certify and len(outcome.certificates) < claims.count(True):
        warnings.append(Message("writing a certificate needs more --memory", code="no-certificate"))
    if not engine:
        return AnalysedRecord(record, game, analysis, warnings)
    unknown = [move.line[0] for move in analysis.moves if move.value is None]
    scores = scores_of(record.position, unknown, engine, budget)
    return AnalysedRecord(record, game, analysis, [*warnings, *scores.warnings], scores)


def _played_on(record: Record, game: Game) -> Record:
    """The record as it stands after the game's moves, with what is left of its printed line."""
    node = record.root
    for move in game.moves:
        node = next((child for child in node.children if child.move == move), MoveNode())
    warnings = list(record.warnings)
    if game.first_repetition():
        warnings.append(
            Message(
                "a position stands three times in --after, which the analysis leaves out of "
                "account: xq judge rules on it",
                code="repetition-in-history",
            )
        )
    root = MoveNode(children=node.children)
    return replace(record, position=game.position, root=root, side_note="", warnings=warnings)


def _read_moves(position: Position, text: str) -> list[Move]:
    """Moves parted by spaces or commas, with or without move numbers."""
    words = [_MOVE_NUMBER.sub("", word) for word in re.split(r"[\s,;，；]+", text)]
    words = [word for word in words if word]
    dialect = dialect_of(position, words)
    moves = []
    for ply, word in enumerate(words, 1):
        try:
            moves.append(resolve(position, word, dialect))
        except InputError as error:
            raise RecordError(
                Message(
                    "--after, move {ply} ({move}): {error}", ply=ply, move=quoted(word), error=error
                )
            ) from None
        position = position.play_unchecked(moves[-1])
    return moves

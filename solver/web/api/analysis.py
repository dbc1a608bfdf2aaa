"""Who wins, move by move as the proofs arrive, and xq's own move in a game."""

from contextlib import closing
from dataclasses import replace
from functools import cache

from solver.analysis.analyse.reply import best_reply
from solver.analysis.analyse.scores import scores_of
from solver.proof import Outcome
from solver.proof.analysis import Analysis
from solver.render.outcome import move_limit_text, outcome_text
from solver.render.words import score_text
from solver.rules import Move
from solver.rules.game import Game
from solver.search.solver import Solver
from solver.tables import open_tablebase
from solver.tables.rule_lines import line_to_perpetual_check
from solver.text import joined, localised, say
from solver.web.api import results
from solver.web.api.marks import note, pattern_notes
from solver.web.request import ApiRequest, Event, malformed

_CONTINUATION_PLIES = 5
_REPLY_SECONDS = 2.0


def analyse_position(request: ApiRequest) -> None:
    position, seconds = request.position(), request.seconds()
    hint, variations = request.moves(), request.variations()
    both_rules = request.preferences.chosen_rules is None

    # Each snapshot repeats nearly all the lines of the one before.
    @cache
    def plies(line: tuple[Move, ...]) -> list[Event]:
        return request.plies(position, line)

    @cache
    def notes(line: tuple[Move, ...]) -> list[Event]:
        return pattern_notes(position, line, line=plies(line)) if line else []

    @cache
    def to_perpetual_check(move: Move) -> tuple[Move, ...]:
        return tuple(line_to_perpetual_check(open_tablebase(), position.play_unchecked(move)))

    def row(move: Outcome, whole: Outcome) -> Event:
        line = move.line
        if len(line) == 1 and whole.line[:1] == line:
            line = whole.line
        elif len(line) == 1 and move.by == "rule" and move.tables:
            line += to_perpetual_check(line[0])
        first, *shown = plies(line[: 1 + _CONTINUATION_PLIES])
        lines = {"line": shown, "continuation": [later.iccs for later in line[1:]]}
        return first | lines | {"best": _is_best(move, whole)} | results.of_move(move)

    with (
        request.budget(seconds) as budget,
        closing(
            Solver(budget, rules=request.rules).analyse(
                position, hint=hint, variations=variations, both_rules=both_rules
            )
        ) as snapshots,
    ):
        for found in snapshots:
            if request.is_dropped():
                return
            whole = found.outcome
            request.tell(
                {
                    "result": results.of_position(whole),
                    "moves": [row(move, whole) for move in found.moves],
                    "notes": notes(whole.line if whole.length and found.done else ())
                    + _notes_on_rules(found),
                    "seconds": seconds,
                    **_progress(found),
                }
            )


def scores(request: ApiRequest) -> Event:
    """What the engine thinks of some moves. It runs beside the search, in memory of its own."""
    position, settings = request.position(), request.shared.settings
    moves = request.moves()
    if settings.engine is None or not all(map(position.is_legal, moves)):
        raise malformed("moves")
    budget = replace(settings.budget, stop=request.is_dropped)
    found = scores_of(position, moves, settings.engine, budget)
    by_move = {
        move.iccs: {
            "score": score,
            "text": score_text(score, position.side),
            "title": say("{engine}'s guess, which is not proved", engine=found.engine),
        }
        for move, score in found.by_move.items()
    }
    return {"moves": by_move, "warning": localised(joined(found.warnings))}


def reply(request: ApiRequest) -> Event | None:
    game = Game.of(request.position(), request.moves())
    with request.budget(_REPLY_SECONDS) as budget:
        chosen = best_reply(game, budget, request.rules)
    if chosen is None:
        return None
    ply = request.plies(game.position, [chosen.move])[0]
    if chosen.is_proved_best:
        return ply | {"remark": say("xq answers {move}. Your move.", move=ply["text"])}
    remark = say("xq answers {move}, which is not proved best. Your move.", move=ply["text"])
    return ply | {"remark": remark}


def _notes_on_rules(found: Analysis) -> list[Event]:
    whole, texts = found.outcome, []
    if other := found.differs_under_other_rules:
        texts.append(say("The rules differ here. {other}", other=outcome_text(other)))
    if whole.passes_move_limit(found.rules):
        texts.append(move_limit_text(found.rules))
    return [note(say("Rules", context="note"), "even", text) for text in texts]


def _is_best(move: Outcome, whole: Outcome) -> bool:
    return whole.value is not None and (move.value, move.length) == (whole.value, whole.length)


def _is_complete(found: Analysis) -> bool:
    is_shortest = found.outcome.length is None or found.outcome.exact
    return is_shortest and all(move.value for move in found.moves)


def _progress(found: Analysis) -> Event:
    outcome, moves = found.outcome, found.moves
    proved = sum(move.value is not None for move in moves)
    summary = say("Moves proved: {proved} of {total}", proved=proved, total=len(moves))
    return {
        "done": found.done,
        "complete": _is_complete(found),
        # The position's own result counts for more than those of all its moves.
        "knowledge": 1000 * results.knowledge(outcome) + sum(map(results.knowledge, moves)),
        "summary": summary if moves else "",
    }

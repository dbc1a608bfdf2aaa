"""Who wins, move by move as the proofs arrive; the table that would settle it; xq's own move."""

import logging
import time
from contextlib import closing
from functools import cache

from solver.proof import Outcome
from solver.rules import InputError, Move, Position
from solver.rules.game import Game
from solver.search.endgames import build, plan_for, provide
from solver.services.analyse import Analysis, Request, analyse
from solver.services.sparring import best_reply
from solver.text import Message, localised, say
from solver.text.amounts import duration_text, size_text
from solver.web.api import results
from solver.web.api.marks import pattern_notes
from solver.web.question import Event, Question

_SEQUEL_PLIES = 5
_SHORT_BUILD_SECONDS = 60
_REPLY_SECONDS = 2.0
_PROGRESS_SECONDS = 0.1


def analyse_position(question: Question) -> None:
    position, seconds = question.position(), question.seconds()

    # Each snapshot repeats nearly all the lines of the one before.
    @cache
    def plies(line: tuple[Move, ...]) -> list[Event]:
        return question.plies(position, line)

    @cache
    def notes(line: tuple[Move, ...]) -> list[Event]:
        return pattern_notes(position, line, line=plies(line)) if line else []

    @cache
    def table() -> Event | None:
        return _table(position)

    def offer(found: Analysis) -> Event | None:
        """Once the position is decided, a table is worth only a short wait, for its moves."""
        if found.outcome.value is None:
            return table()
        offered = table() if found.done and not _is_complete(found) else None
        return offered if offered and offered["seconds"] < _SHORT_BUILD_SECONDS else None

    def row(move: Outcome, whole: Outcome) -> Event:
        first, *shown = plies(move.line[: 1 + _SEQUEL_PLIES])
        lines = {"line": shown, "sequel": [later.iccs for later in move.line[1:]]}
        return first | lines | {"best": _is_best(move, whole)} | results.of_move(move)

    with (
        question.budget(seconds) as budget,
        closing(analyse(Request(position, budget, hint=tuple(question.moves())))) as snapshots,
    ):
        for found in snapshots:
            if question.is_dropped():
                return
            whole = found.outcome
            question.tell(
                {
                    "result": results.of_position(whole),
                    "moves": [row(move, whole) for move in found.moves],
                    "notes": notes(whole.line if whole.length and found.done else ()),
                    "table": offer(found),
                    "seconds": seconds,
                    **_progress(found),
                }
            )


def build_table(question: Question) -> Event:
    plan = plan_for(question.position())
    if plan is None:
        raise InputError(Message("No table can hold so many pieces.", code="no-table"))
    told = 0.0

    def tell(fraction: float) -> None:
        nonlocal told
        if time.monotonic() - told > _PROGRESS_SECONDS:
            told = time.monotonic()
            question.tell({"progress": fraction})

    threads = question.shared.settings.budget.threads
    return {"built": build(plan, threads=threads, stop=question.is_dropped, progress=tell)}


def reply(question: Question) -> Event | None:
    game = Game.of(question.position(), question.moves())
    with question.budget(_REPLY_SECONDS) as budget:
        chosen = best_reply(game, budget)
    if chosen is None:
        return None
    ply = question.plies(game.position, [chosen.move])[0]
    if chosen.is_proved_best:
        return ply | {"remark": say("xq answers {move}. Your move.", move=ply["text"])}
    remark = say("xq answers {move}, which is not proved best. Your move.", move=ply["text"])
    return ply | {"remark": remark}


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


def _table(position: Position) -> Event | None:
    """The offer to build what is missing."""
    plan, provision = plan_for(position), provide(position, seconds=0)
    for notice in provision.notices:
        logging.getLogger(__name__).warning(localised(notice))
    if plan is None or provision.command is None:
        return None
    offer = say(
        "An endgame table would settle this. It takes about {time}, {memory} of memory "
        "and {disk} of disk.",
        time=duration_text(plan.seconds),
        memory=size_text(plan.memory_bytes),
        disk=size_text(plan.disk_bytes),
    )
    building = say("Building the table {name}…", name=plan.name)
    return {"offer": offer, "building": building, "seconds": plan.seconds}

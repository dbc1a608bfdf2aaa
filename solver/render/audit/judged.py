"""What is known of a record's moves, in words: which are judged, forced, or suspected."""

from collections.abc import Iterator
from typing import NamedTuple

from solver.analysis.audit.results import Entry, Ply
from solver.analysis.audit.results.judged_moves import forks
from solver.notation import write_line
from solver.proof import Value
from solver.render.audit import clauses
from solver.render.audit.telling import Telling
from solver.render.words import score_text
from solver.text import say
from solver.text.phrasing import all_of, numbered_turns, one_of
from solver.text.safe import one_line

#: Every Chinese font and code page has these.
SIGNS = {"forced": "□", "proved": "√", "open": "○"}
_PLACES_NAMED = 3


class MarkedVariation(NamedTuple):
    depth: int
    #: Its moves in runs, each with what is proved after them: `red`, `black`, `draw` or `open`.
    runs: list[tuple[str, str]]


def mark_of(ply: Ply) -> str:
    if ply.forced:
        return "forced"
    return "proved" if ply.bounds.value else "open"


def has_marked_line(entry: Entry) -> bool:
    """Where the diagram is not settled, what is proved of the line is all that there is."""
    return bool(entry.plies and entry.outcome and entry.outcome.value is None)


def marked_moves(telling: Telling) -> list[str]:
    entry = telling.entry
    written = write_line(telling.position, entry.printed, telling.notation)
    return [text + SIGNS[mark_of(ply)] for text, ply in zip(written, entry.plies, strict=True)]


def marked_turns(telling: Telling) -> list[str]:
    return numbered_turns(marked_moves(telling))


def legend() -> str:
    return say(
        "{forced} forced: every other move does worse; {proved} its result is proved; {open} open.",
        **SIGNS,
    )


def known_of_line(telling: Telling) -> Iterator[str]:
    """For a record that is open."""
    entry = telling.entry
    if first := entry.all_lose_but:
        yield say("Every first move but {move} loses.", move=telling.move(first))
    later = [ply for ply, known in enumerate(entry.plies, 1) if known.others_lose and ply > 1]
    if later:
        yield say("Every other move loses in place of {moves}.", moves=_places(telling, later))
    if entry.proved_from:
        move = telling.printed_move(entry.proved_from)
        yield say("The claim is proved after {move}.", move=move)
    elif entry.proved_from is None and has_marked_line(entry):
        yield say("The claim is not proved at any move of the line.")


def coverage(entry: Entry) -> str:
    """Empty for a record without variations."""
    if not entry.variations:
        return ""
    return say(
        "Judged {judged:,} of {moves:,} moves, in the main line and {count:,} variation.",
        plural="Judged {judged:,} of {moves:,} moves, in the main line and {count:,} variations.",
        judged=entry.judged_count,
        moves=entry.move_count,
        count=len(entry.variations),
    )


def study_duals(telling: Telling) -> Iterator[str]:
    entry = telling.entry
    duals = [dual for dual in entry.duals if dual.mate is None]
    for dual in duals[:_PLACES_NAMED]:
        others = [telling.move(other, entry.printed[: dual.ply - 1]) for other in dual.others]
        if len(others) > 2 * _PLACES_NAMED:
            others[_PLACES_NAMED:] = [say("{count} others", count=len(others) - _PLACES_NAMED)]
        move = telling.printed_move(dual.ply)
        yield say(
            "Dual: {others} keeps the result as well as {move}.", others=one_of(others), move=move
        )
    if later := [dual.ply for dual in duals[_PLACES_NAMED:]]:
        yield more_duals(later)


def more_duals(plies: list[int]) -> str:
    return say(
        "One more dual at move {moves}.",
        plural="More duals at moves {moves}.",
        moves=all_of([str((ply + 1) // 2) for ply in plies]),
        count=len(plies),
    )


def guesses(telling: Telling) -> Iterator[str]:
    """What the engine thinks: each suspicion, and of an unsettled diagram its opinion."""
    entry, side = telling.entry, telling.position.side
    if entry.opinion and telling.outcome.value is None:
        engine, score, move = entry.opinion
        yield say(
            "{engine} would play {move}, and scores the diagram {score}.",
            engine=one_line(engine),
            move=telling.move(move),
            score=score_text(score, side),
        )
    for path, before, after, instead in entry.suspicions:
        yield say(
            "{move} may change the result: the engine's score goes from {before} to {after}, "
            "and it would play {instead}.",
            move=telling.printed_move(len(path)),
            before=score_text(before, side),
            after=score_text(after, side),
            instead=telling.move(instead, path[:-1]),
        )


def guess_label() -> str:
    return say("Unproved", context="engine")


def marked_variations(telling: Telling) -> Iterator[MarkedVariation]:
    """The main line first, and then each variation after the line that it leaves."""
    entry = telling.entry
    values = [ply.bounds.value for ply in entry.printed_plies]
    written = write_line(telling.position, entry.printed, telling.notation)
    yield MarkedVariation(0, _runs(telling, written, values, 0))
    starts = forks(telling.position, entry.printed, entry.variations)
    for variation, fork in zip(entry.variations, starts, strict=True):
        written = write_line(fork.position, variation.moves, telling.notation)
        runs = _runs(telling, written, list(variation.outcomes), fork.ply)
        yield MarkedVariation(fork.depth + 1, runs)


def result_names(telling: Telling) -> dict[str, str]:
    side = telling.position.side
    names = {_kind(telling, value): clauses.result_named(value, side) for value in Value}
    return names | {"open": say("not judged")}


def _runs(
    telling: Telling, written: list[str], values: list[Value | None], first_ply: int
) -> list[tuple[str, str]]:
    runs: list[tuple[str, str]] = []
    for ply, (text, value) in enumerate(zip(written, values, strict=True), first_ply):
        if ply % 2 == 0 or not runs:
            text = f"{ply // 2 + 1}.{'..' * (ply % 2)}\N{NO-BREAK SPACE}{text}"
        kind = _kind(telling, value)
        if runs and runs[-1][0] == kind:
            text = f"{runs.pop()[1]} {text}"
        runs.append((kind, text))
    return runs


def _kind(telling: Telling, value: Value | None) -> str:
    side = telling.position.side
    return {Value.WIN: side, Value.LOSS: side.opponent, Value.DRAW: "draw", None: "open"}[value]


def _places(telling: Telling, plies: list[int]) -> str:
    places = [telling.printed_move(ply) for ply in plies[:_PLACES_NAMED]]
    if rest := len(plies) - len(places):
        places.append(say("{count} later move", plural="{count} later moves", count=rest))
    return all_of(places)

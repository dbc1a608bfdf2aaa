"""An outcome as the page shows it. Only a proved one has a `kind` other than `open`."""

from typing import Any

from solver.proof import Outcome, Value
from solver.render.html.templates import left_open
from solver.render.outcome import outcome_text
from solver.rules import Colour
from solver.rules.names import side_name
from solver.text import say
from solver.web.request import Event

_KINDS = {Value.WIN: "good", Value.DRAW: "even", Value.LOSS: "bad", None: "open"}


def of_position(outcome: Outcome) -> Event:
    side = outcome.position.side
    winners = {Value.WIN: side, Value.LOSS: side.opponent, Value.DRAW: "draw", None: None}
    # The part of a point that each side is sure of.
    shares = {
        side: (1 + outcome.at_least.score) / 2,
        side.opponent: (1 - outcome.at_most.score) / 2,
    }
    return {
        "text": outcome_text(outcome),
        "proved": outcome.value is not None,
        "bounded": any(shares.values()),
        "winner": winners[outcome.value],
        "score": _score(outcome, winners[outcome.value] is Colour.RED),
        "shares": shares,
        "inAll": _in_all(outcome),
        **outcome.to_json(),
    }


def of_end(winner: Colour | None, text: str) -> Event:
    """Of a game that is over by the rules on repetition."""
    scores = {Colour.RED: "1–0", Colour.BLACK: "0–1", None: "="}
    shares = {side: float(side is winner) if winner else 0.5 for side in Colour}
    return {
        "text": text,
        "proved": True,
        "winner": winner or "draw",
        "score": scores[winner],
        "shares": shares,
    }


def of_move(outcome: Outcome) -> Event:
    badge = _badge(outcome, "−" if outcome.value is Value.LOSS else "#")
    return {"kind": _KINDS[outcome.value], "label": _label(outcome), "badge": badge}


def knowledge(outcome: Outcome) -> int:
    """A number that grows as more is proved."""
    return 2 - (outcome.at_most.score - outcome.at_least.score) + outcome.exact


def _in_all(outcome: Outcome) -> str | None:
    """The heading after a move that missed a faster mate. The page fills in the total."""
    if not outcome.length:
        return None
    side = outcome.position.side
    gaps: dict[str, Any] = {
        "side": side_name(side if outcome.mate else side.opponent),
        "moves": outcome.length,
        **left_open("total"),
    }
    if outcome.exact:
        return say("{side} wins: mate in {moves} more, {total} in all.", **gaps)
    return say("{side} wins: mate in at most {moves} more, {total} in all.", **gaps)


def _score(outcome: Outcome, red_wins: bool) -> str:
    if outcome.value in (Value.WIN, Value.LOSS) and not outcome.length:
        return "1–0" if red_wins else "0–1"
    return _badge(outcome, "#")


def _badge(outcome: Outcome, sign: str) -> str:
    if outcome.length is not None:
        return f"{sign}{outcome.length}" if outcome.exact else f"{sign}≤{outcome.length}"
    return {Value.WIN: "+", Value.DRAW: "=", Value.LOSS: "−", None: "?"}[outcome.value]


def _label(outcome: Outcome) -> str:
    moves = outcome.length
    if outcome.mate and outcome.exact:
        return say("Wins in {moves}", context="move", moves=moves)
    if outcome.mate:
        return say("Wins within {moves}", context="move", moves=moves)
    if outcome.mated and outcome.exact:
        return say("Loses in {moves}", context="move", moves=moves)
    if outcome.mated:
        return say("Loses within {moves}", context="move", moves=moves)
    if outcome.by_bitbase:
        is_won = outcome.value is Value.WIN
        return say("Wins", context="move") if is_won else say("Loses", context="move")
    return {
        (Value.WIN, Value.WIN): say("Wins by rule", context="move"),
        (Value.LOSS, Value.LOSS): say("Loses by rule", context="move"),
        (Value.DRAW, Value.DRAW): say("Draws", context="move"),
        (Value.DRAW, Value.WIN): say("Does not lose", context="move"),
        (Value.LOSS, Value.DRAW): say("Does not win", context="move"),
        (Value.LOSS, Value.WIN): say("Unknown", context="result"),
    }[outcome.at_least, outcome.at_most]

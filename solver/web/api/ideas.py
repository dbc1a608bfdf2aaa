"""Notes that take a search: why the last move fails, the threat, and the key."""

from typing import Any

from solver.analysis.analyse.criticism import Criticism, Fault, criticise, threat_in
from solver.analysis.explain.explanation import Explanation
from solver.analysis.explain.run import explain_records
from solver.formats import BadRecord, Record
from solver.proof import Mode, Outcome, Value
from solver.rules import InputError, Move, Position
from solver.rules.names import side_name
from solver.text import say
from solver.text.phrasing import all_of
from solver.web.api.marks import arrows, note, pattern_notes
from solver.web.request import ApiRequest, Event, field_of

_REVIEW_SECONDS = 4.0
_THREAT_SECONDS = 0.5
_KEY_SECONDS = 2.0
_MOST_KEYS_NAMED = 4


def review(request: ApiRequest) -> None:
    position, move = request.position(), Move.of(request.get("move", str))
    with request.budget(_REVIEW_SECONDS) as budget:
        for criticism in criticise(
            position, move, budget, request.rules, _known(request, position)
        ):
            line = request.plies(position, (move, *criticism.answer))[1:]
            text = _criticism_text(request, position, move, criticism, line)
            shown = {"arrows": arrows(criticism.answer[:1], "bad"), "standing": True}
            kind = "threat" if criticism.fault is Fault.SLOWER else "bad"
            label = say("Slower") if criticism.fault is Fault.SLOWER else say("Mistake")
            request.tell({"notes": [note(label, kind, text, line=line[:1], **shown)]})


def threat(request: ApiRequest) -> Event | None:
    position = request.position()
    with request.budget(_THREAT_SECONDS) as budget:
        found = threat_in(position, budget)
    if found is None:
        return None
    move = found.line[0]
    gaps: dict[str, Any] = {
        "side": side_name(found.position.side),
        "move": request.written(found.position, move),
    }
    if found.shortest:
        text = say("{side} threatens {move}, which mates in {moves}.", moves=found.mate, **gaps)
    else:
        text = say("{side} threatens {move}, which forces mate.", **gaps)
    shown = {"arrows": arrows([move], "threat"), "standing": True}
    return {"notes": [note(say("Threat", context="note"), "threat", text, **shown)]}


def key(request: ApiRequest) -> Event | None:
    position = request.position()
    with request.budget(_KEY_SECONDS) as budget:
        [result] = explain_records(
            [Record(position=position)], Mode.ANY, budget, None, request.get("mate", int)
        )
    if isinstance(result, BadRecord):
        raise InputError(result.error)
    _, explanation = result
    if not (
        explanation.verified and explanation.solution.shortest and explanation.solution.all_keys
    ):
        return None
    shown = {
        "arrows": arrows(explanation.solution.keys, "good"),
        "line": request.plies(position, explanation.main_line[:1]),
    }
    key_note = note(say("Key", context="note"), "good", _key_text(request, explanation), **shown)
    line = request.plies(position, explanation.main_line)
    return {"notes": [key_note, *pattern_notes(position, explanation.main_line, line=line)]}


def _known(request: ApiRequest, position: Position) -> Outcome | None:
    """What the page was told of the position before the move, if it waited to be told."""
    told = request.body.get("known")
    if told is None:
        return None
    value = Value.WIN if field_of(told, "at_least", str) == Value.WIN else Value.DRAW
    mate = field_of(told, "mate", int) if value is Value.WIN else 0
    return Outcome(position=position, at_least=value, length=mate or None)


def _criticism_text(
    request: ApiRequest, position: Position, move: Move, criticism: Criticism, line: list[Event]
) -> str:
    gaps: dict[str, Any] = {
        "move": request.written(position, move),
        "side": side_name(position.side.opponent),
        "reply": line[0]["text"] if line else "",
        "moves": criticism.moves,
    }
    return {
        Fault.MATED: say("{move} loses: {side} answers {reply}, and forces mate.", **gaps),
        Fault.LOSES: say("{move} loses: {side} answers {reply}.", **gaps),
        Fault.NO_WIN: say("{move} lets the win go: {side} holds with {reply}.", **gaps),
        Fault.SLOWER: say(
            "{move} still wins, but is no mate in {moves}: {side} answers {reply}.", **gaps
        ),
        Fault.NO_MATE: say("{move} does not mate in {moves}: {side} answers {reply}.", **gaps),
        Fault.NO_MATE_BY_CHECKS: say(
            "{move} does not mate in {moves} by checks: {side} answers {reply}.", **gaps
        ),
    }[criticism.fault]


def _key_text(request: ApiRequest, explanation: Explanation) -> str:
    position, keys = explanation.solution.position, explanation.solution.keys
    gaps: dict[str, Any] = {
        "move": request.written(position, explanation.main_line[0]),
        "moves": explanation.solution.mate,
    }
    if len(keys) > _MOST_KEYS_NAMED:
        return say("{total} moves mate in {moves}.", total=len(keys), **gaps)
    if len(keys) > 1:
        named = all_of([request.written(position, key) for key in keys])
        return say("{keys} each mate in {moves}.", keys=named, **gaps)
    if explanation.key_kind == "zugzwang":
        return say("Only {move} mates in {moves}. It is a waiting move.", **gaps)
    if explanation.threat and explanation.threat.moves:
        passed = position.play_unchecked(explanation.main_line[0]).with_side(position.side)
        threatened = request.written(passed, explanation.threat.moves[0])
        return say(
            "Only {move} mates in {moves}. It threatens {threat}.", threat=threatened, **gaps
        )
    return say("Only {move} mates in {moves}.", **gaps)

"""What the rules alone say: the legal moves, check, the end of the game, a repetition."""

from solver.analysis.position import legal_moves
from solver.render.terminal.repetition import offence_name, verdict
from solver.rules import InputError, Move, Position, Status
from solver.rules.game import Game, Repetition
from solver.rules.names import piece_name, side_name
from solver.text import localised, say
from solver.text.phrasing import all_of
from solver.web.api import results
from solver.web.api.marks import arrows, note, pattern_notes
from solver.web.request import ApiRequest, Event, field_of, malformed


def position(request: ApiRequest) -> Event:
    """Of the position after `moves`. An illegal move is refused with the reason."""
    game = Game.of(request.position(), request.moves())
    here, repetition = game.position, game.repetition(request.rules)
    ending, ruling = _ending(here), verdict(repetition) if repetition else None
    general, notes = here.general(here.side), _check_notes(here)
    if ending and game.moves:
        notes += pattern_notes(game.positions[-2], game.moves[-1:])
    if ruling:
        notes.append(note(say("Repetition", context="note"), "even", ruling))
    return {
        "moves": [request.plies(here, [move])[0] for move in legal_moves(here)],
        "check": general.iccs if general and here.is_check() else "",
        "ending": ending,
        "result": _result(repetition) if repetition and not repetition.disputed else None,
        "notes": notes,
    }


def name_moves(request: ApiRequest) -> Event:
    """The text of each move of a tree. An illegal move, and all below it, has none."""
    positions: list[Position | None] = [request.position()]
    texts: list[str | None] = []
    fault = None
    for node in request.get("nodes", list):
        parent, move = field_of(node, "parent", int), Move.of(field_of(node, "move", str))
        if not 0 <= parent < len(positions):
            raise malformed("parent")
        before = positions[parent]
        try:
            after = before.play(move) if before else None
        except InputError as error:
            after, fault = None, localised(error)
        positions.append(after)
        texts.append(request.written(before, move) if before and after else None)
    return {"texts": texts, "fault": fault}


def _result(repetition: Repetition) -> Event:
    """A game against xq ends on the third repetition."""
    loser = repetition.ruling.loser
    if loser is None:
        return results.of_end(None, verdict(repetition))
    text = say(
        "{winner} wins: {loser} loses by {offence}.",
        winner=side_name(loser.opponent),
        loser=side_name(loser),
        offence=offence_name(repetition.ruling.why),
    )
    return results.of_end(loser.opponent, text)


def _ending(position: Position) -> str | None:
    status, winner = position.status(), side_name(position.side.opponent)
    if status is Status.CHECKMATE:
        return say("Checkmate. {winner} wins.", winner=winner)
    if status is Status.STALEMATE:
        return say("Stalemate. {winner} wins.", winner=winner)
    return None


def _check_notes(position: Position) -> list[Event]:
    checkers, general = position.checkers(), position.general(position.side)
    if not checkers or general is None:
        return []
    pieces = position.pieces()
    text = say(
        "{side} is in check from the {pieces}.",
        side=side_name(position.side),
        pieces=all_of([localised(piece_name(pieces[square])) for square in checkers]),
    )
    checks = arrows((Move(square, general) for square in checkers), "bad")
    return [note(say("Check", context="note"), "bad", text, arrows=checks)]

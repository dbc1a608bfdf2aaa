"""Who attacks a point, who is blocked, and by what."""

from collections.abc import Iterable

from solver.rules import Colour, Kind, Move, Position, Square
from solver.rules.attacks import Attacker, Blocked, Obstacle
from solver.rules.names import piece_name, side_name
from solver.text import localised, say
from solver.text.phrasing import all_of
from solver.web.api.marks import arrows, rings
from solver.web.request import ApiRequest, Event, malformed


def attackers(request: ApiRequest) -> Event:
    position, target = request.position(), Square.of(request.get("square", str))
    return {"sides": [_side(position, target, colour) for colour in Colour]}


def objection(request: ApiRequest) -> Event:
    """Why a move that the user has tried is not legal."""
    position, move = request.position(), Move.of(request.get("move", str))
    piece = position.piece_at(move.origin)
    if piece is None or position.is_legal(move):
        raise malformed("move")
    if move in position.pseudo_moves(move.origin):
        return {"text": _exposure(position.play_unchecked(move))}
    # A cannon's screens matter only when it captures.
    if piece.kind is not Kind.CANNON or position.piece_at(move.target):
        for blocked in position.blocked(move.target, piece.colour):
            if blocked.square == move.origin:
                return {"text": _blocked(position, blocked, move.target)["text"]}
    return {"text": say("The {piece} cannot go there.", piece=piece_name(piece))}


def _exposure(after: Position) -> str:
    checkers = after.checkers(after.side.opponent)
    if checkers == [after.general(after.side)]:
        return say("The generals may not face each other on an open file.")
    return say(
        "That would leave the general in check from the {pieces}.", pieces=_named(after, checkers)
    )


def _side(position: Position, target: Square, colour: Colour) -> Event:
    attackers, occupant = position.attackers(target, colour), position.piece_at(target)
    guards = occupant is not None and occupant.colour is colour
    items = [_attacker(position, each, target, guards) for each in attackers]
    items += [_blocked(position, each, target) for each in position.blocked(target, colour)]
    return {"heading": _heading(colour, len(attackers), guards), "items": items}


def _heading(colour: Colour, count: int, guards: bool) -> str:
    side = side_name(colour)
    if guards and count:
        return say(
            "{side} guards it with {count} piece",
            plural="{side} guards it with {count} pieces",
            side=side,
            count=count,
        )
    if count:
        return say(
            "{side} attacks it with {count} piece",
            plural="{side} attacks it with {count} pieces",
            side=side,
            count=count,
        )
    if guards:
        return say("{side} does not guard it", side=side)
    return say("{side} does not attack it", side=side)


def _attacker(position: Position, attacker: Attacker, target: Square, guards: bool) -> Event:
    square, piece, pinned = attacker
    move, name = Move(square, target), _named(position, [square])
    if pinned:
        text = say("The {piece} is pinned: taking there would expose its general.", piece=name)
    elif piece.kind is Kind.CANNON:
        screen = _named(position, move.passes())
        text = say("The {piece}, over the {screen}.", piece=name, screen=screen)
    elif piece.kind is Kind.GENERAL and move.passes():
        text = say("The {piece}, across the open file.", piece=name)
    else:
        text = say("The {piece}.", piece=name)
    shown = {"arrows": arrows([move], "good" if guards else "bad"), "marks": []}
    return {"letter": piece.letter, "text": text, "attacks": True, **shown}


def _blocked(position: Position, blocked: Blocked, target: Square) -> Event:
    names = {"piece": _named(position, [blocked.square]), "others": _named(position, blocked.by)}
    text = {
        Obstacle.LEG: say("The {piece} has its leg blocked by the {others}.", **names),
        Obstacle.EYE: say("The {piece} has its eye blocked by the {others}.", **names),
        Obstacle.PATH: say("The {piece} has its path blocked by the {others}.", **names),
        Obstacle.NO_SCREEN: say("The {piece} has no screen to jump.", **names),
        Obstacle.TWO_SCREENS: say("The {piece} has too many screens: the {others}.", **names),
    }[blocked.reason]
    return {
        "letter": blocked.piece.letter,
        "text": text,
        "attacks": False,
        "arrows": arrows([Move(blocked.square, target)], "blocked"),
        "marks": rings(blocked.by, "threat"),
    }


def _named(position: Position, squares: Iterable[Square]) -> str:
    """One of two like pieces is named with its point, in ICCS: the page words that its own way."""
    pieces, names = position.pieces(), []
    for square in filter(pieces.__contains__, squares):
        name = localised(piece_name(pieces[square]))
        has_twin = position.points.count(pieces[square].letter) > 1
        names.append(
            say("{piece} on {square}", piece=name, square=square.iccs) if has_twin else name
        )
    return all_of(names)

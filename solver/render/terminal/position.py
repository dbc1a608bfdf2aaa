"""What is true of one position, in words: its status, its moves, and who attacks a point."""

import textwrap
from collections.abc import Iterable, Sequence

from solver.formats import Notation, write_move
from solver.rules import Colour, Kind, Move, Position, Square, Status
from solver.rules.attacks import Attacker, Blocked, Obstacle
from solver.text.phrasing import counted, listed

#: Marks for `draw_board`: the point in question, and the pieces or points that answer it.
SUBJECT, ANSWER, STOPPED = "[]", "()", "{}"

_WIDTH = 78


def status_lines(position: Position, notation: Notation) -> list[str]:
    side, status = position.side.title(), position.status()
    moves = position.legal_moves()
    checkers = _named(position, position.checkers())
    winner = f"{position.side.opponent.title()} wins."
    if status is Status.NORMAL:
        return [f"{side} is not in check, and has {counted(len(moves), 'legal move')}."]
    if status is Status.CHECK:
        answers = _move_list(f"{counted(len(moves), 'answer')}: ", position, moves, notation)
        return [f"{side} is in check from {checkers}.", answers]
    if status is Status.CHECKMATE:
        verdict = f"Checkmate: {side} is in check from {checkers}, with no answer. {winner}"
    else:
        verdict = f"Stalemate: {side} is not in check, but has no legal move. {winner}"
    general = position.general(position.side)
    assert general is not None
    return [verdict, *_forbidden(position, general, notation)]


def move_lines(position: Position, notation: Notation) -> list[str]:
    """The legal moves of the side to move, piece by piece."""
    moves = position.legal_moves()
    if not moves:
        return [f"{position.side.title()} has no legal move ({position.status()})."]
    lines = [f"{position.side.title()} has {counted(len(moves), 'legal move')}:"]
    kinds = list(Kind)
    pieces = position.pieces(position.side).items()
    for square, piece in sorted(pieces, key=lambda item: (kinds.index(item[1].kind), item[0].iccs)):
        if own := [move for move in moves if move.origin == square]:
            lines.append(_move_list(f"  {piece.kind:<8} {square}   ", position, own, notation))
    return lines + _forcing(position, moves, notation)


def piece_move_lines(position: Position, square: Square, notation: Notation) -> list[str]:
    """The moves of the piece on `square`, which is the mover's, and why it has no others."""
    moves = position.moves_from(square)
    subject = _named(position, [square]).capitalize()
    if moves:
        lines = [f"{subject} has {counted(len(moves), 'legal move')}:"]
        lines.append(_move_list("  ", position, moves, notation))
    else:
        lines = [f"{subject} has no legal move."]
    return lines + _forcing(position, moves, notation) + _forbidden(position, square, notation)


def attack_lines(
    position: Position, target: Square, by: Colour | None, notation: Notation
) -> list[str]:
    """For each side asked about: who attacks `target`, and what stops those who nearly do."""
    lines = []
    occupant = position.piece_at(target)
    subject = _named(position, [target]) if occupant else target.iccs
    for colour in [by] if by else list(Colour):
        verb = "guard" if occupant and occupant.colour is colour else "attack"
        if attackers := position.attackers(target, colour):
            number = counted(len(attackers), "piece")
            lines.append(f"{colour.title()} {verb}s {subject} with {number}:")
        else:
            lines.append(f"{colour.title()} does not {verb} {subject}.")
        lines += [_attack(position, attacker, target, notation) for attacker in attackers]
        lines += [_obstacle(position, item, verb) for item in position.blocked(target, colour)]
    return lines


def attack_marks(position: Position, target: Square, by: Colour | None) -> dict[Square, str]:
    return (
        {item.square: STOPPED for item in position.blocked(target, by)}
        | {item.square: ANSWER for item in position.attackers(target, by)}
        | {target: SUBJECT}
    )


def _attack(position: Position, attacker: Attacker, target: Square, notation: Notation) -> str:
    square, piece, pinned = attacker
    move = Move(square, target)
    text = f"  {ANSWER} {piece.kind} on {square}"
    if piece.kind is Kind.CANNON:
        text += f", over {_named(position, filter(position.piece_at, move.passes()))}"
    elif piece.kind is Kind.GENERAL and move.passes():
        text += ", across the open file"
    if pinned:
        return f"{text}; it is pinned, so taking there would expose its general"
    mover = position.with_side(piece.colour)
    if position.piece_at(target) and mover.is_legal(move):
        return f"{text}; it takes with {write_move(mover, move, notation)}"
    return text


def _obstacle(position: Position, blocked: Blocked, verb: str) -> str:
    in_the_way = _named(position, blocked.by)
    if len(blocked.by) > 2:
        in_the_way = f"the pieces on {listed([square.iccs for square in blocked.by])}"
    why = {
        Obstacle.LEG: f"its leg is blocked by {in_the_way}",
        Obstacle.EYE: f"its eye is blocked by {in_the_way}",
        Obstacle.PATH: f"its path is blocked by {in_the_way}",
        Obstacle.NO_SCREEN: "it has no screen to jump",
        Obstacle.TWO_SCREENS: f"it needs one screen and has {len(blocked.by)}, {in_the_way}",
    }[blocked.reason]
    return f"  {STOPPED} {blocked.piece.kind} on {blocked.square} does not {verb} it: {why}"


def _forbidden(position: Position, square: Square, notation: Notation) -> list[str]:
    """A line for each move that the piece's own rule allows and its general's safety forbids."""
    lines = []
    for move in sorted(position.pseudo_moves(square), key=str):
        after = position.play_unchecked(move)
        if (threats := after.checkers(position.side)) and after.general(after.side):
            facing = threats == [after.general(after.side)]
            why = (
                "the generals would face each other"
                if facing
                else f"the general would be attacked by {_named(after, threats)}"
            )
            lines.append(f"  not {write_move(position, move, notation)}: {why}")
    return lines


def _forcing(position: Position, moves: list[Move], notation: Notation) -> list[str]:
    kinds = {
        "Captures: ": [move for move in moves if position.piece_at(move.target)],
        "Checks:   ": [move for move in moves if position.play_unchecked(move).is_check()],
    }
    if position.is_check(position.side.opponent):
        del kinds["Checks:   "]  # Out of turn, with the check already standing.
    return [_move_list(label, position, found, notation) for label, found in kinds.items() if found]


def _move_list(label: str, position: Position, moves: Sequence[Move], notation: Notation) -> str:
    written = [write_move(position, move, notation) for move in sorted(moves, key=str)]
    room = _WIDTH - len(label)
    if notation is Notation.CHINESE:
        room = room * 6 // 10  # Four double-width characters and two spaces.
    rows = textwrap.wrap("  ".join(written), room, break_on_hyphens=False)
    return label + f"\n{' ' * len(label)}".join(rows)


def _named(position: Position, squares: Iterable[Square]) -> str:
    return listed([f"the {position.piece_at(square)} on {square}" for square in squares])

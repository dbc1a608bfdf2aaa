"""Whose move it is, out of all that a file says about it."""

from solver.formats.common.draft import Draft, Trust
from solver.formats.common.text.sides import side_mentioned
from solver.rules import Colour, Move, Position
from solver.rules.errors import quoted
from solver.rules.names import colour_name, side_name
from solver.rules.pieces import PIECES
from solver.text import Message


def side_to_move(draft: Draft) -> tuple[Colour, str]:
    """The side, and the reason for it if the file does not give that side."""
    if draft.side is None or draft.side_assumed:
        for hinted, _ in _hints(draft):
            if _can_move_first(draft, hinted):
                return hinted, ""
    if mover := _first_mover(draft):
        if mover is draft.side:
            return mover, ""
        if draft.trust is Trust.FEN:
            draft.warnings.append(
                Message(
                    "the FEN has {stated} to move, but {mover} moves first",
                    code="side-overruled",
                    stated=colour_name(mover.opponent),
                    mover=colour_name(mover),
                )
            )
        return mover, Message(
            "the first move is {side}'s", code="side-by-move", side=side_name(mover)
        )
    if draft.side and draft.trust is not Trust.FLAG:
        return draft.side, ""
    side, position = draft.side or Colour.RED, Position(draft.points)
    if position.is_check(side.opponent) and not position.is_check(side):
        return side.opponent, Message(
            "{side} is in check", code="side-by-check", side=side_name(side.opponent)
        )
    if draft.scan and draft.side_assumed:
        return side, Message("Black is at the bottom of the picture", code="side-by-view")
    return side, "" if draft.side else Message("no side is given", code="side-by-default")


def contradictions(draft: Draft, side: Colour) -> list[str]:
    """A warning if some text gives the move to the other side."""
    against = [words for hinted, words in _hints(draft) if hinted is not side]
    return [
        Message(
            "{words} gives the move to {hinted}, but {side} is taken: --side chooses",
            code="side-conflict",
            words=quoted(words),
            hinted=side_name(side.opponent),
            side=side_name(side),
        )
        for words in against[:1]
    ]


def _hints(draft: Draft) -> list[tuple[Colour, str]]:
    # The names of openings speak of who attacks first, and Red moves first all the same.
    if draft.points == Position.start().points:
        return draft.side_hints
    texts = filter(None, (draft.title.strip(), draft.root.comment.partition("\n")[0].strip()))
    return draft.side_hints + [(side, text) for text in texts if (side := side_mentioned(text))]


def _can_move_first(draft: Draft, side: Colour) -> bool:
    """Whether the board allows it, and the moves do not fit the other side better."""
    position = Position(draft.points, side)
    other = position.with_side(side.opponent)
    if position.defects():
        return False
    if not draft.root.children or other.defects():
        return True
    from solver.notation.dialects import legal_plies

    line = draft.main_texts()
    return legal_plies(position, line) >= legal_plies(other, line)


def _first_mover(draft: Draft) -> Colour | None:
    """The owner of the first piece moved, where that counts for more than the file's word."""
    if draft.trust is Trust.FULL or not draft.root.children:
        return None
    first = draft.root.children[0].move
    if isinstance(first, Move):
        piece = PIECES.get(draft.points[first.origin.offset])
        return piece.colour if piece else None
    from solver.notation.move_text import as_squares

    stated = Position(draft.points, draft.side or Colour.RED)
    other = stated.with_side(stated.side.opponent)
    moves = [move for rank in (0, 1) if (move := as_squares(first, rank))]
    if not any(map(stated.is_legal, moves)) and any(map(other.is_legal, moves)):
        return None if other.defects() else other.side
    return None

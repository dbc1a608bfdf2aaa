"""From a draft to a record: choose the side, validate the position, and play the moves."""

from solver.formats import limits
from solver.formats.common.draft import Damage, Draft, Stored, Trust
from solver.formats.common.places import Unit
from solver.formats.record import BadMove, MoveNode, Record
from solver.rules import Colour, IllegalPositionError, InputError, Move, Position
from solver.rules.names import colour_name, side_name
from solver.rules.pieces import PIECES
from solver.text import Message

_MOST_WARNINGS = 5


class Refused(IllegalPositionError):
    """An illegal position. `stored` is its record, with the whole main line left unplayed."""

    stored: Record


def finish(
    draft: Draft, unit: Unit | None, side: Colour | None = None, strict: bool = False
) -> Record:
    """The record, or an `InputError`. `unit` is what the draft's places count, if anything."""
    note = ""
    if side is None:
        side, note = _side_to_move(draft)
    position = Position(draft.points, side)
    unusual = position.warnings()
    record = Record(
        position=position,
        root=MoveNode(None, draft.root.comment),
        title=draft.title.strip(),
        tags=draft.tags,
        extra=draft.extra,
        mate=draft.mate,
        mode=draft.mode,
        warnings=unusual + draft.warnings,
        side_note=note,
    )
    if draft.unplayed:
        _restore_unplayed(draft, *draft.unplayed)
    if defects := position.defects() + (unusual if strict else []):
        refused = Refused(*defects)
        refused.stored = record
        if draft.root.children:
            text, *rest = _as_stored(draft.root.children[0], 0)
            record.bad_move = BadMove(
                1, text, Message("the position is illegal", code="illegal-position"), tuple(rest)
            )
        raise refused
    for text in draft.best_moves:
        draft.add(draft.root, text, draft.place)
    if draft.root.children:
        _play(draft, record, unit)
    if draft.best_moves:
        _drop_repeated_first_moves(record.root)
    if "\ufffd" in record.title:
        record.warnings.append(
            Message(
                "the title has unreadable characters: --encoding may help", code="unreadable-title"
            )
        )
    return record


def _side_to_move(draft: Draft) -> tuple[Colour, str]:
    """The side, and the reason for it if the file does not give that side."""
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
    return side, "" if draft.side else Message("no side is given", code="side-by-default")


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


def _restore_unplayed(draft: Draft, ply: int, moves: list[str]) -> None:
    parent = [draft.root, *draft.main_line()][:ply][-1]
    draft.add_line(parent, moves, draft.place)
    parent.children.insert(0, parent.children.pop())
    draft.first_rank = 0


def _drop_repeated_first_moves(root: MoveNode) -> None:
    firsts: dict[Move | None, MoveNode] = {}
    for node in root.children:
        firsts.setdefault(node.move, node)
    root.children = list(firsts.values())


def _play(draft: Draft, record: Record, unit: Unit | None) -> None:
    """Copy the legal moves into the record's tree, and warn of the others."""
    from solver.notation.move_text import first_rank_of, resolve

    first_rank = draft.first_rank
    if first_rank is None:
        texts = [node.move for node in draft.main_line() if isinstance(node.move, str)]
        first_rank = first_rank_of(record.position, texts)
    cuts = []
    pending = [(child, record.root, record.position, 1, d) for child, d in _below(draft.root, 0)]
    while pending:
        stored, parent, position, ply, depth = pending.pop()
        try:
            if isinstance(stored.move, str):
                move = resolve(position, stored.move, first_rank)
                after = position.play_unchecked(move)
            else:
                move, after = stored.move, position.play(stored.move)
        except InputError as error:
            if depth == 0:
                text, *rest = _as_stored(stored, first_rank)
                record.bad_move = BadMove(ply, text, str(error), tuple(rest))
            cut = _cut(ply, depth, error)
            cuts.append(unit.at(stored.place, cut) if unit else cut)
            continue
        node = MoveNode(move, stored.comment)
        parent.children.append(node)
        pending += [(child, node, after, ply + 1, d) for child, d in _below(stored, depth)]
    record.warnings += cuts[:_MOST_WARNINGS]
    if cuts[_MOST_WARNINGS:]:
        record.warnings.append(
            Message(
                "{count} more variations stop at a bad move",
                code="bad-variation",
                count=len(cuts) - _MOST_WARNINGS,
            )
        )


def _cut(ply: int, depth: int, error: InputError) -> Message:
    if depth:
        return Message(
            "a variation stops at ply {ply}: {error}", code="bad-variation", ply=ply, error=error
        )
    return Message(
        "the main line stops at ply {ply}: {error}", code="bad-move", ply=ply, error=error
    )


def _below(node: Stored, depth: int) -> list[tuple[Stored, int]]:
    """The continuations, last first, each with its depth among the variations."""
    children = node.children
    if depth == limits.NESTING and len(children) > 1:
        raise Damage(children[1].place, limits.TOO_DEEP)
    return [(child, depth + (child is not children[0])) for child in reversed(children)]


def _as_stored(node: Stored, first_rank: int) -> list[str]:
    """The line from `node` on: in ICCS where it gives squares, else as it is written."""
    from solver.notation.move_text import as_squares

    line = [node]
    while line[-1].children:
        line.append(line[-1].children[0])
    return [str(as_squares(str(each.move), first_rank) or each.move) for each in line]

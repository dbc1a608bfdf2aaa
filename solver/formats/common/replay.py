"""From a draft to a record: choose the side, validate the position, and play the moves."""

from solver.formats import limits
from solver.formats.common import turn
from solver.formats.common.draft import Damage, Draft, Stored
from solver.formats.common.places import Unit
from solver.formats.record import BadMove, MoveNode, Record
from solver.rules import Colour, IllegalPositionError, InputError, Move, Position
from solver.text import Message

_MOST_WARNINGS = 5


class Refused(IllegalPositionError):
    """An illegal position. `stored` is its record, with the whole main line left unplayed."""

    stored: Record


def finish(
    draft: Draft, unit: Unit | None, side: Colour | None = None, strict: bool = False
) -> Record:
    """The record, or an `InputError`. `unit` is what the draft's places count, if anything."""
    note, overruled = "", side is not None
    if side is None:
        side, note = turn.side_to_move(draft)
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
        role=draft.role,
        is_heading=draft.is_heading,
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
    if not overruled and not record.main_line():
        record.warnings += turn.contradictions(draft, side)
    if "\ufffd" in record.title:
        record.warnings.append(
            Message(
                "the title has unreadable characters: --encoding may help", code="unreadable-title"
            )
        )
    return record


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
    from solver.notation.dialects import dialect_of
    from solver.notation.move_text import Dialect, resolve

    if draft.first_rank is None and not draft.vietnamese:
        texts = [node.move for node in draft.main_line() if isinstance(node.move, str)]
        dialect = dialect_of(record.position, texts)
    else:
        dialect = Dialect(draft.first_rank or 0, draft.vietnamese)
    cuts = []
    pending = [(child, record.root, record.position, 1, d) for child, d in _below(draft.root, 0)]
    while pending:
        stored, parent, position, ply, depth = pending.pop()
        try:
            if isinstance(stored.move, str):
                move = resolve(position, stored.move, dialect)
                after = position.play_unchecked(move)
            else:
                move, after = stored.move, position.play(stored.move)
        except InputError as error:
            if depth == 0:
                text, *rest = _as_stored(stored, dialect.first_rank)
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

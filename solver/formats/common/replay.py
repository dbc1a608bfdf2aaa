"""From a draft to a record: choose the side, validate the position, and play the moves."""

from dataclasses import fields
from functools import lru_cache

from solver.formats import limits
from solver.formats.common import turn
from solver.formats.common.draft import Damage, Draft, Stored, Unit
from solver.formats.record import BadMove, BadVariation, Details, MoveNode, Record
from solver.rules import Colour, IllegalPositionError, InputError, Move, Position
from solver.text import Message

_MOST_WARNINGS, _MOST_BAD_VARIATIONS = 5, 100
_DETAILS = [each.name for each in fields(Details)]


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
    draft.title, draft.warnings = draft.title.strip(), unusual + draft.warnings
    details = {name: getattr(draft, name) for name in _DETAILS}
    root = MoveNode(None, draft.root.comment)
    record = Record(position=position, root=root, side_note=note, **details)
    if draft.unplayed:
        _restore_unplayed(draft, *draft.unplayed)
    if defects := position.defects() + (unusual if strict else []):
        refused = Refused(*defects)
        refused.stored = record
        if draft.root.children:
            why = Message("the position is illegal", code="illegal-position")
            record.bad_move = _bad_move(draft.root.children[0], 1, why, 0)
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

    dialect = Dialect(draft.first_rank or 0, draft.vietnamese)
    if draft.first_rank is None and not draft.vietnamese:
        texts = [node.move for node in draft.main_line() if isinstance(node.move, str)]
        dialect = dialect_of(record.position, texts)
    cuts = []
    path: list[Move] = []
    pending = [(child, record.root, record.position, 1, d) for child, d in _below(draft.root, 0)]
    while pending:
        stored, parent, position, ply, depth = pending.pop()
        del path[ply - 1 :]
        try:
            move = stored.move
            if isinstance(move, str):
                move = _squares(move, dialect.first_rank) or resolve(position, move, dialect)
            after = position.play(move)
        except InputError as error:
            if depth == 0:
                record.bad_move = _bad_move(stored, ply, str(error), dialect.first_rank)
            elif len(record.bad_variations) < _MOST_BAD_VARIATIONS:
                text = _written(stored, dialect.first_rank)
                record.bad_variations.append(BadVariation(tuple(path), text, str(error)))
            if depth or _is_annotated(stored):
                record.left_out.append(f"[{ply}] {as_text(stored)}")
            cut = _cut(ply, depth, error)
            cuts.append(unit.at(stored.place, cut) if unit else cut)
            continue
        node = MoveNode(move, stored.comment, marks=_marks(stored))
        parent.children.append(node)
        path.append(move)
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


@lru_cache(1 << 13)  # A collection repeats the same few thousand texts.
def _squares(text: str, first_rank: int) -> Move | None:
    from solver.notation.move_text import as_squares

    return as_squares(text, first_rank)


def _marks(node: Stored) -> tuple[str, ...]:
    """In a list of moves, a mark is part of its move's text."""
    attached = node.move[len(node.move.rstrip("!?")) :] if isinstance(node.move, str) else ""
    return (attached, *node.marks) if attached else node.marks


def _is_annotated(node: Stored) -> bool:
    while len(node.children) == 1 and not (node.comment or node.marks):
        node = node.children[0]
    return bool(node.comment or node.marks or node.children)


def as_text(node: Stored) -> str:
    """Moves that cannot be played, with their notes, on one line. Brackets hold alternatives."""
    words: list[str] = []
    pending: list[Stored | str] = [node]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            words.append(item)
            continue
        words += [str(item.move), *item.marks, item.comment and f"«{item.comment}»"]
        pending += item.children[:1]
        for other in reversed(item.children[1:]):
            pending += [")", other, "("]
    return " ".join(" ".join(words).split())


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


def _bad_move(node: Stored, ply: int, reason: str, first_rank: int) -> BadMove:
    """The line from `node` on."""
    line = [node]
    while line[-1].children:
        line.append(line[-1].children[0])
    text, *rest = (_written(each, first_rank) for each in line)
    return BadMove(ply, text, reason, tuple(rest))


def _written(node: Stored, first_rank: int) -> str:
    """In ICCS where it gives squares, else as the file has it."""
    return str(_squares(str(node.move), first_rank) or node.move)

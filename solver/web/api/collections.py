"""Opening what is pasted, dropped or named on the command line, and its records one by one."""

import base64
from collections.abc import Sequence

from solver.formats import BadRecord, MoveNode, Record
from solver.formats.reading import read_bytes
from solver.render.audit.labels import VERDICTS
from solver.reports import Entry, Severity, Verdict
from solver.rules import InputError, Position
from solver.text import Message, joined, localised, say
from solver.text.safe import one_line
from solver.web.question import Event, Question, malformed
from solver.web.settings import MOVES_SHOWN, UPLOAD_BYTES, UPLOAD_WEIGHT, too_large
from solver.web.shelf import Collection

_RECORD_WEIGHT = 20
_LONGEST_TITLE = 200


def open_upload(question: Question) -> Event:
    """The name is only for messages. Neither it nor the content is ever taken for a path."""
    name = one_line(question.get("name", str))[:_LONGEST_TITLE] or say("Pasted text")
    try:
        data = base64.b64decode(question.get("content", str), validate=True)
    except ValueError:
        raise malformed("content") from None
    if len(data) > UPLOAD_BYTES:
        raise InputError(too_large())
    records, weight = [], 0
    for record in read_bytes(data, name):
        records.append(record)
        weight += _RECORD_WEIGHT + _moves_in(record)
        if weight > UPLOAD_WEIGHT:
            raise InputError(
                Message(
                    "{name} has too many records for the page. Run: xq serve FILE",
                    code="too-large",
                    name=name,
                )
            )
    if len(records) == 1 and isinstance(only := records[0], BadRecord) and not only.stored:
        raise InputError(only.error)
    return _opened(question, name, records, weight)


def open_sources(question: Question) -> Event:
    """Each tab gets a collection of its own, so that its mends are not another's."""
    settings = question.shared.settings
    if not settings.records:
        raise malformed("SRC")
    return _opened(question, settings.name or say("Your records"), settings.records, _RECORD_WEIGHT)


def contents(question: Question) -> Event:
    collection = collection_of(question)
    rows = [row_of(collection, place) for place in range(len(collection))]
    return {"name": collection.name, "rows": rows}


def record(question: Question) -> Event:
    collection = collection_of(question)
    return record_event(question, collection, place_in(question, collection))


def collection_of(question: Question) -> Collection:
    collection = question.shared.collections.get(question.get("collection", str))
    if collection is None:
        raise InputError(
            Message(
                "xq no longer has that file. Open it again to see its records.", code="forgotten"
            )
        )
    return collection


def place_in(question: Question, collection: Collection) -> int:
    place = question.get("place", int)
    if not 0 <= place < len(collection):
        raise malformed("place")
    return place


def title_of(collection: Collection, place: int) -> str:
    title = one_line(collection.record(place).title).strip()
    return title or say("Record {number}", number=place + 1)


def row_of(collection: Collection, place: int) -> Event:
    row = {"place": place, "title": title_of(collection, place)[:_LONGEST_TITLE]}
    entry = collection.entries.get(place)
    if entry is None:
        return row
    return row | {
        "verdict": localised(VERDICTS[entry.verdict][0]),
        "kind": _kind(entry),
        "flawed": entry.is_flawed,
        "remarked": entry.is_flawed or entry.verdict is Verdict.UNDECIDED,
    }


def record_event(question: Question, collection: Collection, place: int) -> Event:
    """An illegal position comes without moves, for the editor to show with its faults."""
    found = collection.record(place)
    if isinstance(found, BadRecord):
        board = found.stored.position if found.stored else Position.empty()
        return {"place": place, "legal": False, "fen": board.fen(), "nodes": [], "warning": ""}
    warnings = list(found.warnings)
    if found.bad_move:
        warnings.append(found.bad_move.reason)
    if _moves_in(found) > MOVES_SHOWN:
        warnings.append(say("Only the first {most} moves are shown.", most=MOVES_SHOWN))
    return {
        "place": place,
        "legal": True,
        "fen": found.position.fen(),
        "comment": found.root.comment,
        "nodes": _nodes(question, found),
        "warning": localised(joined(warnings)),
    }


def _opened(
    question: Question, name: str, records: Sequence[Record | BadRecord], weight: int
) -> Event:
    collection = Collection(name, records)
    first = next((at for at, each in enumerate(records) if isinstance(each, Record)), 0)
    return {
        "collection": question.shared.collections.add(collection, weight),
        "count": len(records),
        "first": record_event(question, collection, first) | {"isBare": _is_bare(records[first])},
    }


def _is_bare(record: Record | BadRecord) -> bool:
    """Whether it is only a position, with no title, claim or moves that an audit could judge."""
    if isinstance(record, BadRecord):
        return record.stored is not None
    return not (record.title or record.mate or record.root.children or record.bad_move)


def _moves_in(record: Record | BadRecord) -> int:
    return sum(1 for _ in record.root.walk()) - 1 if isinstance(record, Record) else 0


def _nodes(question: Question, record: Record) -> list[Event]:
    """The tree in a list, the main line first. A `parent` counts from 1, and 0 is the diagram."""
    nodes: list[Event] = []
    pending: list[tuple[MoveNode, int, Position]] = [
        (child, 0, record.position) for child in reversed(record.root.children)
    ]
    while pending and len(nodes) < MOVES_SHOWN:
        node, parent, before = pending.pop()
        assert node.move is not None
        text = question.written(before, node.move)
        nodes.append(
            {"parent": parent, "move": node.move.iccs, "text": text, "comment": node.comment}
        )
        after = before.play_unchecked(node.move)
        pending += [(child, len(nodes), after) for child in reversed(node.children)]
    return nodes


def _kind(entry: Entry) -> str:
    if entry.is_flawed:
        return "bad" if entry.severity is Severity.ERROR else "threat"
    return {Verdict.SKIPPED: "even", Verdict.UNDECIDED: "open"}.get(entry.verdict, "good")

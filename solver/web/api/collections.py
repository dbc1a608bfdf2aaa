"""Opening what is pasted, dropped or named on the command line, and its records one by one."""

import base64

from solver.analysis.audit.results import Entry, Severity, Verdict
from solver.formats import BadRecord, MoveNode, Record
from solver.render.audit.labels import VERDICTS
from solver.rules import InputError, Position
from solver.text import joined, localised, say
from solver.text.safe import one_line
from solver.web.collection import Collection
from solver.web.request import ApiRequest, Event, malformed
from solver.web.settings import MOVES_SHOWN, UPLOAD_BYTES, too_large
from solver.web.sources import Sources

_LONGEST_TITLE = 200


def open_upload(request: ApiRequest) -> Event:
    """The name is only for messages. Neither it nor the content is ever taken for a path."""
    given = one_line(request.get("name", str))[:_LONGEST_TITLE]
    name, inventory = given or say("Pasted text"), request.shared.inventory
    try:
        data = base64.b64decode(request.get("content", str), validate=True)
    except ValueError:
        raise malformed("content") from None
    if len(data) > UPLOAD_BYTES:
        raise InputError(too_large())
    collection = inventory.read_upload(Sources(name=name, origin=given, files=[(name, data)]))
    only = collection.originals[0] if len(collection) == 1 else None
    if isinstance(only, BadRecord) and not only.stored:
        raise InputError(only.error)
    if not (only and _is_bare(only)):
        inventory.keep(collection)
    return _opened(request, collection)


def open_sources(request: ApiRequest) -> Event:
    given = request.shared.inventory.given
    if given is None:
        raise malformed("SRC")
    return _opened(request, request.shared.inventory.get(given.key))


def open_kept(request: ApiRequest) -> Event:
    return _opened(request, request.collection())


def contents(request: ApiRequest) -> Event:
    collection = request.collection()
    rows = [row_of(request, collection, place) for place in range(len(collection))]
    notices = [localised(notice) for notice in list(collection.notices.values())]
    given = request.shared.inventory.given
    if given and given is not collection and given.sources.origin == collection.sources.origin:
        notices.append(
            say("This is an earlier version of the file. The present one is under Open.")
        )
    return {"name": collection.name, "rows": rows, "notices": notices}


def record(request: ApiRequest) -> Event:
    return record_event(request, *request.record())


def title_of(collection: Collection, place: int) -> str:
    title = one_line(collection.record(place).title).strip()
    return title or say("Record {number}", number=place + 1)


def row_of(request: ApiRequest, collection: Collection, place: int) -> Event:
    row = {"place": place, "title": title_of(collection, place)[:_LONGEST_TITLE]}
    if place in collection.changed:
        row["isChanged"] = True
    entry = request.entries(collection).get(place)
    if entry is None:
        return row
    return row | {
        "verdict": localised(VERDICTS[entry.verdict][0]),
        "kind": _kind(entry),
        "flawed": entry.is_flawed,
        "remarked": entry.is_flawed or entry.verdict is Verdict.UNDECIDED,
    }


def record_event(request: ApiRequest, collection: Collection, place: int) -> Event:
    """An illegal position comes without moves, for the editor to show with its faults."""
    found = collection.record(place)
    if isinstance(found, BadRecord):
        board = found.stored.position if found.stored else Position.empty()
        return {"place": place, "legal": False, "fen": board.fen(), "nodes": [], "warning": ""}
    warnings, nodes = list(found.warnings), _nodes(request, found)
    if found.bad_move:
        warnings.append(found.bad_move.reason)
    if len(nodes) > MOVES_SHOWN:
        warnings.append(say("Only the first {most} moves are shown.", most=MOVES_SHOWN))
    return {
        "place": place,
        "legal": True,
        "fen": found.position.fen(),
        "comment": found.root.comment,
        "nodes": nodes[:MOVES_SHOWN],
        "warning": localised(joined(warnings)),
    }


def _opened(request: ApiRequest, collection: Collection) -> Event:
    records = collection.originals
    first = next((at for at, each in enumerate(records) if isinstance(each, Record)), 0)
    return {
        "collection": collection.key,
        "count": len(records),
        "first": record_event(request, collection, first) | {"isBare": _is_bare(records[first])},
    }


def _is_bare(record: Record | BadRecord) -> bool:
    """Whether it is only a position, with no title, claim or moves that an audit could judge."""
    if isinstance(record, BadRecord):
        return record.stored is not None
    has_moves = record.root.children or record.bad_move
    return not (record.title or record.tags or record.mate or has_moves)


def _nodes(request: ApiRequest, record: Record) -> list[Event]:
    """The tree in a list, the main line first. A `parent` counts from 1, and 0 is the diagram."""
    nodes: list[Event] = []
    pending: list[tuple[MoveNode, int, Position]] = [
        (child, 0, record.position) for child in reversed(record.root.children)
    ]
    while pending and len(nodes) <= MOVES_SHOWN:
        node, parent, before = pending.pop()
        assert node.move is not None
        text = request.written(before, node.move)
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

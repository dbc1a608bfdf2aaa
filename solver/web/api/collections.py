"""The list of a collection's records, and each of them with its moves."""

from solver.analysis.audit.results import Entry, Severity, Verdict
from solver.analysis.audit.results.ordering import rank_of
from solver.formats import BadRecord, MoveNode, Record
from solver.render.audit.labels import VERDICTS
from solver.render.audit.scans import crop_address, crop_caption
from solver.render.audit.searching import Measures, equivalents, measures, searchable
from solver.rules import Position
from solver.text import code_of, joined, localised, say
from solver.text.safe import one_line
from solver.web.collection import Collection
from solver.web.request import ApiRequest, Event
from solver.web.settings import LONGEST_TITLE, MOVES_SHOWN


def contents(request: ApiRequest) -> Event:
    collection = request.collection()
    rows = [row_of(request, collection, place) for place in range(len(collection))]
    notices = [localised(notice) for notice in list(collection.notices.values())]
    given = request.shared.inventory.given
    if given and given is not collection and given.sources.origin == collection.sources.origin:
        notices.append(
            say("This is an earlier version of the file. The present one is under Open.")
        )
    return {
        "name": collection.name,
        "rows": rows,
        "notices": notices,
        "folders": [one_line(folder) for folder in collection.folders],
        "equivalents": equivalents("".join(row["words"] for row in rows)),
    }


def record(request: ApiRequest) -> Event:
    return record_event(request, *request.record())


def title_of(collection: Collection, place: int) -> str:
    title = one_line(collection.record(place).title).strip()
    return title or say("Record {number}", number=place + 1)


def row_of(request: ApiRequest, collection: Collection, place: int) -> Event:
    """With what `records.js` filters and sorts by."""
    found, entry = collection.record(place), request.entries(collection).get(place)
    title = title_of(collection, place)[:LONGEST_TITLE]
    path = found.source[len(collection.shared_path) :]
    measured = measures(entry) if entry else _printed_length(found)
    row = {
        "place": place,
        "title": title,
        "isChanged": place in collection.changed,
        "kinds": [],
        "folder": 1 + collection.folders.index(collection.folder_of[found.source]),
        "words": searchable(title, path, found.number, entry.patterns if entry else ()),
        "length": measured.length,
        "difficulty": measured.difficulty,
        "measures": measured.texts(),
    }
    if entry is None:
        return row
    entry = collection.with_duplicate(place, entry)
    return row | {
        "verdict": localised(VERDICTS[entry.verdict][0]),
        "kind": _kind(entry),
        "kinds": [entry.verdict, entry.severity, entry.has_remarks and "remarked"],
        "rank": 1 + rank_of(entry),
        "flawed": entry.is_flawed,
        "isSuspected": bool(entry.suspicions),
    }


def record_event(request: ApiRequest, collection: Collection, place: int) -> Event:
    """An illegal position comes without moves, for the editor to show with its faults."""
    found = collection.record(place)
    if isinstance(found, BadRecord):
        board = found.stored.position if found.stored else Position.empty()
        unplayable = {
            "place": place,
            "legal": False,
            "fen": board.fen(),
            "nodes": [],
            "warning": "",
        }
        return unplayable | {"picture": picture_of(found.stored)}
    # The page marks those on the board.
    warnings = [each for each in found.warnings if code_of(each) != "uncertain-points"]
    nodes = _nodes(request, found)
    # A reader's warning may have the reason in it already.
    if found.bad_move and not any(found.bad_move.reason in warning for warning in warnings):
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
        "picture": picture_of(found),
    }


def picture_of(record: Record | None) -> Event | None:
    if record is None or record.scan is None:
        return None
    return {
        "image": crop_address(record.scan),
        "caption": crop_caption(record.scan),
        "fen": record.position.fen(),
        "uncertain": [square.iccs for square in record.scan.uncertain],
        "isFlipped": record.scan.is_flipped,
    }


def _printed_length(record: Record | BadRecord) -> Measures:
    return Measures((len(record.main_line()) + 1) // 2 if isinstance(record, Record) else 0)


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
    if entry.is_open:
        return "open"
    return "even" if entry.verdict is Verdict.SKIPPED else "good"

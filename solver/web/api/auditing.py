"""Auditing a collection, and what was found in one record."""

from collections.abc import Iterator

from solver.analysis.audit.results import Severity
from solver.analysis.audit.run.collection import check_record
from solver.analysis.genre import Genre
from solver.formats import BadRecord
from solver.render.audit.errata import Erratum, errata
from solver.render.audit.sentences import headline, standing
from solver.render.audit.telling import Telling
from solver.rules import Position
from solver.text import localised
from solver.web.api.collections import contents, row_of, title_of
from solver.web.api.marks import arrows
from solver.web.collection import Collection
from solver.web.request import ApiRequest, Event

_KINDS = {Severity.ERROR: "bad", Severity.FLAW: "threat", Severity.NOTE: "even"}


def audit(request: ApiRequest) -> Event:
    """The row of each record as it is judged, and at the end the whole list."""
    collection = request.collection()
    for place in audit_the_rest(request, collection):
        request.tell({"row": row_of(request, collection, place)})
    return contents(request)


def audit_the_rest(request: ApiRequest, collection: Collection) -> Iterator[int]:
    """Judge the records that have no entry yet, and give the place of each."""
    for place in range(len(collection)):
        if place not in request.entries(collection) and not request.is_dropped():
            judge_record(request, collection, place)
            yield place


def findings(request: ApiRequest) -> Event:
    collection, place = request.record()
    record, entry = collection.record(place), request.entries(collection).get(place)
    card = {"title": title_of(collection, place), "isChanged": place in collection.changed}
    if isinstance(record, BadRecord):
        draft = record.stored.position.fen() if record.stored and not record.is_heading else None
        unreadable = {
            "text": localised(record.error),
            "kind": "even" if record.is_heading else "bad",
        }
        return card | {"findings": [unreadable], "draft": draft}
    if entry is None or entry.position is None:
        return card | {"findings": []}
    notation = request.preferences.notation
    found = [_finding(request, entry.position, erratum) for erratum in errata(entry, notation)]
    # The headline of a record with notes would only repeat the first of them.
    proved = standing(Telling(entry, notation)) if found else headline(entry, notation)
    return card | {
        "headline": "" if entry.is_flawed else localised(proved),
        "findings": found,
        "canMend": entry.is_flawed,
        "isEnding": entry.genre is Genre.ENDING,
    }


def judge_record(request: ApiRequest, collection: Collection, place: int) -> None:
    record, rules = collection.record(place), request.preferences.chosen_rules
    with request.budget() as budget:
        entry = check_record(record, budget, rules=rules)
    # A search that was cut short says less than the budget allows, so it is done again.
    if not request.is_dropped():
        collection.add_entry(place, record, entry, rules)


def _finding(request: ApiRequest, diagram: Position, erratum: Erratum) -> Event:
    return {
        "text": erratum.sentence,
        "remedy": erratum.remedy,
        "kind": _KINDS[erratum.severity],
        "fen": diagram.fen(),
        "before": request.plies(diagram, erratum.lead_in),
        "line": request.plies(erratum.position, erratum.line),
        "arrows": arrows(filter(None, [erratum.printed_move]), "hint")
        + arrows(erratum.found_moves, "bad"),
    }

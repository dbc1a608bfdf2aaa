"""What the audit says of one record: all that its row in the report has."""

from solver.analysis.audit.results import Entry, Severity
from solver.analysis.genre import Genre
from solver.formats import BadRecord
from solver.formats.record import as_stored
from solver.render.audit import judged
from solver.render.audit.errata import Erratum, errata, footnotes
from solver.render.audit.remedies import for_invalid, what_next
from solver.render.audit.sentences import headline, standing
from solver.render.audit.telling import Telling
from solver.rules import Position
from solver.text import localised
from solver.web.api.collections import picture_of, title_of
from solver.web.api.marks import arrows
from solver.web.request import ApiRequest, Event

_KINDS = {Severity.ERROR: "bad", Severity.FLAW: "threat", Severity.NOTE: "even"}


def findings(request: ApiRequest) -> Event:
    collection, place = request.record()
    record, entry = collection.record(place), request.entries(collection).get(place)
    stored = as_stored(record)
    card: Event = {
        "title": title_of(collection, place),
        "ownTitle": None if isinstance(record, BadRecord) else record.title,
        "isChanged": place in collection.changed,
        "diagram": stored and stored.position.fen(),
        "likelyDiagram": entry and entry.misprint and entry.misprint.position.fen(),
        "picture": picture_of(stored),
        "findings": [],
    }
    if isinstance(record, BadRecord):
        return card | {"findings": [_unreadable(request, record, entry)]}
    if entry is None or entry.position is None:
        return card
    return card | _judged(request, collection.with_duplicate(place, entry))


def _unreadable(request: ApiRequest, record: BadRecord, entry: Entry | None) -> Event:
    finding = {"text": localised(record.error), "kind": "even" if record.is_heading else "bad"}
    if entry and entry.misprint:
        finding["remedy"] = for_invalid(entry, request.preferences.notation)
    return finding


def _judged(request: ApiRequest, entry: Entry) -> Event:
    notation = request.preferences.notation
    telling = Telling(entry, notation)
    found = [_finding(request, telling.position, erratum) for erratum in errata(entry, notation)]
    # The headline of a record with notes would only repeat the first of them.
    proved = standing(telling) if found else headline(entry, notation)
    card = {
        "headline": "" if entry.is_flawed else localised(proved),
        "findings": found,
        "guesses": [*judged.guesses(telling)],
        "remarks": [*footnotes(entry, notation)],
        "canMend": entry.is_flawed,
        "isEnding": entry.genre is Genre.ENDING,
    }
    if judged.has_marked_line(entry):
        plies = request.plies(telling.position, entry.printed)
        card["line"] = {"plies": plies, "texts": judged.marked_moves(telling)}
        card["legend"] = judged.legend()
    if entry.is_open or judged.has_marked_line(entry):
        card["known"] = [*judged.known_of_line(telling)]
    if entry.is_open:
        card["used"] = what_next(entry)[0]
        card["buildCommand"] = entry.outcome and entry.outcome.build_command
    if not entry.finished and entry.budget:
        card["seconds"] = entry.budget.seconds
    return card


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

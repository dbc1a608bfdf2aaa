"""Changes that would make a record sound: offering them, applying one, and undoing it."""

import copy

from solver.analysis.audit.results import Entry, Verdict
from solver.analysis.genre import Genre
from solver.analysis.mend.applying import mended_record
from solver.analysis.mend.results import Mend
from solver.analysis.mend.run import mend
from solver.formats import BadRecord, Record
from solver.render.audit.corrected_files import correct_record
from solver.render.mend.words import cure_text, edits_text
from solver.rules import InputError, Move
from solver.text import Message, say
from solver.web.api.auditing import audit_changed
from solver.web.api.marks import arrows, rings
from solver.web.request import ApiRequest, Event, Offers, malformed
from solver.web.store import size_of

_MOST_MENDS = 3
_MENDABLE = (Verdict.COOKED, Verdict.SHORTER, Verdict.REFUTED)
_OUT_OF_DATE = Message(
    "The record has changed elsewhere, or xq was restarted. Look for a mend again.",
    code="forgotten",
)


def mends(request: ApiRequest) -> Event:
    collection, place = request.record()
    record, entry = collection.record(place), request.entries(collection).get(place)
    if isinstance(record, BadRecord):
        raise malformed("place")
    if entry is None:
        raise InputError(_OUT_OF_DATE)
    offers = _corrections(request, record, entry)
    if entry.verdict in _MENDABLE and entry.genre is not Genre.ENDING:
        with request.budget(2 * (request.shared.settings.budget.seconds or 0)) as budget:
            found = mend(record, budget, most=_MOST_MENDS)
        offers[:0] = [
            (
                mended_record(record, each, request.preferences.notation),
                _offer(request, record, each),
            )
            for each in found.mends
        ]
    kept = Offers(record, [changed for changed, _ in offers])
    request.shared.offers.add(kept, size_of(kept), f"{collection.key} {place}")
    remark = "" if offers else say("No mend was found.")
    return {"offers": [shown for _, shown in offers], "remark": remark}


def change(request: ApiRequest) -> Event:
    """Take one of the last offers, or with none go back to the original. Then audit it again."""
    collection, place = request.record()
    if request.body.get("offer") is None:
        collection.change(place, None)
    else:
        offers = request.shared.offers.get(f"{collection.key} {place}")
        chosen = request.get("offer", int)
        if offers is None or offers.record is not collection.record(place):
            raise InputError(_OUT_OF_DATE)
        if not 0 <= chosen < len(offers.changes):
            raise malformed("offer")
        collection.change(place, offers.changes[chosen])
    return audit_changed(request, collection, place)


def _offer(request: ApiRequest, record: Record, found: Mend) -> Event:
    notation = request.preferences.notation
    moved = [Move(edit.origin, edit.target) for edit in found.edits if edit.origin and edit.target]
    return {
        "text": edits_text(found),
        "why": cure_text(record.position, found, found.cures[0], notation) if found.cures else "",
        "preview": {
            "points": found.position.points,
            "last": None,
            "check": None,
            "arrows": arrows(moved, "hint"),
            "marks": rings(found.changed_squares(), "hint"),
        },
    }


def _corrections(request: ApiRequest, record: Record, entry: Entry) -> list[tuple[Record, Event]]:
    """The change that `xq check --fix` makes: the diagram stays, and the text is put right."""
    corrected = copy.deepcopy(record)
    if not correct_record(corrected, entry, request.preferences.notation):
        return []
    return [
        (corrected, {"text": say("Keep the diagram, and correct the solution."), "preview": {}})
    ]

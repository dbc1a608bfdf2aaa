"""The user's own changes to a record: its diagram and its title."""

from dataclasses import replace

from solver.analysis.mend.applying import drop_findings
from solver.formats import BadRecord
from solver.rules import InputError
from solver.text import Message
from solver.text.safe import one_line
from solver.web.api.auditing import audit_changed
from solver.web.request import ApiRequest, Event, malformed
from solver.web.settings import LONGEST_TITLE

_TOO_LONG = Message(
    "A title may have at most {most} characters.", code="too-large", most=LONGEST_TITLE
)


def edit(request: ApiRequest) -> Event:
    """A new diagram gets the moves of the file, since a misprint may have hidden some of them."""
    collection, place = request.record()
    record, original = collection.record(place), collection.as_stored(place)
    if original is None:
        raise malformed("place")
    title = record.title
    if "title" in request.body:
        title = one_line(request.get("title", str)).strip()
        if len(title) > LONGEST_TITLE:
            raise InputError(_TOO_LONG)
    else:
        record = collection.sources.with_diagram(original, request.position())
        if not isinstance(record, BadRecord) and record.position != original.position:
            drop_findings(record.root)
    if isinstance(record, BadRecord):
        raise InputError(record.error)
    is_as_before = (record.position, title) == (original.position, original.title)
    is_as_before = is_as_before and record.same_moves(original) and record.mate == original.mate
    collection.change(place, None if is_as_before else replace(record, title=title))
    return audit_changed(request, collection, place)

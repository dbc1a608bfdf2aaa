"""Auditing a collection, or one of its records again, as `xq check` does."""

from collections.abc import Iterator
from dataclasses import replace

from solver.analysis.audit.results import Entry
from solver.analysis.audit.run.jobs import Overrides, job_for, run_job
from solver.web.api.collections import contents, record_event, row_of
from solver.web.collection import Collection
from solver.web.request import ApiRequest, Event


def audit(request: ApiRequest) -> Event:
    """The row of each record as it is judged, and at the end the whole list."""
    collection = request.collection()
    for place in audit_the_rest(request, collection):
        request.tell({"row": row_of(request, collection, place)})
    return contents(request)


def audit_again(request: ApiRequest) -> Event:
    """One record, with more time, or with what the board has proved and built since."""
    collection, place = request.record()
    judge_record(request, collection, place, request.seconds())
    return {"row": row_of(request, collection, place)}


def audit_changed(request: ApiRequest, collection: Collection, place: int) -> Event:
    judge_record(request, collection, place)
    return {
        "row": row_of(request, collection, place),
        "record": record_event(request, collection, place),
    }


def audit_the_rest(request: ApiRequest, collection: Collection) -> Iterator[int]:
    """Judge the records that have no entry, complete the others, and give the place of each."""
    extras = request.shared.settings.extras
    for place in range(len(collection)):
        known = request.entries(collection).get(place)
        if (known is None or extras.are_missing_from(known)) and not request.is_dropped():
            judge_record(request, collection, place, to_complete=known)
            yield place


def judge_record(
    request: ApiRequest,
    collection: Collection,
    place: int,
    seconds: float | None = None,
    to_complete: Entry | None = None,
) -> None:
    record, rules = collection.record(place), request.preferences.chosen_rules
    entry = job = job_for(record, Overrides(None, (), None, rules))
    if not isinstance(job, Entry):
        if to_complete:
            job = job._replace(known=to_complete, stands=True)
        with request.budget(seconds) as budget:
            found = run_job(budget, budget.seconds, request.shared.settings.extras, job)
        entry = replace(found, heading=job.heading)
    assert isinstance(entry, Entry)
    for notice in entry.notices[:1]:
        collection.notices["audit"] = notice
    # A search that was cut short says less than the budget allows, so it is done again.
    if not request.is_dropped():
        collection.add_entry(place, record, replace(entry, notices=()), rules)

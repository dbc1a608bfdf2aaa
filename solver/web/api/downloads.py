"""A collection, its audit report or its book as a file for the browser to save."""

import base64
import io
import os
from itertools import count
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZipFile

from solver.analysis.audit.results.ordering import in_report_order
from solver.analysis.book.run import book
from solver.formats import BadRecord, write_records
from solver.formats.amending import beside
from solver.formats.registry import written_names
from solver.render.audit.page import report_html
from solver.render.audit.totals import Totals
from solver.render.book.files import book_page, book_pdf
from solver.text import joined, localised, say
from solver.web.api.auditing import audit_the_rest
from solver.web.collection import Collection
from solver.web.request import ApiRequest, Event
from solver.web.sources import Sources


def download_choices() -> list[Event]:
    books = {"book.html": say("A page to play"), "book.pdf": say("A PDF to print")}
    reports = {"audit.html": say("A page to read"), "audit.pdf": say("A PDF to print")}
    formats = {name: name.upper() for name in written_names()}
    return [
        {"label": say("Your file, with your mends"), "options": {"own": say("In its own format")}},
        {"label": say("The records in another format"), "options": formats},
        {"label": say("Puzzle book"), "options": books},
        {"label": say("Audit report"), "options": reports},
    ]


def download(request: ApiRequest) -> Event | None:
    collection, kind = request.collection(), request.get("kind", str)
    stem = PurePosixPath(collection.name).stem
    as_pdf, note, name = kind.endswith(".pdf"), "", f"{stem}-{kind}"
    if kind in ("book.html", "book.pdf"):
        content, note = _book(request, collection, stem, as_pdf)
    elif kind in ("audit.html", "audit.pdf"):
        content = _report(request, collection, as_pdf)
    elif kind == "own" or _is_own_format(collection.sources, kind):
        content, suffix, note = _own_files(request, collection)
        name = f"{stem}-xq{suffix}"
    else:
        content, note = _records(collection, kind)
        name = f"{stem}-xq.{kind}"
    if request.is_dropped():
        return None
    return {"file": {"name": name, "content": base64.b64encode(content).decode()}, "note": note}


def _is_own_format(sources: Sources, form: str) -> bool:
    is_one_file = len(sources.files) == 1 and sources.number is None
    return is_one_file and sources.name.lower().endswith(f".{form}")


def _own_files(request: ApiRequest, collection: Collection) -> tuple[bytes, str, str]:
    """The opened file with its mends, its extension, and a note. Several files make a ZIP."""
    mends, notation = list(collection.changed.values()), request.preferences.notation
    copies = {
        Path(os.path.abspath(name)): copy  # noqa: PTH100 (it must not look at the disk)
        for name, copy in collection.sources.amended(mends, notation)
    }
    contents = {path: copy.data for path, copy in copies.items()}
    for path, copy in copies.items():
        if copy.beside:
            free = path
            while free in contents:
                free = beside(free)
            contents[free] = copy.beside
    notes = [warning for copy in copies.values() for warning in copy.warnings]
    note = localised(joined(list(dict.fromkeys(notes))))
    if len(contents) == 1:
        path, data = contents.popitem()
        return data, path.suffix or ".txt", note
    stream, top = io.BytesIO(), os.path.commonpath([path.parent for path in contents])
    with ZipFile(stream, "w", ZIP_DEFLATED) as archive:
        for path, data in contents.items():
            archive.writestr(path.relative_to(top).as_posix(), data)
    return stream.getvalue(), ".zip", note


def _records(collection: Collection, form: str) -> tuple[bytes, str]:
    stream, records = io.BytesIO(), collection.records()
    losses = write_records(records, stream, form)
    unreadable = sum(isinstance(each, BadRecord) and not each.is_heading for each in records)
    if unreadable and form != "jsonl":
        losses.append(say("Unreadable records left out: {total}", total=unreadable))
    return stream.getvalue(), localised(joined(losses))


def _book(
    request: ApiRequest, collection: Collection, title: str, as_pdf: bool
) -> tuple[bytes, str]:
    done = count(1)
    with request.budget() as budget:
        chosen = book(
            collection.records(),
            budget=budget,
            on_record=lambda *_: request.tell_progress(next(done) / len(collection)),
        )
    notation, characters = request.preferences.notation, request.preferences.characters
    if as_pdf:
        content = book_pdf(chosen, title=title, notation=notation, characters=characters)
    else:
        content = book_page(chosen, title=title, notation=notation, characters=characters).encode()
    note = say(
        "The book has the sound puzzles: {taken} of {total} records.",
        taken=len(chosen.puzzles),
        total=len(collection),
    )
    return content, note


def _report(request: ApiRequest, collection: Collection, as_pdf: bool) -> bytes:
    for place in audit_the_rest(request, collection):
        request.tell_progress(place / len(collection))
    judged = sorted(request.entries(collection).items())
    entries = [collection.with_duplicate(place, entry) for place, entry in judged]
    notation = request.preferences.notation
    if not as_pdf:
        return report_html(entries, notation).encode()
    from solver.render.audit.pdf import write_pdf  # Its library is slow to import.

    stream = io.BytesIO()
    write_pdf(in_report_order(entries), Totals(entries), stream, notation)
    return stream.getvalue()

"""A collection, its audit report or its book as a file for the browser to save."""

import base64
import io
from pathlib import PurePosixPath

from solver.formats import BadRecord, Record, write_records
from solver.formats.registry import written_names
from solver.render.audit.page import report_html
from solver.services.book import book, book_page
from solver.text import joined, localised, say
from solver.web.api.auditing import audited
from solver.web.api.collections import collection_of
from solver.web.question import Event, Question
from solver.web.shelf import Collection


def download_choices() -> list[Event]:
    pages = {"book": say("Puzzle book"), "report": say("Audit report")}
    formats = {name: name.upper() for name in written_names()}
    return [
        {"label": say("The records, with your mends"), "options": formats},
        {"label": say("A page to read, play or print"), "options": pages},
    ]


def download(question: Question) -> Event | None:
    collection, kind = collection_of(question), question.get("kind", str)
    stem = PurePosixPath(collection.name).stem
    if kind == "book":
        name, (content, note) = f"{stem}-book.html", _book(question, collection, stem)
    elif kind == "report":
        name, content, note = f"{stem}-audit.html", _report(question, collection), ""
    else:
        name, (content, note) = f"{stem}-xq.{kind}", _records(collection, kind)
    if question.is_dropped():
        return None
    return {"file": {"name": name, "content": base64.b64encode(content).decode()}, "note": note}


def _records(collection: Collection, form: str) -> tuple[bytes, str]:
    stream, records = io.BytesIO(), collection.records()
    losses = write_records(records, stream, form)
    unreadable = sum(isinstance(each, BadRecord) and not each.is_heading for each in records)
    if unreadable and form != "jsonl":
        losses.append(say("Unreadable records left out: {total}", total=unreadable))
    return stream.getvalue(), localised(joined(losses))


def _book(question: Question, collection: Collection, title: str) -> tuple[bytes, str]:
    done = 0

    def tell(record: Record | BadRecord, choice: object) -> None:
        nonlocal done
        done += 1
        question.tell({"progress": done / len(collection)})

    with question.budget(question.shared.settings.budget.seconds) as budget:
        chosen = book(collection.records(), budget=budget, on_record=tell)
    notation, characters = question.preferences.notation, question.preferences.characters
    page = book_page(chosen, title=title, notation=notation, characters=characters)
    note = say(
        "The book has the sound puzzles: {taken} of {total} records.",
        taken=len(chosen.puzzles),
        total=len(collection),
    )
    return page.encode(), note


def _report(question: Question, collection: Collection) -> bytes:
    entries = []
    for place in audited(question, collection):
        entries.append(collection.entries[place])
        question.tell({"progress": len(entries) / len(collection)})
    return report_html(entries, question.preferences.notation).encode()

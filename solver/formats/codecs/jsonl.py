"""JSON Lines records: xq's own format, which loses nothing."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from solver.formats import limits
from solver.formats.common.draft import Damage, Draft
from solver.formats.common.fen_text import read_field
from solver.formats.common.replay import finish
from solver.formats.common.target import Target
from solver.formats.common.text import Lines
from solver.formats.record import BadRecord, Record
from solver.rules import InputError
from solver.rules.errors import quoted
from solver.text import Message, code_of
from solver.text.characters import fold
from solver.text.safe import one_line

VERSION = 1
_VERSION_KEY = "xq_record"
_TREE_KEYS = frozenset(("moves", "solution", "unplayed", "comments", "variations"))
_DERIVED_KEYS = frozenset(("has_variations", "first_illegal_ply", _VERSION_KEY))
_OWN_KEYS = _TREE_KEYS | _DERIVED_KEYS | {"title", "fen", "mate", "mode", "tags"}
_REMARKS = ("#", "//", "```")
_TOO_DEEP = Message(
    "the JSON is nested deeper than the limit of {most}", code="too-deep", most=limits.JSON_NESTING
)
_OPENING = r'(?:\[\s*+)?\{\s*+"[^"]*+"\s*+:'
#: What the `json` module says, in words that can be translated.
_JSON_FAULTS = {
    "Expecting value": Message("Expecting value"),
    "Expecting ',' delimiter": Message("Expecting ',' delimiter"),
    "Expecting ':' delimiter": Message("Expecting ':' delimiter"),
    "Expecting property name enclosed in double quotes": Message(
        "Expecting property name enclosed in double quotes"
    ),
    "Unterminated string starting at": Message("Unterminated string starting"),
    "Extra data": Message("Extra data"),
}


def record_to_json(record: Record) -> dict[str, Any]:
    """Everything that a file says about the record, as data that is flat however deep the tree."""
    from solver.formats.common.json_tree import tree_to_json

    data = {"title": record.title, "fen": record.position.fen(), **tree_to_json(record)}
    stated = {"mate": record.mate, "mode": record.mode and str(record.mode), "tags": record.tags}
    data |= {key: value for key, value in stated.items() if value}
    data |= {key: value for key, value in record.extra.items() if key not in data}
    return data | {_VERSION_KEY: VERSION}


def bad_record_to_json(record: BadRecord) -> dict[str, Any]:
    """A line that keeps a bad record's place in a collection, and what is known of it."""
    data = {"record": record.number, "error": record.error, "title": record.title}
    data["error_code"] = code_of(record.error) or "bad-input"
    return data | {"stored": record_to_json(record.stored)} if record.stored else data


def record_from_json(data: dict[str, Any]) -> Record:
    """The record that `record_to_json` wrote, or any object with a `fen`. Raises `InputError`."""
    return finish(_draft(data, 1), None)


def json_line(data: dict[str, Any]) -> bytes:
    """One line, with JSON's own escapes for what a terminal would obey or UTF-8 cannot hold."""
    text = json.dumps(data, ensure_ascii=False)
    if not text.isprintable():
        text = re.sub(r"[^\w -~]", _escaped_if_unsafe, text)
    return text.encode() + b"\n"


def _escaped_if_unsafe(found: re.Match[str]) -> str:
    return found[0] if one_line(found[0]) == found[0] else json.dumps(found[0])[1:-1]


def write(record: Record, target: Target) -> bytes:
    return json_line(record_to_json(record))


def write_bad(record: BadRecord) -> bytes:
    return json_line(bad_record_to_json(record))


def recognises(lines: list[str], index: int) -> bool:
    return re.match(_OPENING, " ".join(lines[index : index + 3])) is not None


def read(lines: Lines) -> Iterator[Draft | Damage]:
    started = False
    for number, line in lines:
        text = line.strip()
        if text[:1] != "{":
            text = text[len(text) - len(fold(text).lstrip()) :]
        opening = fold(text[:1])
        if not started and (opening in ("{", "[")) and _opens_document(fold(text)):
            yield from _read_document(number, chain([(number, text)], lines))
        elif opening == "{" or (started and text and not fold(text).startswith(_REMARKS)):
            started = True
            try:
                yield _item(_parse(text.rstrip(","), number), number)
            except Damage as damage:
                yield damage


def _opens_document(folded: str) -> bool:
    """Whether a first line starts one JSON value that is spread over lines, or a list."""
    return folded in ("{", "[") or (folded[0] == "[" and folded[1:].lstrip().startswith("{"))


def _read_document(first: int, lines: Lines) -> Iterator[Draft | Damage]:
    parts, size = [], 0
    for number, line in lines:
        parts.append(line)
        if (size := size + len(line) + 1) > limits.RECORD_BYTES:
            raise Damage(
                number,
                Message(
                    "{limit}: write one object on each line",
                    code="too-large",
                    limit=limits.TOO_LARGE,
                ),
            )
    data = _parse("\n".join(parts), first)
    for item in data if isinstance(data, list) else [data]:
        yield _item(item, first)


def _parse(text: str, number: int) -> object:
    try:
        try:
            data = json.loads(text)
        except json.JSONDecodeError:
            data = json.loads(fold(text), strict=False)
    except json.JSONDecodeError as error:
        cause = Message(
            "not valid JSON: {cause} at column {column}",
            code="bad-json",
            cause=_JSON_FAULTS.get(error.msg) or error.msg.removesuffix(" at"),
            column=error.colno,
        )
        raise Damage(number + error.lineno - 1, cause) from None
    except RecursionError:
        raise Damage(number, _TOO_DEEP) from None
    except ValueError:
        raise Damage(
            number, Message("not valid JSON: a number is too long", code="bad-json")
        ) from None
    if text.count("[") + text.count("{") > limits.JSON_NESTING and _is_too_deep(data):
        raise Damage(number, _TOO_DEEP)
    return data


def _is_too_deep(data: object) -> bool:
    level = [data] if isinstance(data, dict | list) else []
    for _ in range(limits.JSON_NESTING):
        groups = [item.values() if isinstance(item, dict) else item for item in level]
        level = [item for group in groups for item in group if isinstance(item, dict | list)]
    return bool(level)


def _item(data: object, number: int) -> Draft | Damage:
    try:
        return _draft(data, number)
    except InputError as error:
        return Damage(number, str(error), _title(data) if isinstance(data, dict) else "")


def _title(data: dict[str, Any]) -> str:
    title = data.get("title")
    if title in (None, "") and _VERSION_KEY not in data:
        title = data.get("id")
    return str(title) if isinstance(title, str | int | float) else ""


def _draft(data: object, number: int) -> Draft:
    if not isinstance(data, dict):
        raise InputError(
            Message(
                'a record is a JSON object with a "fen", not {text}',
                code="no-fen",
                text=quoted(json.dumps(data)),
            )
        )
    if "fen" not in data and "error" in data:
        if not isinstance(data.get("stored"), dict):
            raise InputError(
                Message(
                    "it was saved as an error: {error}",
                    code="saved-error",
                    error=quoted(data["error"], 200),
                )
            )
        data = data["stored"]
    if "fen" not in data:
        spelt = {key: fold(key).strip().lower() for key in data}
        data = {spelt[k] if spelt[k] in {*_OWN_KEYS, "id"} else k: v for k, v in data.items()}
    if data.get(_VERSION_KEY, VERSION) != VERSION:
        version = quoted(data[_VERSION_KEY])
        raise InputError(
            Message(
                "record version {version} is unknown: this xq reads version {known}",
                code="unknown-version",
                version=version,
                known=VERSION,
            )
        )
    if "fen" not in data:
        raise InputError(Message('the record has no "fen"', code="no-fen"))
    if not isinstance(data["fen"], str):
        raise InputError(Message('the record has no "fen" as text', code="no-fen"))
    draft = Draft(number)
    draft.title = _title(data)
    draft.extra = {key: value for key, value in data.items() if key not in _OWN_KEYS}
    opening = read_field(draft, data["fen"])
    for key in ("mate", "mode"):
        # Data frames write a missing number as NaN, and the others with a point.
        if (value := str(data.get(key))) not in ("None", "nan"):
            draft.state(key, value.removesuffix(".0"))
    if tags := data.get("tags"):
        if isinstance(tags, dict) and all(isinstance(value, str) for value in tags.values()):
            draft.tags = dict(tags)
        else:
            draft.extra["tags"] = tags
    if opening or not _TREE_KEYS.isdisjoint(data):
        from solver.formats.common.json_tree import tree_from_json

        tree_from_json(draft, data, opening, own=_VERSION_KEY in data)
    return draft

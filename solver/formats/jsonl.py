"""JSON Lines records: xq's own format, which loses nothing."""

import json
from collections.abc import Iterator
from itertools import chain
from typing import Any

from solver.formats import limits
from solver.formats.draft import Damage, Draft
from solver.formats.fen_text import read_field
from solver.formats.record import BadRecord, Record
from solver.formats.replay import finish
from solver.formats.text import Lines
from solver.rules import InputError
from solver.rules.errors import quoted
from solver.text.characters import fold

VERSION = 1
_VERSION_KEY = "xq_record"
_TREE_KEYS = frozenset(("moves", "solution", "unplayed", "comments", "variations"))
_DERIVED_KEYS = frozenset(("has_variations", "first_illegal_ply", _VERSION_KEY))
_OWN_KEYS = _TREE_KEYS | _DERIVED_KEYS | {"title", "fen", "mate", "mode", "tags"}
_REMARKS = ("#", "//", "```")
_TOO_DEEP = f"the JSON is nested deeper than the limit of {limits.JSON_NESTING}"


def record_to_json(record: Record) -> dict[str, Any]:
    """Everything that a file says about the record, as data that is flat however deep the tree."""
    from solver.formats.jsonl_tree import tree_to_json

    data = {"title": record.title, "fen": record.position.fen(), **tree_to_json(record)}
    stated = {"mate": record.mate, "mode": record.mode and str(record.mode), "tags": record.tags}
    data |= {key: value for key, value in stated.items() if value}
    data |= {key: value for key, value in record.extra.items() if key not in data}
    return data | {_VERSION_KEY: VERSION}


def bad_record_to_json(record: BadRecord) -> dict[str, Any]:
    """A line that keeps a bad record's place in a collection, and what is known of it."""
    data = {"record": record.number, "error": record.error, "title": record.title}
    return data | {"stored": record_to_json(record.stored)} if record.stored else data


def record_from_json(data: dict[str, Any]) -> Record:
    """The record that `record_to_json` wrote, or any object with a `fen`. Raises `InputError`."""
    return finish(_draft(data, 1), "")


def json_line(data: dict[str, Any]) -> bytes:
    # A lone surrogate becomes the escape that JSON itself would give it.
    return json.dumps(data, ensure_ascii=False).encode("utf-8", "backslashreplace") + b"\n"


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
            raise Damage(number, f"{limits.TOO_LARGE}: write one object on each line")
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
        cause = f"not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
        raise Damage(number + error.lineno - 1, cause) from None
    except RecursionError:
        raise Damage(number, _TOO_DEEP) from None
    except ValueError:
        raise Damage(number, "not valid JSON: a number is too long") from None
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
        raise InputError(f'a record is a JSON object with a "fen", not {quoted(json.dumps(data))}')
    if "fen" not in data and "error" in data:
        if not isinstance(data.get("stored"), dict):
            raise InputError(f"it was saved as an error: {quoted(data['error'], 200)}")
        data = data["stored"]
    if "fen" not in data:
        spelt = {key: fold(key).strip().lower() for key in data}
        data = {spelt[k] if spelt[k] in {*_OWN_KEYS, "id"} else k: v for k, v in data.items()}
    if data.get(_VERSION_KEY, VERSION) != VERSION:
        version = quoted(data[_VERSION_KEY])
        raise InputError(f"record version {version} is unknown: this xq reads version {VERSION}")
    if not isinstance(data.get("fen"), str):
        raise InputError('the record has no "fen"' + (" as text" if "fen" in data else ""))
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
        from solver.formats.jsonl_tree import tree_from_json

        tree_from_json(draft, data, opening, own=_VERSION_KEY in data)
    return draft

"""JSON Lines records: xq's own format, which loses nothing, and the JSON of other programs."""

import json
import re
from collections.abc import Iterator
from typing import Any

from solver.formats.common import fields
from solver.formats.common.draft import Damage, Draft
from solver.formats.common.fen_text import holds_board, read_field
from solver.formats.common.fields import Role
from solver.formats.common.json_values import json_values
from solver.formats.common.replay import finish
from solver.formats.common.target import Target
from solver.formats.common.text import Lines
from solver.formats.record import BadRecord, Record
from solver.rules import Colour, InputError
from solver.rules.errors import quoted
from solver.text import Message, code_of
from solver.text.characters import fold
from solver.text.safe import one_line

VERSION = 1
_VERSION_KEY = "xq_record"
#: The results of `solve`, `check` and `explain` have it.
_RESULT_KEY = "all_keys"
_LIKE_MOVES = re.compile(r"[\W\d]*+(?:[A-Za-z]{1,2}\d{0,2}[-+=./]?[A-Za-z]?\d|\w\w[进進退平])")
_TREE_KEYS = frozenset(("moves", "solution", "unplayed", "comments", "variations"))
_DERIVED_KEYS = frozenset(("has_variations", "first_illegal_ply", _VERSION_KEY))
_OWN_KEYS = _TREE_KEYS | _DERIVED_KEYS | {"title", "fen", "mate", "mode", "tags"}
_OPENING = r'(?:\[\s*+)?\{\s*+"[^"]*+"\s*+:|\[\s*+"(?:[^"/]*+/){7}'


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
    for item in json_values(lines):
        if isinstance(item, Damage):
            yield item
            continue
        number, value = item
        for data in _wrapped_records(value) or [value]:
            try:
                yield _draft(data, number)
            except InputError as error:
                yield Damage(number, str(error), _title(data) if isinstance(data, dict) else "")


def _wrapped_records(value: object) -> list[object]:
    """The records at any depth in a value that is none itself, such as a lesson with its steps."""
    if isinstance(value, str):
        return [{"fen": value}] if holds_board(value) else []
    if not isinstance(value, dict):
        items = value if isinstance(value, list) else []
        return [record for item in items for record in _wrapped_records(item)]
    if _fen_key(value) or "error" in value or _is_game(value):
        return [value]
    if all(isinstance(item, str) and holds_board(item) for item in value.values()):
        return [{"title": name, "fen": fen} for name, fen in value.items()]
    inner = [item for item in value.values() if isinstance(item, dict | list)]
    records = _wrapped_records(inner)
    if len(records) == 1 and isinstance(records[0], dict) and records[0] in inner:
        # The position has an object of its own, beside the title and the solution.
        return [{key: item for key, item in value.items() if item is not records[0]} | records[0]]
    return records


def _fen_key(data: dict[str, Any]) -> str | None:
    if "fen" in data:
        return "fen"
    for key in fields.names_for(Role.FEN, data):
        if fields.plain_name(key) == "fen" or (
            isinstance(data[key], str) and holds_board(data[key])
        ):
            return key
    return None


def _is_game(data: dict[str, Any]) -> bool:
    from solver.formats.common.move_values import are_a_game

    return any(are_a_game(data[key]) for key in fields.names_for(Role.MOVES, data))


def _title(data: dict[str, Any]) -> str:
    if _VERSION_KEY in data:
        return fields.text_of(data.get("title"))
    return fields.first_text(Role.TITLE, data) or fields.first_text(Role.ID, data)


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
    data = _respelt(data)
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
    draft = Draft(number)
    draft.title = _title(data)
    data = _without_nan(draft, data)
    draft.extra = {key: value for key, value in data.items() if key not in _OWN_KEYS}
    opening = _take_position(draft, data)
    # In what xq itself wrote, other keys are not claims or solutions under another name.
    foreign = _VERSION_KEY not in data and _RESULT_KEY not in data
    if foreign:
        fields.take_claims(draft, draft.extra)
    for key in ("mate", "mode"):
        if data.get(key) is not None:
            draft.state(key, str(data[key]))
    if tags := data.get("tags"):
        if isinstance(tags, dict) and all(isinstance(value, str) for value in tags.values()):
            draft.tags = dict(tags)
        else:
            draft.extra["tags"] = tags
    if opening or not _TREE_KEYS.isdisjoint(data) or (foreign and _may_hold_moves(draft.extra)):
        from solver.formats.common.json_tree import tree_from_json

        tree_from_json(draft, data, opening, own=_VERSION_KEY in data)
    return draft


def _respelt(data: dict[str, Any]) -> dict[str, Any]:
    """`data` with xq's own keys in their usual case."""
    if _VERSION_KEY in data or all(key.islower() and key.isidentifier() for key in data):
        return data
    spelt = {key: fold(key).strip().lower() for key in data}
    free = {*_OWN_KEYS, "id"} - data.keys()
    return {spelt[key] if spelt[key] in free else key: value for key, value in data.items()}


def _without_nan(draft: Draft, data: dict[str, Any]) -> dict[str, Any]:
    """NaN is not JSON. Where a claim or moves should be, it may be a gap or an accident."""
    lost = [key for key, value in data.items() if fields.is_nan(value)]
    for key in lost:
        if fields.role_of(key) in (Role.MATE, Role.MODE, Role.SIDE, Role.MOVES):
            cause = Message("it is NaN; write null if there is none")
            draft.warnings.append(fields.not_used(key, cause))
    return data | dict.fromkeys(lost) if lost else data


def _take_position(draft: Draft, data: dict[str, Any]) -> list[str]:
    """Returns the moves that follow the FEN in its field."""
    key = _fen_key(data)
    if key is None and _is_game(data):
        draft.side = Colour.RED
        return []
    if key is None:
        raise InputError(Message('the record has no "fen"', code="no-fen"))
    if not isinstance(data[key], str):
        raise InputError(Message('the record has no "fen" as text', code="no-fen"))
    draft.extra.pop(key, None)
    return read_field(draft, data[key])


def _may_hold_moves(extra: dict[str, Any]) -> bool:
    """A quick look, which spares most records the reader of moves."""
    if fields.names_for(Role.MOVES, extra):
        return True
    # `keys` are alternatives, not a line.
    values = (
        value for key, value in extra.items() if key != "keys" and isinstance(value, list | str)
    )
    return any(_LIKE_MOVES.match(str(value)) for value in values)

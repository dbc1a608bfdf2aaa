"""JSON Lines records: xq's own format, which loses nothing, and the JSON of other programs."""

import json
import re
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Any

from solver.formats.carried import scan_json
from solver.formats.common.draft import Damage, Draft
from solver.formats.common.fields import json_records, roles
from solver.formats.common.fields.json_editing import span_of, with_member
from solver.formats.common.fields.json_records import Wrapped, fen_key, records_of
from solver.formats.common.fields.roles import Role
from solver.formats.common.replay import finish
from solver.formats.common.target import Change, Layout, Target
from solver.formats.common.text.editing import amended_fen, amended_statements, to_change
from solver.formats.common.text.fen_text import holds_board, read_field, take_counters
from solver.formats.common.text.lines import Lines
from solver.formats.common.text.remarks import with_remarks
from solver.formats.record import BadRecord, Counters, Record
from solver.rules import Colour, InputError
from solver.rules.errors import quoted
from solver.text import Message, code_of
from solver.text.characters import fold
from solver.text.safe import one_line

VERSION = 1
_VERSION_KEY = "xq_record"
#: The results of `solve`, `check` and `explain` have it.
_ANSWER_KEY = "all_keys"
_LIKE_MOVES = re.compile(r"[\W\d]*+(?:[A-Za-z]{1,2}\d{0,2}[-+=./]?[A-Za-z]?\d|\w\w[进進退平])")
_TREE_KEYS = frozenset(("moves", "solution", "unplayed", "comments", "variations", "xq_marks"))
_DERIVED_KEYS = frozenset(("has_variations", "first_illegal_ply", _VERSION_KEY))
#: `xq_fields` holds the user's fields whose names xq's own keys have taken.
_NOTE_KEYS = frozenset(("xq_counters", "xq_remarks", "xq_fields"))
_OWN_KEYS = _TREE_KEYS | _DERIVED_KEYS | _NOTE_KEYS | {"title", "fen", "mate", "mode", "tags"}
LAYOUT = Layout(drops=())
_OPENING = r'(?:\[\s*+)?\{\s*+"[^"]*+"\s*+:|\[\s*+"(?:[^"/]*+/){7}'
_ROWS = r'\[\s*+\[\s*+["\d]'
_LINES_SAMPLED = 10


def record_to_json(record: Record) -> dict[str, Any]:
    """Everything that a file says about the record, as data that is flat however deep the tree."""
    from solver.formats.common.fields.json_tree import tree_to_json

    data = {"title": record.title, "fen": record.position.fen(), **tree_to_json(record)}
    data |= scan_json(record.scan)
    stated = {"mate": record.mate, "mode": record.mode and str(record.mode), "tags": record.tags}
    data |= {key: value for key, value in stated.items() if value}
    taken = {key: value for key, value in record.extra.items() if _is_taken(key, value, data)}
    data |= {key: value for key, value in record.extra.items() if key not in taken}
    notes = {
        "xq_counters": record.counters != Counters() and list(record.counters),
        "xq_remarks": record.all_remarks(),
        "xq_fields": taken,
    }
    return data | {key: value for key, value in notes.items() if value} | {_VERSION_KEY: VERSION}


def _is_taken(key: str, value: object, data: dict[str, Any]) -> bool:
    """Whether a user's field would be lost under its own name, or be read as one of xq's."""
    if key in ("solution", "comments", "tags"):
        return key in data or isinstance(value, dict)
    return key in _OWN_KEYS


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
    """A line that keeps a bad record's place in a collection, and what is known of it."""
    data = {"record": record.number, "error": record.error, "title": record.title}
    data["error_code"] = code_of(record.error) or "bad-input"
    return json_line(data | {"stored": record_to_json(record.stored)} if record.stored else data)


def recognises(lines: list[str], index: int) -> bool:
    start = " ".join(lines[index : index + _LINES_SAMPLED])
    return bool(re.match(_OPENING, start) or (re.match(_ROWS, start) and holds_board(start)))


def read(lines: Lines) -> Iterator[Draft | Damage]:
    return with_remarks(_drafts, lines, lambda line: line.startswith(("#", "//")))


def _drafts(lines: Lines) -> Iterator[Draft | Damage]:
    for item in json_records.json_values(lines):
        if isinstance(item, Damage):
            yield item
            continue
        number, value = item
        records = records_of(value)
        wrapper = json_records.wrapper_of(
            value, {id(data) for record in records for data in record.objects}
        )
        for data, objects in records:
            try:
                draft = _draft(data, number)
            except InputError as error:
                yield Damage(number, str(error), _title(data) if isinstance(data, dict) else "")
                continue
            if wrapper and objects:
                draft.remarks.insert(0, json.dumps(wrapper, ensure_ascii=False))
                wrapper = None
            yield draft


def amend(original: str, changes: Mapping[int, Change], target: Target) -> str:
    lines = original.split("\n")
    line_starts = [0, *accumulate(len(line) + 1 for line in lines)]
    values = json_records.json_values(enumerate(lines, 1))
    placed = ((item.place, None) if isinstance(item, Damage) else item for item in values)
    records = [(line, record) for line, value in placed for record in records_of(value)]
    changed_lines = {line for (line, _), _ in to_change(records, changes)}
    pieces, done = [], 0
    for number, (line, record) in enumerate(records, 1):
        # A record is found by its content, so its equals in the same document are passed first.
        if line in changed_lines and record.objects:
            span = span_of(record.objects[0], original, max(done, line_starts[line - 1]))
            text = original[span]
            if number in changes:
                for path, value in _amended_members(record, changes[number], target):
                    text = with_member(text, path, value)
            pieces += [original[done : span.start], text]
            done = span.stop
    return "".join(pieces) + original[done:]


def _amended_members(
    record: Wrapped, change: Change, target: Target
) -> Iterator[tuple[list[str], object]]:
    """The path to each member that changes, and its new value or None."""
    from solver.formats.common.fields.json_tree import amended_tree

    data, (outer, *inner) = record.data, record.objects
    if "fen" not in data and "stored" in data:
        data, inner = data["stored"], [data["stored"]]
    draft, (before, after) = _draft(data, 1), change
    spelt = dict(zip(_respelt(data), data, strict=False))
    data = _respelt(data)
    claims = {key: data[key] for key in data if _is_foreign(data) or key in ("mate", "mode")}
    new: dict[str, object] = {}
    for key, text in amended_statements({"mate": None, "mode": None} | claims, change).items():
        has_other = key not in data and roles.names_for(roles.role_of(key) or Role.MATE, claims)
        if not has_other:
            is_number = text.isdecimal() and not isinstance(data.get(key), str)
            new[key] = int(text) if is_number else text or None
    if key := fen_key(data) or "":
        new[key] = amended_fen(data[key], change)
    if before.title != after.title and after.title not in new.values():
        new["title"] = after.title
    if before.tags != after.tags:
        new |= _amended_tags(data, after.tags)
    if not before.same_moves(after):
        new |= amended_tree(draft, data, change, target)
    for key, value in new.items():
        if value != data.get(key):
            name = spelt.get(key, key)
            holder = [each for each in outer if inner and outer[each] is inner[0]]
            is_outer = name in outer and not (inner and name in inner[0])
            yield [name] if is_outer else [*holder, name], value


def _amended_tags(data: dict[str, Any], tags: Mapping[str, str]) -> dict[str, object]:
    """A result goes back to the key that it came from."""
    others, new = dict(tags), dict[str, object]()
    if key := _key_of_result(data):
        new[key] = others.pop("Result", None)
    if others != (_tags_in(data) or {}):
        new["tags"] = others
    return new


def _tags_in(data: dict[str, Any]) -> dict[str, str] | None:
    """None if its `tags` are something else, such as a list of themes."""
    tags = data.get("tags") or {}
    are_texts = isinstance(tags, dict) and all(isinstance(value, str) for value in tags.values())
    return dict(tags) if are_texts else None


def _key_of_result(data: dict[str, Any]) -> str | None:
    """Another program's key that states the result, as a table's column does. A tag comes first."""
    named = roles.names_for(Role.RESULT, data)
    keys = [key for key in named if isinstance(data[key], str) and data[key].strip(" *")]
    if not keys or not _is_foreign(data) or "result" in map(str.lower, _tags_in(data) or ()):
        return None
    return keys[0]


def _is_foreign(data: dict[str, Any]) -> bool:
    """In what xq itself wrote, other keys are not claims or solutions under another name."""
    return _VERSION_KEY not in data and _ANSWER_KEY not in data


def _title(data: dict[str, Any]) -> str:
    if _VERSION_KEY in data:
        return roles.text_of(data.get("title"))
    return roles.first_text(Role.TITLE, data) or roles.first_text(Role.ID, data)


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
    if data.get(_VERSION_KEY, VERSION) not in (VERSION, str(VERSION)):
        raise InputError(
            Message(
                "record version {version} is unknown: this xq reads version {known}",
                code="unknown-version",
                version=quoted(data[_VERSION_KEY]),
                known=VERSION,
            )
        )
    draft = Draft(number)
    draft.title = _title(data)
    data = _without_nan(draft, data)
    draft.extra = {key: value for key, value in data.items() if key not in _OWN_KEYS}
    opening = _take_position(draft, data)
    foreign = _is_foreign(data)
    if foreign:
        roles.take_claims(draft, draft.extra)
    for key in ("mate", "mode"):
        if data.get(key) is not None:
            draft.state(key, str(data[key]))
    if (tags := _tags_in(data)) is None:
        draft.extra["tags"] = data["tags"]
    else:
        draft.tags = tags
    if result := _key_of_result(data):
        draft.tags["Result"] = draft.extra.pop(result).strip()
    if opening or not _TREE_KEYS.isdisjoint(data) or (foreign and _may_hold_moves(draft.extra)):
        from solver.formats.common.fields.json_tree import tree_from_json

        tree_from_json(draft, data, opening, own=_VERSION_KEY in data)
    _take_notes(draft, data)
    return draft


def _take_notes(draft: Draft, data: dict[str, Any]) -> None:
    match data.get("xq_counters"):
        case [int(halfmoves), int(move_number)]:
            take_counters(draft, f" {halfmoves} {move_number}")
    if isinstance(remarks := data.get("xq_remarks"), list):
        draft.remarks += map(str, remarks)
    if isinstance(taken := data.get("xq_fields"), dict):
        draft.extra |= taken


def _respelt(data: dict[str, Any]) -> dict[str, Any]:
    """`data` with xq's own keys in their usual case."""
    if _VERSION_KEY in data or all(key.islower() and key.isidentifier() for key in data):
        return data
    spelt = {key: fold(key).strip().lower() for key in data}
    free = {*_OWN_KEYS, "id"} - data.keys()
    return {spelt[key] if spelt[key] in free else key: value for key, value in data.items()}


def _without_nan(draft: Draft, data: dict[str, Any]) -> dict[str, Any]:
    """NaN is not JSON. Where a claim or moves should be, it may be a gap or an accident."""
    lost = [key for key, value in data.items() if roles.is_nan(value)]
    for key in lost:
        if roles.role_of(key) in (Role.MATE, Role.MODE, Role.SIDE, Role.MOVES):
            cause = Message("it is NaN; write null if there is none")
            draft.warnings.append(roles.not_used(key, cause))
    return data | dict.fromkeys(lost) if lost else data


def _take_position(draft: Draft, data: dict[str, Any]) -> list[str]:
    """Returns the moves that follow the FEN in its field."""
    key = fen_key(data)
    if key is None and json_records.is_game(data):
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
    if roles.names_for(Role.MOVES, extra):
        return True
    # `keys` are alternatives, not a line.
    values = (
        value for key, value in extra.items() if key != "keys" and isinstance(value, list | str)
    )
    return any(_LIKE_MOVES.match(str(value)) for value in values)

"""DhtmlXQ, the markup in which forums and dpxq.com show games."""

import re
from collections.abc import Iterator, Mapping

from solver.formats.common import forum
from solver.formats.common.binary import slots
from solver.formats.common.draft import Damage, Draft
from solver.formats.common.fields import tags
from solver.formats.common.moves import unplayed
from solver.formats.common.moves.branches import branches
from solver.formats.common.target import Change, Fate, Layout, Part, Target, Unfit
from solver.formats.common.text.fen_text import full_fen
from solver.formats.common.text.lines import Lines
from solver.formats.record import Record
from solver.rules import Colour, Move, Square
from solver.text import Message

_MARKUP = re.compile(r"(?i)\[(/?)DhtmlXQ(?:_(\w*)|iFrame|HTML)?\]")
_FIELD_OF_TAG = {tag: field for field, tag in forum.TAGS.items()}
_RESULT_WORDS = {result: word for word, result in forum.RESULTS.items()}
LAYOUT = Layout(between=b"\n", drops=(Part.MARKS, Part.COUNTERS))
recognises = forum.recognises


def read(lines: Lines) -> Iterator[Draft | Damage]:
    for block in forum.blocks(lines, _MARKUP, "DhtmlXQ"):
        yield block if isinstance(block, Damage) else forum.record_of(block)


def write(record: Record, target: Target) -> bytes:
    target.drop(record, Part.EXTRA)
    fields = {"title": target.one_line(record.title)}
    for name, value in record.tags.items():
        field = _FIELD_OF_TAG.get(name, name)
        if _is_free(field, fields):
            shown = _RESULT_WORDS.get(value, value) if name == "Result" else value
            fields[field] = target.one_line(shown)
        else:
            target.lose(Message("some tags"))
    fields |= {"binit": _board(record)} | _tree_fields(record, target) | _statements(record)
    body = "".join(f"{_field(name, _inert(value, target))}\n" for name, value in fields.items())
    remarks = _inert(target.remarks(record, "#"), target)
    return target.text(f"{remarks}[DhtmlXQ]\n{body}[/DhtmlXQ]\n")


def amend(original: str, changes: Mapping[int, Change], target: Target) -> str:
    """Only the fields that a correction touches are written again, each in its place."""
    # As one line, so that every span counts from the start of the text.
    blocks = list(forum.blocks(iter([(1, original)]), _MARKUP, "DhtmlXQ"))
    edits: list[tuple[int, int, str]] = []
    for number, change in changes.items():
        block = blocks[number - 1]
        assert isinstance(block, forum.Block)
        line_end = "\n" if original[block.end - 1] == "\n" else ""
        for name, value in _corrected_fields(block, change, target).items():
            if name in block.fields:
                start, value_start, value_end, end = block.fields[name].span
                if value or name == "movelist":
                    edits.append((value_start, value_end, value))
                else:
                    edits.append((start, end + original.startswith("\n", end), ""))
            elif value:
                edits.append((block.end, block.end, _field(name, value) + line_end))
    parts, at = [], 0
    for start, end, text in sorted(edits, key=lambda edit: edit[:2]):
        parts += [original[at:start], text]
        at = end
    return "".join(parts) + original[at:]


def _corrected_fields(block: forum.Block, change: Change, target: Target) -> dict[str, str]:
    """The fields that change. One that is to go is empty."""
    given = {name: field.value for name, field in block.fields.items()}
    before, after = change if "unplayed" in given else map(unplayed.in_tree, change)
    old, new = _statements(before), _statements(after)
    fields = {name: new.get(name, "") for name in old | new if old.get(name) != new.get(name)}
    if (result := after.tags.get("Result", "")) != before.tags.get("Result", ""):
        fields["result"] = _inert(_RESULT_WORDS.get(result, result), target)
    if after.title != before.title:
        fields["title"] = _inert(after.title, target)
    has_fen = bool(given.get("fen", "").strip())
    if has_fen and after.position != before.position:
        fields["fen"] = full_fen(after)
    if after.position.points != before.position.points and ("binit" in given or not has_fen):
        fields["binit"] = _board(after)
    if branches(after) != branches(before):
        fields |= _corrected_tree(given, _tree_fields(before, target), after, target)
    return fields


def _corrected_tree(
    given: dict[str, str], as_read: dict[str, str], record: Record, target: Target
) -> dict[str, str]:
    """The variations are numbered anew. The author's comments keep their own markup."""
    old = {
        name: value
        for name, value in given.items()
        if value.strip() and (forum.is_moves(name) or forum.is_comment(name))
    }
    if _size(old) != _size(as_read):
        raise Unfit(unplayed.CANNOT_REWRITE)
    as_written = {forum.comment_of(value): value for value in old.values()}
    own_lines = {line for text in as_written for line in text.split("\n")}
    new = {}
    for name, value in _tree_fields(record, target).items():
        lines = [line if line in own_lines else _inert(line, target) for line in value.split("||")]
        new[name] = as_written.get(forum.comment_of(value)) or "||".join(lines)
    return {name: new.get(name, "") for name in old | new if old.get(name) != new.get(name)}


def _size(fields: dict[str, str]) -> tuple[int, int]:
    """The digits of all the moves, and the number of comments."""
    moves = "".join(value for name, value in fields.items() if forum.is_moves(name))
    comments = [forum.comment_of(value) for name, value in fields.items() if forum.is_comment(name)]
    return len("".join(moves.split())), sum(map(bool, comments))


def _field(name: str, value: str) -> str:
    return f"[DhtmlXQ_{name}]{value}[/DhtmlXQ_{name}]"


def _board(record: Record) -> str:
    return "".join(map(_digits, slots.squares_from(record.position.points)))


def _statements(record: Record) -> dict[str, str]:
    """What xq states in fields of its own. Viewers skip the fields that they do not know."""
    fields = {name.lower(): value for name, value in tags.statements(record).items()}
    if record.position.side is Colour.BLACK and not record.main_line():
        fields["side"] = "black"
    return fields


def _is_free(field: str, fields: dict[str, str]) -> bool:
    """Whether a tag can be written under this name, and be read back as one."""
    taken = (*map(str.lower, fields), *tags.STATEMENTS)
    is_name = re.fullmatch(r"\w+", field) is not None
    return is_name and forum.is_tag(field.lower()) and field.lower() not in taken


def _tree_fields(record: Record, target: Target) -> dict[str, str]:
    fields, comments = {}, {}
    for number, branch in enumerate(branches(record)):
        name = f"move_{branch.parent}_{branch.ply}_{number}" if number else "movelist"
        fields[name] = "".join(map(_move_digits, branch.moves))
        for ply, text in branch.comments.items():
            if re.search(r"\|[|\n]", text):
                target.lose(Message("|| in comments"), Fate.LINE_BREAKS)
            name = f"comment{number}_{ply}" if number else f"comment{ply}"
            comments[name] = text.replace("\n", "||")
    return fields | comments


def _digits(square: Square | None) -> str:
    return "99" if square is None else f"{square.col}{square.row}"


def _move_digits(move: Move) -> str:
    return _digits(move.origin) + _digits(move.target)


def _inert(text: str, target: Target) -> str:
    """Text that neither ends its field nor, in the page that shows it, becomes markup."""
    inert = re.sub(r"(?i)[\[［](?=[/／]?(?:DhtmlXQ|DHJHtmlXQ))", "【", text)
    inert = re.sub(r"<(?=[A-Za-z/!])", "＜", inert)
    if inert != text:
        target.lose(Message("markup in texts"), Fate.FULL_WIDTH)
    return inert

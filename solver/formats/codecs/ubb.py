"""DhtmlXQ, the markup in which forums and dpxq.com show games."""

import re
from collections.abc import Iterator

from solver.formats.common import forum, slots, tags
from solver.formats.common.branches import branches
from solver.formats.common.draft import Damage, Draft
from solver.formats.common.target import Fate, Layout, Part, Target
from solver.formats.common.text import Lines
from solver.formats.record import Record
from solver.rules import Colour, Move, Square
from solver.text import Message

_MARKUP = re.compile(r"(?i)\[(/?)DhtmlXQ(?:_(\w*)|iFrame|HTML)?\]")
_FIELD_OF_TAG = {tag: field for field, tag in tags.FORUM_FIELDS.items()}
_RESULT_WORDS = {result: word for word, result in forum.RESULTS.items()}
LAYOUT = Layout(between=b"\n")


def recognises(lines: list[str], index: int) -> bool:
    return not forum.is_quoted(lines, index)


def read(lines: Lines) -> Iterator[Draft | Damage]:
    for block in forum.blocks(lines, _MARKUP, "DhtmlXQ"):
        yield block if isinstance(block, Damage) else forum.record_of(block)


def write(record: Record, target: Target) -> bytes:
    board = "".join(map(_digits, slots.squares_from(record.position.points)))
    target.drop(record, Part.EXTRA)
    fields = {"title": target.one_line(record.title)}
    for name, value in record.tags.items():
        if name in _FIELD_OF_TAG:
            shown = _RESULT_WORDS.get(value, value) if name == "Result" else value
            fields[_FIELD_OF_TAG[name]] = target.one_line(shown)
        else:
            target.lose(Message("some tags"))
    fields["binit"] = board
    fields |= _tree_fields(record, target)
    # Viewers skip the fields that they do not know.
    fields |= {name.lower(): value for name, value in tags.statements(record).items()}
    if record.position.side is Colour.BLACK and not record.main_line():
        fields["side"] = "black"
    body = "".join(
        f"[DhtmlXQ_{name}]{_inert(value, target)}[/DhtmlXQ_{name}]\n"
        for name, value in fields.items()
    )
    return target.text(f"[DhtmlXQ]\n{body}[/DhtmlXQ]\n")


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

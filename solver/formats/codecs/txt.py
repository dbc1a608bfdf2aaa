"""Board text files: diagrams of ten rows, each with optional `key: value` lines above it."""

import re
from collections.abc import Iterator, Mapping

from solver.formats.common.draft import Damage, Draft, Unit
from solver.formats.common.fields import tags
from solver.formats.common.target import Change, Layout, Part, Target
from solver.formats.common.text.board_rows import Row, is_sure_row, points_of
from solver.formats.common.text.diagrams import LOOK_AHEAD, OWN_KEYS, Diagram, Note, diagrams
from solver.formats.common.text.editing import (
    EditedText,
    added_comment,
    amended_claim,
    amended_fen,
    to_change,
)
from solver.formats.common.text.fen_text import OTHER_BOARD, plain
from solver.formats.common.text.lines import Lines
from solver.formats.common.text.remarks import with_remarks
from solver.formats.common.text.sides import side_named
from solver.formats.record import Record
from solver.rules import Colour, InputError
from solver.text import Message
from solver.text.characters import fold

_ROWS_NEEDED = 3
_STATED = ("side", "mate", "mode")
_SCORES = ("solution", "moves")
LAYOUT = Layout(between=b"\n", holds_headings=False, drops=(Part.MARKS, Part.COUNTERS))
#: A remark may follow a value, but `#3` is a length.
_REMARK = r"(?!^#\+?\d)#.*"


def recognises(lines: list[str], index: int) -> bool:
    """Whether a board starts at this line."""
    rows = (is_sure_row(line) for line in lines[index : index + LOOK_AHEAD])
    return next(rows) and 1 + sum(rows) >= _ROWS_NEEDED


def read(lines: Lines) -> Iterator[Draft | Damage]:
    return with_remarks(_boards, lines, lambda line: line.startswith("#"))


def _boards(lines: Lines) -> Iterator[Draft | Damage]:
    return map(_record, diagrams(lines))


def _record(diagram: Diagram) -> Draft | Damage:
    draft = Draft(diagram.rows[0].number)
    _take_words(draft, diagram)
    try:
        for note in diagram.notes:
            _take_key(draft, note)
        draft.points = diagram.points()
        score = diagram.notes_of(*_SCORES)
        moves = _take_fens(draft, diagram)
        if score or moves:
            from solver.formats.common.moves.score import read_line

            text = " ".join(map(_bare_value, score)) or moves
            read_line(draft, text, score[0].row.number if score else draft.place)
    except Damage as damage:
        damage.title = draft.title
        return damage
    _keep_remarks(draft, diagram)
    if diagram.is_upside_down(points_of(diagram.rows)):
        turned = Message(
            "the board is drawn from Black's side, and is turned round", code="board-turned"
        )
        draft.warnings.append(Unit.LINE.at(draft.place, turned))
    return draft


def _take_words(draft: Draft, diagram: Diagram) -> None:
    """The title is the first line of the last paragraph above the board, or else the caption."""
    paragraph: list[Note] = []
    for note in diagram.above:
        if note.kind == "words":
            paragraph = [note] if note.after_gap else [*paragraph, note]
    caption = [note for note in diagram.below[:1] if note.kind == "words" and not note.after_gap]
    draft.title = next((note.value for note in paragraph + caption), "")
    draft.warnings += filter(None, (_misspelt_key(note.row) for note in paragraph))
    for kinds in (("turn", "label"), ("words",)):
        for note in diagram.notes_of(*kinds):
            draft.hear(note.value)


def _keep_remarks(draft: Draft, diagram: Diagram) -> None:
    """Words that are not the title, and what follows a `#` on a row or after a value."""
    for note in diagram.notes:
        if note.kind == "words" and note.value != draft.title:
            draft.remark(note.value)
        elif note.kind in (*_STATED, *_SCORES):
            draft.remark(note.value[len(_bare_value(note)) :])
    for row in diagram.rows:
        draft.remark(row.text[len(fold(row.text).partition("#")[0]) :])


def _bare_value(note: Note) -> str:
    """The value without the `# remark` at its end."""
    if note.kind in _SCORES:
        # A `#` that follows a move means mate, and one in a comment is text.
        before, brace, after = note.value.rpartition("}")
        return (before + brace + re.split(r"(?<!\S)#", after)[0]).rstrip()
    return note.value[: len(re.sub(_REMARK, "", fold(note.value)))].rstrip()


def _take_key(draft: Draft, note: Note) -> None:
    try:
        if note.kind == "title":
            draft.title = note.value
        elif note.kind == "comment":
            draft.root.comment = f"{draft.root.comment}\n{note.value}".lstrip("\n")
        elif note.kind in _STATED:
            draft.state(note.kind, _bare_value(note))
        elif note.kind in map(str.lower, tags.KNOWN):
            tags.add_tag(draft, note.kind, note.value)
    except InputError as error:
        raise Damage(note.row.number, str(error)) from None


def _take_fens(draft: Draft, diagram: Diagram) -> str:
    """Take the side from a FEN of the board, and return the moves that follow it."""
    moves = ""
    for note in diagram.notes_of("fen"):
        if not diagram.is_shown_by(note):
            draft.warnings.append(Unit.LINE.at(note.row.number, OTHER_BOARD))
            continue
        text = fold(plain(note.value)).rpartition("/")[2]
        words = text.lower().split()
        if words[1:] and (side := side_named(words[1])):
            draft.side_hints.insert(0, (side, f"FEN ... {words[1]}"))
        moves = text.partition(" moves")[2]
    return moves


def _misspelt_key(row: Row) -> str | None:
    if found := re.match(r"\s*([A-Za-z]{3,9})\s*[:=]", fold(row.text)):
        from difflib import get_close_matches

        for key in get_close_matches(found[1].lower(), OWN_KEYS, 1, 0.75):
            return Message(
                "line {number} is read as plain text: was '{key}:' meant?",
                code="misspelt-key",
                number=row.number,
                key=key,
            )
    return None


def write(record: Record, target: Target) -> bytes:
    target.drop(record, Part.VARIATIONS, Part.EXTRA, Part.MOVE_COMMENTS, Part.UNCOMMON_TAGS)
    keys = [*_keys(record).items(), ("solution", target.solution(record))]
    keys += [("comment", line) for line in record.root.comment.splitlines()]
    head = "".join(f"{key}: {target.one_line(value)}\n" for key, value in keys if value)
    return target.text(f"{target.remarks(record, '#')}{head}{record.position}\n")


def _keys(record: Record) -> dict[str, str]:
    side = str(record.position.side)
    return {"title": record.title, **tags.common(record), "side": side, **tags.claim(record)}


def amend(original: str, changes: Mapping[int, Change], target: Target) -> str:
    from solver.formats.common.text.board_editing import redraw

    text = EditedText(original)
    for diagram, change in to_change(diagrams(text.lines()), changes):
        redraw(text, diagram, change.after.position.points)
        added = _amend_keys(text, diagram, change) + _amend_score(text, diagram, change, target)
        above = diagram.above[-1].row.number if diagram.above else diagram.rows[0].number - 1
        for line in added:
            text.add_after(above, line)
    return str(text)


def _amend_keys(text: EditedText, diagram: Diagram, change: Change) -> list[str]:
    """Returns the lines to add."""
    old, new = map(_keys, change)
    changed = {key: new.get(key, "") for key in old | new if old.get(key) != new.get(key)}
    before, after = (record.position for record in change)
    if (
        before != after
        and after.side is Colour.BLACK
        and not diagram.notes_of("side", "turn", "fen")
    ):
        changed["side"] = new["side"]  # The check that gave Black the move may be gone.
    for note in diagram.notes:
        if note.kind == "fen" and diagram.is_shown_by(note):
            text.replace(note.row.number, note.value, amended_fen(note.value, change))
        elif (note.kind, note.value) == ("words", old["title"]) and changed.get("title"):
            text.replace(note.row.number, note.value, changed.pop("title"))
        elif note.kind in changed:
            value = _bare_value(note) if note.kind in _STATED else note.value
            right = changed[note.kind]
            if note.kind == "mate":
                right = amended_claim(value, "mate", change)
            _set_value(text, note, value, right)
    return [
        f"{key}: {value}" for key, value in changed.items() if value and not diagram.notes_of(key)
    ]


def _amend_score(text: EditedText, diagram: Diagram, change: Change, target: Target) -> list[str]:
    """Returns the lines to add."""
    from solver.formats.common.moves.movetext import amended_field, is_bare_field

    draft = _record(diagram)
    assert isinstance(draft, Draft)
    notes = diagram.notes_of(*_SCORES)
    old = " ".join(map(_bare_value, notes))
    new = amended_field(old, draft, change, target)
    for note in notes if new != old else ():
        _set_value(text, note, _bare_value(note), new if note is notes[0] else "")
    comments = added_comment(change) if is_bare_field(old, change.before) else []
    solution = [f"solution: {new}"] if new and not notes else []
    return solution + [f"comment: {line}" for line in comments]


def _set_value(text: EditedText, note: Note, old: str, new: str) -> None:
    """A remark after the value stays."""
    line = text.line(note.row.number)
    key, remark = line[: line.rindex(note.value)], line[line.rindex(note.value) + len(old) :]
    if new and not old:
        new = f" {new} " if remark else f" {new}"
    text.replace(note.row.number, line, key + new + remark if new else remark.strip())

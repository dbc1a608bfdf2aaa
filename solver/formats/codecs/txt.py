"""Board text files: diagrams of ten rows, each with optional `key: value` lines above it."""

import re
from collections.abc import Iterator

from solver.formats.common import tags
from solver.formats.common.board_rows import Row, is_sure_row, points_of
from solver.formats.common.diagrams import LOOK_AHEAD, OWN_KEYS, Diagram, Note, diagrams
from solver.formats.common.draft import Damage, Draft
from solver.formats.common.places import Unit
from solver.formats.common.sides import side_named
from solver.formats.common.target import Layout, Part, Target
from solver.formats.common.text import Lines
from solver.formats.record import Record
from solver.rules import InputError
from solver.text import Message
from solver.text.characters import fold

_ROWS_NEEDED = 3
LAYOUT = Layout(between=b"\n", holds_headings=False)


def recognises(lines: list[str], index: int) -> bool:
    """Whether a board starts at this line."""
    rows = (is_sure_row(line) for line in lines[index : index + LOOK_AHEAD])
    return next(rows) and 1 + sum(rows) >= _ROWS_NEEDED


def read(lines: Lines) -> Iterator[Draft | Damage]:
    return map(_record, diagrams(lines))


def _record(diagram: Diagram) -> Draft | Damage:
    draft = Draft(diagram.rows[0].number)
    notes = diagram.above + diagram.below
    _take_words(draft, diagram)
    try:
        for note in notes:
            _take_key(draft, note)
        draft.points = diagram.points()
        score = [note for note in notes if note.kind in ("solution", "moves")]
        moves = _take_fens(draft, diagram, [note for note in notes if note.kind == "fen"])
        if score or moves:
            from solver.formats.common.score import read_line

            text = " ".join(_without_remark(note.value) for note in score) or moves
            read_line(draft, text, score[0].row.number if score else draft.place)
    except Damage as damage:
        damage.title = draft.title
        return damage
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
    notes = diagram.above + diagram.below
    for kinds in (("turn", "label"), ("words",)):
        for note in notes:
            if note.kind in kinds:
                draft.hear(note.value)


def _take_key(draft: Draft, note: Note) -> None:
    try:
        if note.kind == "title":
            draft.title = note.value
        elif note.kind == "comment":
            draft.root.comment = f"{draft.root.comment}\n{note.value}".lstrip("\n")
        elif note.kind in ("side", "mate", "mode"):
            # A remark may follow the value, but `#3` is a length.
            draft.state(note.kind, re.sub(r"(?!^#\+?\d)#.*", "", fold(note.value)))
        elif note.kind in map(str.lower, tags.KNOWN):
            tags.add_tag(draft, note.kind, note.value)
    except InputError as error:
        raise Damage(note.row.number, str(error)) from None


def _take_fens(draft: Draft, diagram: Diagram, notes: list[Note]) -> str:
    """Take the side from a FEN of the board, and return the moves that follow it."""
    moves = ""
    for note in notes:
        from solver.formats.common.fen_text import OTHER_BOARD, plain

        if not diagram.is_shown_by(note):
            draft.warnings.append(Unit.LINE.at(note.row.number, OTHER_BOARD))
            continue
        text = fold(plain(note.value)).rpartition("/")[2]
        words = text.lower().split()
        if words[1:] and (side := side_named(words[1])):
            draft.side_hints.insert(0, (side, f"FEN ... {words[1]}"))
        moves = text.partition(" moves")[2]
    return moves


def _without_remark(score: str) -> str:
    """A score without the `# remark` at its end. A `#` that follows a move means mate."""
    before, brace, after = score.rpartition("}")
    return before + brace + re.split(r"(?<!\S)#", after, maxsplit=1)[0]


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
    target.drop(record, Part.VARIATIONS, Part.COMMENTS, Part.EXTRA)
    known = {name.lower(): value for name, value in record.tags.items() if name in tags.KNOWN}
    if len(known) < len(record.tags):
        target.lose(Message("uncommon tags"))
    line = target.spell_main_line(record)
    keys = {
        "title": record.title,
        **known,
        "side": record.position.side,
        "mate": record.mate,
        "mode": record.mode,
        "solution": " ".join(line + tags.unplayed_words(record)),
    }
    head = "".join(
        f"{key}: {target.one_line(str(value))}\n" for key, value in keys.items() if value
    )
    return target.text(f"{head}{record.position}\n")

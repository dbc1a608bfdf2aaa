"""Board text files: diagrams of ten rows, each with optional `key: value` lines above it."""

import re
from collections.abc import Iterator

from solver.formats import limits
from solver.formats.common import tags
from solver.formats.common.board_rows import Row, is_sure_row, points_of, row_of
from solver.formats.common.draft import Damage, Draft
from solver.formats.common.target import Layout, Part, Target
from solver.formats.common.text import Lines
from solver.formats.record import Record
from solver.rules import InputError
from solver.rules.squares import ROWS
from solver.text import Message
from solver.text.characters import fold

_OWN_KEYS = ("title", "side", "mate", "mode", "solution")
_KEYS = {key: key for key in (*_OWN_KEYS, "comment", "fen", *map(str.lower, tags.KNOWN))} | {
    **dict.fromkeys(("标题", "標題"), "title"),
    **dict.fromkeys(("着法", "著法", "答案", "moves"), "solution"),
}
_LOOK_AHEAD = 3 * ROWS
_ROWS_NEEDED = 3
LAYOUT = Layout(between=b"\n", holds_headings=False)


def recognises(lines: list[str], index: int) -> bool:
    """Whether a board starts at this line."""
    rows = (is_sure_row(line) for line in lines[index : index + _LOOK_AHEAD])
    return next(rows) and 1 + sum(rows) >= _ROWS_NEEDED


def key_of(line: str) -> tuple[str, str] | None:
    """The key and the value, if the line has a key that board files know."""
    before, colon, _ = fold(line).partition(":")
    key = _KEYS.get(before.strip().lower()) if colon else None
    return (key, line[len(before) + 1 :].strip()) if key else None


class _Diagram:
    """The lines of one board, as they are gathered."""

    def __init__(self) -> None:
        self.keys: list[tuple[int, str, str]] = []
        #: The last paragraph of other text above the board.
        self.words: list[Row] = []
        self.rows: list[Row] = []
        self.size = 0

    def taking(self, run: list[tuple[bool, Row]]) -> "_Diagram":
        """This diagram, with the first board of `run` moved into it."""
        size = _first_board_size([after_gap for after_gap, _ in run])
        self.rows = [row for _, row in run[:size]]
        del run[:size]
        return self

    def draft(self) -> Draft | Damage:
        if len(self.rows) == ROWS - 1 and self.words and self.words[-1].is_likely:
            self.rows.insert(0, self.words.pop())
        draft = Draft(self.rows[0].number)
        draft.title = self.words[0].text.strip() if self.words else ""
        draft.warnings += [note for row in self.words if (note := _misspelt_key(row))]
        try:
            _apply_keys(draft, self.keys)
            draft.points = points_of(self.rows)
        except Damage as damage:
            damage.title = draft.title
            return damage
        return draft


def read(lines: Lines) -> Iterator[Draft | Damage]:
    last, count = None, 0
    for diagram in _diagrams(lines):
        if not diagram.rows and last and count == 1:
            last.keys += diagram.keys  # Below the only board, they can belong to no other.
            continue
        if last:
            yield last.draft()
        if not diagram.rows:
            raise Damage(diagram.keys[0][0], Message("no board follows this line", code="no-board"))
        last, count = diagram, count + 1
    if last:
        yield last.draft()


def _diagrams(lines: Lines) -> Iterator[_Diagram]:
    """Group the lines. Rows wait in `run` until it shows where one board ends."""
    diagram, after_gap = _Diagram(), False
    run: list[tuple[bool, Row]] = []
    for row in _significant(lines):
        key, rows_above = key_of(row.text), len(run) % ROWS
        if not key and (row.is_clear or (rows_above and row.is_likely)):
            run.append((after_gap, row))
            if len(run) == _LOOK_AHEAD:
                yield diagram.taking(run)
                diagram = _Diagram()
        elif key or (row.text and not _is_river(rows_above, row.text)):
            while run:
                yield diagram.taking(run)
                diagram = _Diagram()
            _add_heading(diagram, row, key, after_gap)
        after_gap = not row.text
    while run:
        yield diagram.taking(run)
        diagram = _Diagram()
    if any(key in _OWN_KEYS for _, key, _ in diagram.keys):
        yield diagram


def _first_board_size(gaps: list[bool]) -> int:
    """How many rows of a run are its first board. `gaps` says which follow a blank line.

    A blank line may be the river, or mean nothing. Near the tenth row it ends the board, so
    that a board with a row too few or too many does not spoil the next.
    """
    if len(gaps) <= ROWS + 3:
        return len(gaps)
    return next((ROWS + off for off in (0, -1, 1) if gaps[ROWS + off]), ROWS)


def _significant(lines: Lines) -> Iterator[Row]:
    """The lines without comments and decoration. Blank ones have no text."""
    for number, line in lines:
        bare = fold(line).strip()
        if not bare:
            yield Row(number, "", "")
        elif bare[0] != "#" and not (row := row_of(number, line)).is_decoration:
            yield row


def _is_river(rows_above: int, line: str) -> bool:
    named = rows_above > 0 and re.search("(?i)river|河|界", line) is not None
    return rows_above == ROWS // 2 or named


def _add_heading(diagram: _Diagram, row: Row, key: tuple[str, str] | None, after_gap: bool) -> None:
    diagram.size += len(row.text) + 1
    if diagram.size > limits.RECORD_BYTES:
        raise Damage(row.number, limits.TOO_LARGE)
    if key:
        diagram.keys.append((row.number, *key))
    elif diagram.keys and diagram.keys[-1][1] == "solution" and _continues_solution(row):
        diagram.keys.append((row.number, "solution", row.text))
    elif after_gap and not row.is_likely:
        diagram.words = [row]
    else:
        diagram.words.append(row)


def _continues_solution(row: Row) -> bool:
    from solver.formats.common.score import has_moves

    return has_moves(row.text)


def _apply_keys(draft: Draft, keys: list[tuple[int, str, str]]) -> None:
    solution = [(number, value) for number, key, value in keys if key == "solution"]
    for number, key, value in keys:
        try:
            if key == "title":
                draft.title = value
            elif key == "comment":
                draft.root.comment = f"{draft.root.comment}\n{value}".lstrip("\n")
            elif key in ("side", "mate", "mode"):
                draft.state(key, fold(value).partition("#")[0])
            elif key not in ("solution", "fen"):
                tags.add_tag(draft, key, value)
        except InputError as error:
            raise Damage(number, str(error)) from None
    if solution:
        from solver.formats.common.score import read_line

        text = " ".join(_without_remark(value) for _, value in solution)
        read_line(draft, text, solution[0][0])


def _without_remark(score: str) -> str:
    """A score without the `# remark` at its end. A `#` that follows a move means mate."""
    before, brace, after = score.rpartition("}")
    return before + brace + re.split(r"(?<!\S)#", after, maxsplit=1)[0]


def _misspelt_key(row: Row) -> str | None:
    if found := re.match(r"\s*([A-Za-z]{3,9})\s*[:=]", fold(row.text)):
        from difflib import get_close_matches

        for key in get_close_matches(found[1].lower(), _OWN_KEYS, 1, 0.75):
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

"""Changing some lines of a text, or parts of them, while all else stays as it is."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import TypeVar

from solver.formats.common.draft import Damage
from solver.formats.common.fields.roles import Role, role_of
from solver.formats.common.target import CORRECTION, Change, Unfit
from solver.formats.common.text.fen_text import find_board
from solver.formats.common.text.lines import Lines
from solver.rules import Colour
from solver.text.characters import fold

_Item = TypeVar("_Item")


class EditedText:
    """Lines keep the numbers that they had at first, whatever is added or removed."""

    def __init__(self, text: str) -> None:
        self._original = text.split("\n")
        #: By number. Nothing stands at 0, nor where a line was removed.
        self._lines: list[str | None] = [None, *self._original]
        self._added: defaultdict[int, list[str]] = defaultdict(list)

    def lines(self) -> Lines:
        """The lines before any edit, as a reader gets them."""
        return enumerate((line.strip("\ufeff\x1a") for line in self._original), 1)

    def line(self, number: int) -> str:
        return self._lines[number] or ""

    def replace(self, number: int, old: str, new: str) -> None:
        """Replace the last `old` in a line. A line that this leaves blank is removed."""
        if old == new and old:
            return
        start, found, end = self.line(number).rpartition(old) if old else ("", "", "")
        if found != old or (not old and self.line(number).strip()):
            raise Unfit(CORRECTION)
        line = start + new + end
        self._lines[number] = line if line.strip() else None

    def add_after(self, number: int, line: str) -> None:
        """After line 0 is at the top."""
        self._added[number].append(line)

    def __str__(self) -> str:
        lines = (each for at, line in enumerate(self._lines) for each in (line, *self._added[at]))
        return "\n".join(line for line in lines if line is not None)


def to_change(
    items: Iterable[_Item | Damage], changes: Mapping[int, Change]
) -> Iterator[tuple[_Item, Change]]:
    """Each of a file's records that is to change. What follows the last is not read."""
    for number, item in enumerate(islice(items, max(changes)), 1):
        if number in changes:
            if isinstance(item, Damage):
                raise Unfit(CORRECTION)
            yield item, changes[number]


def amended_fen(text: str, change: Change) -> str:
    """A text that holds a FEN, with the corrected board and side in it."""
    before, after = (record.position for record in change)
    board = find_board(fold(text))
    if before == after or board is None:
        return text
    ranks, side = after.fen().split()
    if re.search("[HEhe]", board[0]):
        ranks = ranks.translate(str.maketrans("NBnb", "HEhe"))
    rest = text[board.end() :]
    stated = re.match(r"(?i)[\s,]+(red|white|black|[wrb])\b(?! to | first)", fold(rest))
    if stated and (stated[1][0] in "bB") != (after.side is Colour.BLACK):
        rest = rest[: stated.start(1)] + side + rest[stated.end() :]
    elif not stated and (after.side is Colour.BLACK or before.side is Colour.BLACK):
        rest = f" {side}{rest}"
    return text[: board.start()] + ranks + rest


def added_comment(change: Change) -> list[str]:
    """The lines that the correction adds to the opening comment."""
    old, new = (record.root.comment for record in change)
    return new.removeprefix(old).strip("\n").splitlines() if new.startswith(old) else []


def amended_statements(values: Mapping[str, object], change: Change) -> dict[str, str]:
    """The corrected text of each column or key that states title, side, length or mode."""
    before, after = change
    amended = {}
    for name, value in values.items():
        role, text = role_of(name), "" if value is None else str(value)
        is_length = role is Role.EVALUATION and before.mate and re.match(r"(?i)\W*[#m]", text)
        if (role is Role.MATE or is_length) and before.mate != after.mate:
            amended[name] = amended_claim(text, "mate", change)
        elif role is Role.MODE and before.mode != after.mode:
            amended[name] = amended_claim(text, "mode", change)
        elif role is Role.TITLE and text.strip() == before.title != after.title:
            amended[name] = after.title
        elif role is Role.SIDE and text and before.position.side is not after.position.side:
            amended[name] = str(after.position.side)
    return amended


def amended_claim(text: str, name: str, change: Change) -> str:
    """The value of a field that states the `mate` or the `mode`, corrected. Empty if none is."""
    before, after = (getattr(record, name) for record in change)
    if before == after:
        return text
    if name == "mate" and after and (number := re.search(r"\d+", text)):
        return f"{text[: number.start()]}{after}{text[number.end() :]}"
    return str(after or "")

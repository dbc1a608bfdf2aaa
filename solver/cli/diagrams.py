"""What `status`, `moves`, `attackers` and `show` share: a board and some facts for each record."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated

import typer

from solver.cli.output import ExitStatus, print_json, use_colour
from solver.cli.sources import good_records
from solver.formats import ReadOptions, Record
from solver.render.terminal.board import draw_board
from solver.rules import Colour, Square
from solver.rules.names import side_name
from solver.runtime.inputs import is_folder
from solver.text import say
from solver.text.safe import one_line

Flip = Annotated[bool, typer.Option("--flip", help="Draw the board with Black at the bottom.")]


@dataclass(kw_only=True)
class Diagrams:
    """The output of one command, as text or as JSON."""

    as_json: bool
    characters: bool = False
    flip: bool = False
    #: Records are numbered anew in each file of a folder, so there the file is named too.
    names_files: bool = False
    status: ExitStatus = field(default_factory=ExitStatus)
    _drawn: bool = False

    def records(self, source: str, options: ReadOptions, number: int | None) -> Iterator[Record]:
        self.names_files = is_folder(source)
        return good_records(source, options, number, self.status, self.as_json)

    def place(self, record: Record) -> dict[str, object]:
        """The keys that say which record an answer is about."""
        place: dict[str, object] = {"source": record.source} if self.names_files else {}
        return place | {"record": record.number, "title": record.title}

    def answer(self, record: Record, **facts: object) -> None:
        position = record.position
        print_json(self.place(record) | {"fen": position.fen(), "side": str(position.side)} | facts)

    def draw(self, record: Record, marks: Mapping[Square, str], lines: Iterable[str]) -> None:
        board = draw_board(
            record.position,
            colour=use_colour(),
            characters=self.characters,
            flip=self.flip,
            marks=marks,
        )
        if self._drawn:
            print()
        self._drawn = True
        if heading := self._heading(record):
            print(one_line(heading), end="\n\n")
        if record.position.side is Colour.BLACK and not record.position.is_check():
            print(say("side: black"))  # Saved as a board file, it would otherwise be Red's move.
        print(board, "", _to_move(record), *lines, sep="\n", flush=True)

    def _heading(self, record: Record) -> str:
        if self.names_files:
            place = say("{source}, record {number}", source=record.source, number=record.number)
        elif record.number > 1:
            place = say("Record {number}", number=record.number)
        else:
            return record.title
        return say("{place}: {title}", place=place, title=record.title) if record.title else place


def _to_move(record: Record) -> str:
    side = side_name(record.position.side)
    if record.side_note:
        return say("{side} to move ({reason}).", side=side, reason=record.side_note)
    return say("{side} to move.", side=side)

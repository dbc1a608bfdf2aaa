"""What `status`, `moves`, `attackers` and `show` share: a board and some facts for each record."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated

import typer

from solver.cli.output import Outcome, print_json, use_colour
from solver.cli.sources import good_records
from solver.formats import ReadOptions, Record
from solver.render.terminal.board import draw_board
from solver.rules import Colour, Square
from solver.text.safe import one_line

Flip = Annotated[bool, typer.Option("--flip", help="Draw the board with Black at the bottom.")]


@dataclass(kw_only=True)
class Diagrams:
    """The output of one command, as text or as JSON."""

    as_json: bool
    characters: bool
    flip: bool
    outcome: Outcome = field(default_factory=Outcome)
    _drawn: bool = False

    def records(self, source: str, options: ReadOptions, number: int | None) -> Iterator[Record]:
        return good_records(source, options, number, self.outcome, self.as_json)

    def answer(self, record: Record, **facts: object) -> None:
        position = record.position
        known = {"record": record.number, "title": record.title, "fen": position.fen()}
        print_json(known | {"side": str(position.side)} | facts)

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
        if heading := _heading(record):
            print(heading, end="\n\n")
        if record.position.side is Colour.BLACK and not record.position.is_check():
            print("side: black")  # Saved as a board file, it would otherwise be Red's move.
        print(board, "", _to_move(record), *lines, sep="\n", flush=True)


def _heading(record: Record) -> str:
    number = f"Record {record.number}" if record.number > 1 else ""
    return ": ".join(filter(None, [number, one_line(record.title)]))


def _to_move(record: Record) -> str:
    reason = f" ({record.side_note})" if record.side_note else ""
    return f"{record.position.side.title()} to move{reason}."

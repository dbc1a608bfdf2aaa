"""What the commands on positions share: a board and some facts for each record, as text or JSON."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import TypeVar

from solver.cli import options
from solver.cli.output import ExitStatus, print_json, use_colour, warn, warning_fields
from solver.cli.sources import Reading, good_records, report_bad
from solver.formats import BadRecord, Record
from solver.formats.carried import carried_json
from solver.notation.moves import chosen_notation
from solver.render.terminal.board import draw_board
from solver.rules import Colour, InputError, Position, Square
from solver.rules.names import side_name
from solver.runtime.inputs import about, is_folder, selected
from solver.text import Message, say
from solver.text.safe import one_line

_Answer = TypeVar("_Answer")


class Display:
    """The output of one command, and the options that shape it."""

    def __init__(
        self,
        notation: options.MoveNotation = None,
        characters: options.Characters = False,
        flip: options.Flip = False,
        as_json: options.Json = False,
    ) -> None:
        self.notation = chosen_notation(notation)
        #: The notation of a file does not follow the language.
        self.file_notation = notation
        self.characters = options.chosen_characters(characters)
        self.flip, self.as_json = flip, as_json
        self.status = ExitStatus()
        #: Records are numbered anew in each file of a folder, so there the file is named too.
        self.names_files = False
        self._has_begun = False

    def selected(self, source: str, reading: Reading) -> Iterator[Record | BadRecord]:
        self.names_files = is_folder(source)
        return selected(source, reading.options, reading.number)

    def records(self, source: str, reading: Reading) -> Iterator[Record]:
        """The readable ones. Errors and warnings are printed in their turn."""
        return good_records(self.selected(source, reading), self.status, self.as_json)

    def one_or_many(
        self, source: str, reading: Reading, *, for_tree: bool
    ) -> tuple[Iterator[Record | BadRecord], bool]:
        """The selected records, and whether there is just one, which is all that `--tree` draws."""
        records = self.selected(source, reading)
        ahead = list(islice(records, 2))
        single = len(ahead) == 1
        if for_tree and not single:
            raise InputError(
                Message(
                    "{source}: --tree draws one record: choose it with --record N",
                    code="one-record-only",
                    source=source,
                )
            )
        return chain(ahead, records), single

    def answered(
        self, results: Iterable[_Answer | BadRecord], before_each: Callable[[], None] = lambda: None
    ) -> Iterator[_Answer]:
        """The results of a search, but for the bad records, which are reported in their turn."""
        for result in results:
            before_each()
            if isinstance(result, BadRecord):
                self.report_bad(result)
            else:
                yield result

    def report_bad(self, record: BadRecord) -> None:
        report_bad(record, self.status, self.as_json)

    def place(self, record: Record) -> dict[str, object]:
        """The JSON keys that say which record an answer is about."""
        place: dict[str, object] = {"source": record.source} if self.names_files else {}
        return place | {"record": record.number, "title": record.title} | carried_json(record)

    def print_facts(self, record: Record, **facts: object) -> None:
        position = record.position
        print_json(self.place(record) | {"fen": position.fen(), "side": str(position.side)} | facts)

    def report_search(
        self, record: Record, result: dict[str, object], warnings: Sequence[str]
    ) -> None:
        """The warnings of a search, and with `--json` its result."""
        for warning in warnings:
            warn(about(record, warning))
        if self.as_json:
            print_json(self.place(record) | result | warning_fields(warnings))

    def board(self, position: Position, marks: Mapping[Square, str]) -> str:
        return draw_board(
            position, colour=use_colour(), characters=self.characters, flip=self.flip, marks=marks
        )

    def print_diagram(
        self, record: Record, marks: Mapping[Square, str], lines: Iterable[str]
    ) -> None:
        self._begin(record)
        if record.position.side is Colour.BLACK and not record.position.is_check():
            print(say("side: black"))  # Saved as a board file, it would otherwise be Red's move.
        doubts = dict.fromkeys(record.scan.uncertain if record.scan else (), "??")
        board = self.board(record.position, {**marks, **doubts})
        print(board, "", _to_move(record), *lines, sep="\n", flush=True)

    def print_text(self, record: Record, text: str) -> None:
        """For text that has its own diagrams."""
        self._begin(record)
        if record.side_note:
            print(_to_move(record), end="\n\n")
        print(text, flush=True)

    def print_summary(self, record: Record, summary: str) -> None:
        """One line, for a record of a collection."""
        source = record.source if self.names_files else ""
        name = " ".join(filter(None, [source, f"{record.number:>4}", record.title]))
        print(say("{name}: {summary}", name=one_line(name), summary=summary), flush=True)

    def _begin(self, record: Record) -> None:
        if self._has_begun:
            print()
        self._has_begun = True
        if heading := self._heading(record):
            print(one_line(heading), end="\n\n")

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

"""`xq book`: sound puzzles as one page, to play or to print."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

import typer

from solver.analysis.book import LeftOut, Wishes, prepare
from solver.analysis.difficulty import NAMES
from solver.analysis.patterns import pattern_named
from solver.cli import options
from solver.cli.folders import Inputs, Patterns
from solver.cli.output import Code, Outcome, announce_backend, complain, print_json, warn
from solver.cli.sources import report_bad, report_warnings
from solver.cli.teaching import Lang, LangNotation
from solver.formats import BadRecord, ReadOptions, Record
from solver.render.book import book_html
from solver.render.words import Language, Words
from solver.rules import InputError
from solver.rules.errors import quoted
from solver.search import Budget
from solver.storage.files import write_whole
from solver.text.safe import one_line


class Order(StrEnum):
    SOURCE = "source"
    DIFFICULTY = "difficulty"


def command(
    sources: Annotated[
        list[str], typer.Argument(metavar="SRC...", help="Files, folders, FENs, or `-`.")
    ],
    out: Annotated[Path, typer.Option("--out", "-o", metavar="FILE", help="The page to write.")],
    title: Annotated[str, typer.Option("--title", help="The book's title.")] = "",
    language: Lang = Language.ENGLISH,
    notation: LangNotation = None,
    characters: Annotated[
        bool, typer.Option("--characters/--letters", help="How the pieces are marked.")
    ] = True,
    patterns: Patterns = None,
    grades: Annotated[
        list[str] | None,
        typer.Option(
            "--difficulty",
            metavar="GRADE",
            help=f"Only this grade: {', '.join(NAMES)}, or 1 to 5. Repeat for more.",
        ),
    ] = None,
    limit: Annotated[
        int | None,
        typer.Option("--limit", min=1, help="Stop at this many puzzles."),
    ] = None,
    order: Annotated[
        Order, typer.Option("--sort", help="The order of the puzzles.")
    ] = Order.SOURCE,
    checks: options.Checks = False,
    any_move: options.AnyMove = False,
    as_json: options.Json = False,
    seconds: options.Seconds = 10.0,
    nodes: options.Nodes = None,
    memory: options.Memory = 256,
    number: options.RecordNumber = None,
    side: options.Side = None,
    strict: options.Strict = False,
    format: options.Format = None,
    encoding: options.Encoding = None,
) -> None:
    """Publish puzzles as one page that plays offline, and prints as a worksheet with answers.

    Only puzzles that `xq check` calls sound go in; the others are left out with a warning.
    If none is left, nothing is written and the exit code is 1, or 3 if the budget was too small.

    ```
    xq book puzzles/quiet-key.txt -o book.html
    xq book collection/ --pattern "elbow horse" --limit 12 --sort difficulty -o horses.html
    xq book lesson.pgn --lang zh --title 第三课 -o lesson.html
    ```
    """
    wishes = Wishes(
        mode=options.chosen_mode(checks, any_move),
        patterns=[pattern_named(name) for name in patterns or ()],
        grades=[_grade_named(name) for name in grades or NAMES],
    )
    reading = ReadOptions(side=side, strict=strict, format=format, encoding=encoding)
    inputs = Inputs(sources, reading, number, {"-o": out})
    editor = _Editor(wishes, Budget(seconds=seconds, nodes=nodes, memory_mb=memory), as_json)
    announce_backend()
    puzzles = list(islice(editor.puzzles(inputs.records()), limit))
    if order is Order.DIFFICULTY:
        puzzles.sort(key=lambda puzzle: puzzle["difficulty"]["score"])
    if puzzles:
        words = Words(language, notation or language.notation)
        write_whole(out, book_html(puzzles, words, title=title, characters=characters))
    editor.report(out, len(puzzles))
    editor.outcome.exit()


class _Editor:
    """Goes through the records, and keeps count of those that are left out."""

    def __init__(self, wishes: Wishes, budget: Budget, as_json: bool) -> None:
        self._wishes, self._budget, self._as_json = wishes, budget, as_json
        self._left_out: Counter[str] = Counter()
        self.outcome = Outcome()

    def puzzles(self, records: Iterable[Record | BadRecord]) -> Iterator[dict[str, Any]]:
        taken = 0
        for record in records:
            if isinstance(record, BadRecord):
                report_bad(record, self.outcome, self._as_json)
                continue
            report_warnings(record)
            _progress(f"{taken} in the book; solving record {record.number}")
            try:
                found = prepare(record, self._wishes, self._budget)
            finally:
                _progress("")
            self._note(record, found)
            if not isinstance(found, LeftOut):
                taken += 1
                yield found

    def report(self, out: Path, count: int) -> None:
        reasons = ", ".join(f"{n} {verdict}" for verdict, n in self._left_out.most_common())
        others = f" (left out: {reasons})" if reasons else ""
        if not count:
            undecided = set(self._left_out) - {"unwanted", "skipped"} == {"undecided"}
            self.outcome.add(Code.UNDECIDED if undecided else Code.NEGATIVE)
            complain(f"no puzzle is left for the book{others}, so {out} was not written")
        elif not self._as_json:
            print(f"Wrote {one_line(str(out))}: {count} puzzle{'s' * (count != 1)}{others}.")

    def _note(self, record: Record, found: dict[str, Any] | LeftOut) -> None:
        facts: dict[str, Any]
        if isinstance(found, LeftOut):
            self._left_out[found.verdict] += 1
            facts = {"included": False, "verdict": str(found.verdict), "reason": found.reason}
            if found.verdict != "unwanted":
                name = f"record {record.number}" + f" {quoted(record.title)}" * bool(record.title)
                warn(f"{record.source}: {name} is left out ({found.verdict}): {found.reason}")
        else:
            shown = ("mode", "mate", "line", "patterns", "difficulty")
            facts = {"included": True, "verdict": "sound"} | {key: found[key] for key in shown}
        if self._as_json:
            place = {"source": record.source, "record": record.number, "title": record.title}
            print_json(place | {"fen": record.position.fen()} | facts)


def _progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{text:<60}\r", end="", file=sys.stderr, flush=True)


def _grade_named(text: str) -> str:
    for level, name in enumerate(NAMES, 1):
        if text.strip().lower() in (name, str(level)):
            return name
    raise InputError(f"{quoted(text)} is not a difficulty: use 1 to 5, or {', '.join(NAMES)}")

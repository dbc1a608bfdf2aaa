"""`xq mine`: find puzzles in games."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from solver.cli import options
from solver.cli.output import Code, ExitStatus, announce_backend, complain, print_json, warn
from solver.cli.progress_bar import progress_bar
from solver.cli.sources import report_bad, report_warnings
from solver.cli.teaching import Csv
from solver.formats import BadRecord, ReadOptions, Record
from solver.render.terminal.mined import mined_text, yield_text
from solver.reports.mined import Mined
from solver.runtime.inputs import Inputs
from solver.runtime.workers import all_cores
from solver.search import Budget
from solver.search.backends.interface import MAX_MATE
from solver.services.mine import mine
from solver.services.puzzle_files import PuzzleFiles, puzzle_json
from solver.text import code_of, say


def command(
    paths: Annotated[
        list[str],
        typer.Argument(metavar="SRC", help="Files and folders of games, or `-`."),
    ],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="Write the puzzles here: as jsonl, or in the format that the name ends in.",
        ),
    ] = None,
    table: Csv = None,
    shortest: Annotated[
        int, typer.Option("--min-mate", min=1, max=MAX_MATE, help="The shortest mate to keep.")
    ] = 1,
    longest: Annotated[
        int | None,
        typer.Option(
            "--max-mate",
            "--mate",
            min=1,
            max=MAX_MATE,
            show_default="7, or 3 with --any",
            help="The longest mate to look for.",
        ),
    ] = None,
    checks: options.Checks = False,
    any_move: Annotated[
        bool, typer.Option("--any", help="Allow quiet moves in mates of every length.")
    ] = False,
    main_line: Annotated[
        bool, typer.Option("--main-line", help="Look only at the positions that the games reached.")
    ] = False,
    patterns: options.Patterns = None,
    notation: options.MoveNotation = None,
    output_encoding: options.OutputEncoding = "utf-8",
    as_json: options.Json = False,
    jobs: options.Jobs = None,
    seconds: options.Seconds = 10,
    nodes: options.Nodes = None,
    memory: options.Memory = 256,
    number: options.RecordNumber = None,
    side: options.Side = None,
    strict: options.Strict = False,
    format: options.Format = None,
    encoding: options.Encoding = None,
) -> None:
    """Find the positions in games that have a forced mate with a single key, played or missed.

    It also looks down the losing side's other replies, and past a resignation.
    Mates in up to 3 may have quiet moves; longer ones are looked for by checks only, unless
    `--any` is given. The budget is for each position.

    ```
    xq mine games.pgn -o puzzles.jsonl
    xq mine library --min-mate 3 --max-mate 5 --pattern "elbow horse" -o horses.jsonl
    ```
    """
    mode = options.chosen_mode(checks, any_move)
    budget = Budget(seconds=seconds, nodes=nodes, memory_mb=memory)
    reading = ReadOptions(side=side, strict=strict, format=format, encoding=encoding)
    inputs = Inputs(paths, reading, number, {"-o": output, "--csv": table})
    files = PuzzleFiles(output, table, notation, output_encoding)
    for warning in inputs.warnings:
        warn(warning)
    announce_backend()
    status = ExitStatus()
    with progress_bar() as bar:
        games: Iterable[Record] = _games(inputs, status, as_json)
        if bar:
            bar.begin(say("Reading"), None)
            games = list(games)
            bar.begin(say("Games"), len(games))
        mined = mine(
            games,
            budget,
            min_mate=shortest,
            max_mate=longest,
            mode=mode,
            patterns=patterns or (),
            variations=not main_line,
            jobs=jobs or all_cores(),
            on_game=bar.advance if bar else None,
        )
    for loss in files.write(mined.puzzles):
        warn(loss)
    for puzzle in mined.puzzles:
        if as_json:
            print_json(puzzle_json(puzzle))
        else:
            print(mined_text(puzzle, options.chosen_notation(notation)))
    print(yield_text(mined), file=sys.stderr if as_json else sys.stdout)
    _report_gaps(mined, status)
    status.exit()


def _games(inputs: Inputs, status: ExitStatus, as_json: bool) -> Iterator[Record]:
    for record in inputs.records():
        if not isinstance(record, BadRecord):
            report_warnings(record)
            yield record
        elif not record.is_heading:
            report_bad(record, status, as_json)


def _report_gaps(mined: Mined, status: ExitStatus) -> None:
    for failure in mined.failures:
        if code_of(failure) == "worker-died":
            warn(failure)
            status.add(Code.UNDECIDED)
        else:
            complain(failure)
            status.add(Code.BAD_INPUT)
    if mined.undecided:
        warn(
            say(
                "the budget ran out in {count:,} position",
                plural="the budget ran out in {count:,} positions",
                count=mined.undecided,
            )
        )
        status.add(Code.UNDECIDED)

"""`xq mine`: find puzzles in games."""

import sys
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from solver.analysis.mining import QUIET_LIMIT, Find, Game, Wanted, distinct, mine_game
from solver.analysis.patterns import pattern_named
from solver.cli import options
from solver.cli.folders import Inputs, Jobs, Patterns
from solver.cli.output import Code, Outcome, announce_backend, print_json, warn
from solver.cli.progress_bar import progress_bar
from solver.cli.sources import report_bad, report_warnings
from solver.formats import BadRecord, Notation, ReadOptions
from solver.formats.jsonl import json_line, record_to_json
from solver.proof import Mode
from solver.render.terminal.mined import mined_text
from solver.rules import InputError
from solver.runtime.workers import WorkerDied, all_cores, ordered_map
from solver.search import Budget
from solver.search.backends.interface import MAX_MATE
from solver.storage.files import whole_file
from solver.text.phrasing import counted

_LONGEST_BY_CHECKS = 7


def command(
    paths: Annotated[
        list[str],
        typer.Argument(metavar="SRC", help="Files and folders of games, or `-`."),
    ],
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write the puzzles here, as jsonl."),
    ] = None,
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
            show_default=f"{_LONGEST_BY_CHECKS}, or {QUIET_LIMIT} with --any",
            help="The longest mate to look for.",
        ),
    ] = None,
    checks: options.Checks = False,
    any_move: Annotated[
        bool, typer.Option("--any", help="Allow quiet moves in mates of every length.")
    ] = False,
    patterns: Patterns = None,
    notation: options.MoveNotation = Notation.ICCS,
    as_json: options.Json = False,
    jobs: Jobs = None,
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

    Mates in up to 3 may have quiet moves; longer ones are looked for by checks only, unless
    `--any` is given. The budget is for each position.

    ```
    xq mine games.pgn -o puzzles.jsonl
    xq mine library --min-mate 3 --max-mate 5 --pattern "elbow horse" -o horses.jsonl
    ```
    """
    mode = options.chosen_mode(checks, any_move)
    longest = longest or max(shortest, QUIET_LIMIT if mode is Mode.ANY else _LONGEST_BY_CHECKS)
    if shortest > longest:
        raise InputError(f"--min-mate {shortest} is more than --max-mate {longest}")
    budget = Budget(seconds=seconds, nodes=nodes, memory_mb=memory)
    names = frozenset(map(pattern_named, patterns or ()))
    reading = ReadOptions(side=side, strict=strict, format=format, encoding=encoding)
    inputs = Inputs(paths, reading, number, {"-o": output})
    announce_backend()

    mine = _Mine(Wanted(shortest=shortest, longest=longest, mode=mode, budget=budget), as_json)
    puzzles = [
        _to_json(find)
        for find in distinct(mine.finds(inputs, jobs or all_cores()))
        if not names or not names.isdisjoint(find.patterns)
    ]
    if output:
        with whole_file(output) as stream:
            stream.writelines(map(json_line, puzzles))
    for puzzle in puzzles:
        if as_json:
            print_json(puzzle)
        else:
            print(mined_text(puzzle, notation))
    mine.summarise(puzzles)
    mine.outcome.exit()


def _to_json(find: Find) -> dict[str, Any]:
    return record_to_json(find.record()) | find.to_json()


class _Mine:
    """One pass through the games, and its totals."""

    def __init__(self, wanted: Wanted, as_json: bool) -> None:
        self.outcome = Outcome()
        self._wanted, self._as_json = wanted, as_json
        self._games = self._positions = self._undecided = 0
        self._under_way: deque[str] = deque()

    def finds(self, inputs: Inputs, jobs: int) -> Iterator[Find]:
        with progress_bar() as bar:
            games: Iterable[Game] = self._read(inputs)
            if bar:
                bar.begin("Reading", None)
                games = list(games)
                bar.begin("Games", len(games))
            with closing(ordered_map(partial(mine_game, self._wanted), games, jobs)) as results:
                for result in results:
                    place = self._under_way.popleft()
                    if isinstance(result, WorkerDied):
                        warn(f"{place}: not searched: {result.reason}")
                        self.outcome.add(Code.UNDECIDED)
                    else:
                        self._games += 1
                        self._positions += result.positions
                        self._undecided += result.undecided
                        yield from result.finds
                    if bar:
                        bar.advance()

    def summarise(self, puzzles: list[dict[str, Any]]) -> None:
        missed = sum(bool(puzzle["game"]["missed"]) for puzzle in puzzles)
        print(
            f"{counted(len(puzzles), 'puzzle')} in {counted(self._positions, 'position')} "
            f"of {counted(self._games, 'game')}; the players missed {missed:,}.",
            file=sys.stderr if self._as_json else sys.stdout,
        )
        if self._undecided:
            warn(f"the budget ran out in {counted(self._undecided, 'position')}")
            self.outcome.add(Code.UNDECIDED)

    def _read(self, inputs: Inputs) -> Iterator[Game]:
        for record in inputs.records():
            if not isinstance(record, BadRecord):
                report_warnings(record)
                self._under_way.append(f"{record.source}: record {record.number}")
                yield Game.of(record)
            elif not record.is_heading:
                report_bad(record, self.outcome, self._as_json)

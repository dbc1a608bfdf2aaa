"""`xq solve`."""

from collections import deque
from collections.abc import Iterator
from contextlib import closing
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer

from solver.analysis.solving import Solved, Solver, Task
from solver.cli import options
from solver.cli.output import Outcome, announce_backend
from solver.cli.solve_files import SolutionFiles
from solver.cli.solve_output import BoundsLine, SolveOutput
from solver.cli.sources import failed, report_bad, selected
from solver.formats import BadRecord, ReadOptions, Record
from solver.proof import Mode
from solver.rules import InputError
from solver.runtime.workers import WorkerDied, ordered_map
from solver.search import Budget
from solver.search.backends.interface import MAX_MATE
from solver.search.budget import MAX_THREADS

_FILES = "Files to write"


def command(
    source: options.Source,
    checks: options.Checks = False,
    any_move: options.AnyMove = False,
    mate: Annotated[
        int | None,
        typer.Option("--mate", metavar="N", min=1, max=MAX_MATE, help="Look no further than N."),
    ] = None,
    first: Annotated[
        bool, typer.Option("--first", help="Stop at the first proof, however long.")
    ] = False,
    seconds: options.Seconds = 10.0,
    nodes: options.Nodes = None,
    memory: options.Memory = 256,
    jobs: Annotated[
        int, typer.Option("--jobs", min=1, max=MAX_THREADS, help="Cores to use in all.")
    ] = 1,
    check: Annotated[
        bool, typer.Option("--verify", help="Check the proofs of a collection too.")
    ] = False,
    proof: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A certificate for each mate.", rich_help_panel=_FILES),
    ] = None,
    tree: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="The tree: .dot, .graphml, .json or .svg.", rich_help_panel=_FILES
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "-o",
            "--output",
            metavar="FILE",
            help="The solutions, for a viewer: .pgn, .xqf, .ubb, .jsonl, .txt or .fen.",
            rich_help_panel=_FILES,
        ),
    ] = None,
    full: Annotated[
        bool, typer.Option("--full", help="Print the board and every variation of each record.")
    ] = False,
    notation: options.MoveNotation = None,
    characters: options.Characters = False,
    as_json: options.Json = False,
    number: options.RecordNumber = None,
    side: options.Side = None,
    strict: options.Strict = False,
    format: options.Format = None,
    encoding: options.Encoding = None,
) -> None:
    """Find the shortest forced mate and every key, and prove it.

    Exits with 0 if every record has a mate, 1 if one has none, 2 on bad input, and 3 if the
    budget ran out first.

    ```
    xq solve puzzles/quiet-key.txt
    xq solve "5k3/4a4/3a5/1C5R1/6N2/9/9/9/9/4K4 w" --checks --proof mate.json
    xq solve collection.pgn --jobs 2 --time 5 --json
    ```
    """
    wanted = options.chosen_mode(checks, any_move)
    notation = options.chosen_notation(notation)
    announce_backend()
    reading = ReadOptions(side=side, strict=strict, format=format, encoding=encoding)
    records = selected(source, reading, number)
    ahead = list(islice(records, max(2, jobs)))
    single = len(ahead) == 1
    if tree and not single:
        raise InputError(f"{source}: --tree draws one record: choose it with --record N")
    processes = max(1, min(jobs, len(ahead)))

    outcome, bounds = Outcome(), BoundsLine()
    files = SolutionFiles(source, proof, tree, output, notation, single)
    report = SolveOutput(outcome, as_json, notation, characters, single, full)
    solver = Solver(
        budget=Budget(seconds=seconds, nodes=nodes, memory_mb=memory, threads=jobs // processes),
        max_mate=mate,
        first=first,
        keep_certificate=files.wanted or report.draws_trees,
        check=check or single,
        on_progress=bounds.show if single else None,
    )
    with files, closing(bounds):
        for record, solved in _solve_all(chain(ahead, records), wanted, solver, processes):
            bounds.close()
            if isinstance(record, BadRecord):
                report_bad(record, outcome, as_json)
            elif solved:
                report.add(record, solved, solver.check or files.wanted)
                files.add(record, solved.solution)
        report.finish()
    outcome.exit()


def _solve_all(
    records: Iterator[Record | BadRecord], mode: Mode | None, solver: Solver, processes: int
) -> Iterator[tuple[Record | BadRecord, Solved | None]]:
    """Each record with its answer, in order. One that has no answer to show comes back bad."""
    waiting: deque[Record | BadRecord] = deque()

    def tasks() -> Iterator[Task | None]:
        for record in records:
            waiting.append(record)
            good = isinstance(record, Record) and record
            yield Task(good.position, mode or good.mode or Mode.ANY) if good else None

    with closing(ordered_map(solver, tasks(), processes)) as results:
        for result in results:
            record = waiting.popleft()
            if isinstance(result, WorkerDied):
                yield failed(record, result.reason), None
            elif result and result.rejection:
                reason = f"internal error: the checker rejects the proof: {result.rejection}"
                yield failed(record, reason), None
            else:
                yield record, result

"""`xq check`: audit whole collections."""

import math
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from solver.analysis.audit.run import Audit, Runner, Settings
from solver.analysis.patterns import pattern_named
from solver.cli import options
from solver.cli.check_output import CheckOutput, Show
from solver.cli.folders import Inputs, Jobs, Patterns
from solver.cli.output import announce_backend, warn
from solver.cli.progress_bar import progress_bar
from solver.formats import Notation, ReadOptions
from solver.formats.writing import format_of_path
from solver.runtime.journal import Journal
from solver.runtime.workers import all_cores, unordered_map
from solver.search import Budget
from solver.text.phrasing import counted


def _report(flag: str, purpose: str) -> object:
    return typer.Option(flag, metavar="FILE", help=purpose, rich_help_panel="Files to write")


def command(
    paths: Annotated[
        list[str],
        typer.Argument(metavar="PATH", help="Files, folders, `-` for standard input, or FENs."),
    ],
    checks: options.Checks = False,
    any_move: options.AnyMove = False,
    patterns: Patterns = None,
    show: Annotated[
        Show,
        typer.Option(
            "--show",
            case_sensitive=False,
            help="What text lists: flaws; those and records that are undecided or have duals, "
            "duplicates or warnings; or all.",
        ),
    ] = Show.REMARKS,
    notation: options.MoveNotation = Notation.ICCS,
    as_json: options.Json = False,
    jobs: Jobs = None,
    scheduler: Annotated[
        str | None,
        typer.Option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster."),
    ] = None,
    out: Annotated[
        Path | None, _report("--out", "One JSON line per record. A second run carries on from it.")
    ] = None,
    html: Annotated[Path | None, _report("--html", "A report as one page.")] = None,
    csv: Annotated[Path | None, _report("--csv", "A table for a spreadsheet.")] = None,
    fix: Annotated[
        Path | None, _report("--fix", "A corrected collection, in the format of its extension.")
    ] = None,
    seconds: options.Seconds = 10,
    nodes: options.Nodes = None,
    memory: options.Memory = 256,
    number: options.RecordNumber = None,
    side: options.Side = None,
    strict: options.Strict = False,
    format: options.Format = None,
    encoding: options.Encoding = None,
) -> None:
    """Check every puzzle in files and folders, and list what to fix, with the evidence.

    Each record is `invalid`, `skipped`, `shorter`, `refuted`, `bad-line`, `cooked`, `sound` or
    `undecided`. The exit code is 2 if any is invalid, else 1 if any is flawed, else 3 if any is
    undecided.

    ```
    xq check puzzles
    xq check book.cbl --notation chinese --html report.html --fix corrected.pgn
    xq check library --time 60 --out results.jsonl
    ```
    """
    limit = None if seconds == math.inf else seconds
    settings = Settings(
        budget=Budget(seconds=limit, nodes=nodes, memory_mb=memory),
        mode=options.chosen_mode(checks, any_move),
        keep_originals=fix is not None,
    )
    wanted = frozenset(map(pattern_named, patterns or ()))
    output = CheckOutput(as_json=as_json, notation=notation, show=show, patterns=wanted)
    reading = ReadOptions(side=side, strict=strict, format=format, encoding=encoding)
    inputs = Inputs(
        paths, reading, number, {"--out": out, "--html": html, "--csv": csv, "--fix": fix}
    )
    if fix:
        format_of_path(fix)

    with ExitStack() as stack:
        runner = _cluster(scheduler, stack) if scheduler is not None else _local(jobs)
        journal = stack.enter_context(closing(Journal(out))) if out else None
        audit = stack.enter_context(closing(Audit(settings, journal)))
        if journal and journal.damaged:
            warn(f"{out}: dropping {counted(journal.damaged, 'damaged line')}")
        _run(audit, inputs, runner, output, out)
        audit.tidy_journal(inputs.covers)
        output.summarise(audit.reused)
        if html:
            output.write_html(audit, html)
        if csv:
            output.write_csv(audit, csv)
        if fix:
            output.write_fixed(audit, fix)
    output.outcome.exit()


def _local(jobs: int | None) -> Runner:
    announce_backend()
    return partial(unordered_map, jobs=jobs or all_cores())


def _cluster(address: str, stack: ExitStack) -> Runner:
    from solver.runtime.workers.cluster import Cluster

    cluster = stack.enter_context(Cluster(address))
    if not cluster.threads():
        warn(f"the scheduler at {address} has no workers yet; waiting for one")
    return cluster.unordered_map


def _run(
    audit: Audit, inputs: Inputs, runner: Runner, output: CheckOutput, out: Path | None
) -> None:
    try:
        with progress_bar() as bar, closing(audit.run(inputs.records(), runner, bar)) as results:
            for entry, line in results:
                output.add(entry, line)
    except KeyboardInterrupt:
        for entry, line in audit.held_back():
            output.add(entry, line)
        output.summarise(audit.reused)
        advice = "the same command carries on" if out else "with --out, a run can be carried on"
        warn(f"interrupted before the end; {advice}")
        raise

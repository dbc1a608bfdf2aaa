"""`xq check`: audit whole collections."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from solver.analysis.audit.run.collection import Audit, Request
from solver.analysis.audit.run.jobs import Extras, Overrides
from solver.analysis.genre import Genre
from solver.analysis.patterns.catalogue import pattern_named
from solver.cli import options
from solver.cli.activity import SearchProgress
from solver.cli.check_output import CheckOutput, Show, planned_reports
from solver.cli.limits import Limits
from solver.cli.output import announce_backend, warn
from solver.cli.progress import progress_bar
from solver.cli.sources import Reading
from solver.notation.moves import chosen_notation
from solver.runtime.workers import all_cores
from solver.text import say

if TYPE_CHECKING:
    from solver.render.audit.corrected_files import Fixer


def command(
    *,
    paths: Annotated[
        list[str],
        typer.Argument(metavar="PATH", help="Files, folders, `-` for standard input, or FENs."),
    ],
    claim: Annotated[
        str | None,
        typer.Option(
            "--claim",
            metavar="CLAIM",
            help="What every record claims: win, draw or loss for the side to move, "
            "or words such as 红先胜 or 三步杀.",
        ),
    ] = None,
    genre: Annotated[
        Genre | None,
        typer.Option(
            "--genre",
            help="Take every record for a puzzle, which must have one solution, "
            "or for an ending, which may have many.",
        ),
    ] = None,
    checks: options.Checks = False,
    any_move: options.AnyMove = False,
    patterns: options.Patterns = None,
    show: Annotated[
        Show,
        typer.Option(
            "--show",
            help="What text lists: errors and flaws; those, and records that are left open or "
            "have notes, duplicates or warnings; or all.",
        ),
    ] = Show.REMARKS,
    notation: options.MoveNotation = None,
    as_json: options.Json = False,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    engine: options.Engine = None,
    out: Annotated[
        Path | None,
        options.file_option(
            "--out", help="One JSON line per record. A second run carries on from it."
        ),
    ] = None,
    html: Annotated[
        Path | None, options.file_option("--html", help="The errata as one page.")
    ] = None,
    csv: Annotated[
        Path | None, options.file_option("--csv", help="A table for a spreadsheet.")
    ] = None,
    pdf: Annotated[Path | None, options.file_option("--pdf", help="The errata, to print.")] = None,
    fix: Annotated[
        str | None,
        options.file_option(
            "--fix",
            metavar="PATH",
            help="A corrected copy of the input, or a folder for one of each file; "
            "another extension converts.",
        ),
    ] = None,
    overwrite: options.Overwrite = False,
    output_encoding: Annotated[
        str | None,
        options.file_option(
            "--output-encoding",
            metavar="NAME",
            help="For the text files of --fix: older viewers need gbk or big5.",
        ),
    ] = None,
    limits: Limits,
    reading: Reading,
) -> None:
    """Judge what each puzzle in files and folders claims, and say what to change.

    Errors come first, then flaws, then notes. The exit code is 2 if a record is invalid, else 1 if
    one has an error or a flaw, else 3 if one is undecided.

    ```
    xq check puzzles
    xq check book.cbl --html errata.html --fix corrected.pgn
    xq check library --time 60 --out results.jsonl --fix corrected/
    ```
    """
    reports = planned_reports(out=out, html=html, csv=csv, pdf=pdf)
    fixer = None
    if fix is not None:
        from solver.render.audit.corrected_files import Fixer

        fixer = Fixer(target=fix, notation=notation, encoding=output_encoding)
    fixed_file = fixer.path if fixer and not fixer.is_folder else None
    is_for_an_editor = not as_json or bool(reports or fixer)
    activity = SearchProgress(chosen_notation(notation))
    request = Request(
        paths=paths,
        reading=reading.options,
        number=reading.number,
        budget=limits.budget(on_activity=activity.show_activity),
        overrides=Overrides.of(options.chosen_mode(checks, any_move), claim, genre, limits.rules),
        jobs=jobs or all_cores(),
        is_memory_per_core=limits.has_default_memory,
        scheduler=scheduler,
        out=out,
        outputs={"--html": html, "--csv": csv, "--pdf": pdf, "--fix": fixed_file},
        extras=Extras(is_for_an_editor, engine),
        keep_entries=is_for_an_editor,
        keep_originals=fixer is not None,
    )
    output = CheckOutput(
        as_json=as_json,
        notation=chosen_notation(notation),
        show=show,
        patterns=frozenset(map(pattern_named, patterns or ())),
    )
    audit = Audit(request, warn)
    if fixer:
        audit.inputs.guard.overwrite = overwrite
        fixer.plan(paths, audit.inputs.sources, audit.inputs.guard)
    if scheduler is None:
        announce_backend()
    with audit:
        _run(audit, output, fixer, activity, is_stored=out is not None)
        output.summarise(audit)
        for path, kind in reports:
            output.write_report(audit, path, kind)
        if fixer:
            _write_fixed(audit, output, fixer, request)
    output.status.exit()


def _run(
    audit: Audit,
    output: CheckOutput,
    fixer: "Fixer | None",
    activity: SearchProgress,
    is_stored: bool,
) -> None:
    on_record = fixer.expect if fixer else None
    try:
        with progress_bar() as bar, closing(audit.run(bar, on_record)) as results:
            activity.bar = bar
            for judged in results:
                output.add(judged)
    except KeyboardInterrupt:
        for judged in audit.rounds.held_back():
            output.add(judged)
        output.summarise(audit)
        if is_stored:
            warn(say("interrupted before the end; the same command carries on"))
        else:
            warn(say("interrupted before the end; with --out, a run can be carried on"))
        raise


def _write_fixed(audit: Audit, output: CheckOutput, fixer: "Fixer", request: Request) -> None:
    originals = audit.database.originals()
    judged = ((record, entry) for record, entry in originals if output.wants(entry))
    fixer.write(judged, request.reading, is_whole=not output.patterns and not request.number)
    for warning in fixer.warnings:
        warn(warning)
    if not fixer.written:
        warn(say("{path} is not written, since there is no record to put in it", path=fixer.path))
        return
    output.tell(
        say(
            "Wrote {path}: {count:,} record, {changed:,} changed.",
            plural="Wrote {path}: {count:,} records, {changed:,} changed.",
            path=fixer.path,
            count=fixer.written,
            changed=fixer.changed,
        )
    )

"""`xq tables`: build, list, verify and remove endgame tables."""

from typing import Annotated

import typer

from solver.cli import options
from solver.cli.output import Code, ExitStatus, print_json
from solver.cli.progress import progress_bar
from solver.rules import InputError, Rules
from solver.tables import open_tablebase
from solver.text import Message, code_of, localised, say
from solver.text.amounts import size_text
from solver.text.safe import one_line

app = typer.Typer(
    help="Build and look after the endgame tables.\n\n"
    "They are kept in the folder that `XQ_TABLES` names, or else in your cache."
)

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object per table.")]
Tables = Annotated[
    list[str] | None, typer.Argument(metavar="[TABLE...]", help="A material, such as `KRvKAABB`.")
]


@app.command()
def build(
    what: Annotated[
        list[str],
        typer.Argument(
            metavar="WHAT...",
            help="A material such as `KRvKAABB`, a FEN, or a file or folder of records.",
        ),
    ],
    limit: Annotated[
        float | None,
        typer.Option(
            "--limit",
            metavar="MILLIONS",
            min=0,
            help="Pass over tables with more positions. For files, 300 by default.",
        ),
    ] = None,
    seconds: Annotated[
        float | None,
        typer.Option(
            "--time",
            metavar="SECONDS",
            min=0,
            help="Build what is most useful in this time, bitbases among it.",
        ),
    ] = None,
    rules: Annotated[
        Rules,
        typer.Option("--rules", help="With `chinese`, also build the bitbases for those rules."),
    ] = Rules.WXF,
    jobs: options.Jobs = None,
    estimate: Annotated[
        bool, typer.Option("--estimate", help="Say what it would cost, and build nothing.")
    ] = False,
    as_json: Json = False,
    format: options.Format = None,
    encoding: options.Encoding = None,
) -> None:
    """Build tables, with all the smaller ones that they need.

    A material is Red's pieces, `v`, and Black's, in the letters `KRCNPAB`. One table serves for
    both colours. A build that was stopped carries on from its finished parts.

    ```
    xq tables build KRvKAABB KNPvKAB
    xq tables build endings.pgn --limit 100
    xq tables build studies.pgn --time 900
    xq tables build KRNvKRP --estimate
    ```
    """
    from solver.cli.table_building import TableBuilding

    if estimate and seconds is not None:
        raise InputError(Message("give --time or --estimate, not both", code="usage"))
    building = TableBuilding(limit, jobs, as_json, rules)
    if seconds is None:
        building.gather(what, format, encoding)
        building.run(only_estimate=estimate)
    else:
        building.run_for(seconds, what, format, encoding)
    building.status.exit()


@app.command("list")
def list_tables(as_json: Json = False) -> None:
    """List the tables that have been built, with their sizes.

    ```
    xq tables list
    ```
    """
    from solver.analysis.tables import inventory
    from solver.render.terminal.tables import listing_lines

    tablebase = open_tablebase()
    rows = [table.to_json() for table in inventory.listing(tablebase)]
    if as_json:
        for row in rows:
            print_json(row)
    else:
        print(*listing_lines(rows, tablebase.folder.path), sep="\n")


@app.command()
def verify(
    tables: Tables = None,
    quick: Annotated[bool, typer.Option("--quick", help="Only compare the checksums.")] = False,
    jobs: options.Jobs = None,
    as_json: Json = False,
) -> None:
    """Check every entry of the named tables and of those below them, or of all.

    Each value must follow from those of the position's moves, and wins by rule and draws are
    proved again. That takes about ten times as long as building. A damaged file is set aside,
    and the exit code is 1.

    ```
    xq tables verify KRvKAABB
    xq tables verify --quick
    ```
    """
    from solver.analysis.tables import inventory
    from solver.render.terminal.tables import soundness_text
    from solver.runtime.workers import all_cores

    status, tablebase = ExitStatus(), open_tablebase()
    parts = inventory.files_to_verify(tablebase, tables or [])
    codes = {"damaged": Code.NEGATIVE, "unchecked": Code.UNDECIDED}
    threads = jobs or all_cores()
    with progress_bar(say("Verifying"), sum(parts.values())) as bar:
        reports = inventory.verify(
            tablebase, parts, quick=quick, threads=threads, advance=bar.advance
        )
        for report in reports:
            status.add(codes.get(report.soundness, Code.DONE))
            if as_json:
                found = {"table": report.name, "status": str(report.soundness)}
                reasons = report.reasons
                print_json(found | {"reasons": reasons, "codes": list(map(code_of, reasons))})
                continue
            print(soundness_text(report.name, report.soundness), flush=True)
            for reason in report.reasons:
                print(f"  {one_line(localised(reason))}", flush=True)
    if not parts and not as_json:
        print(one_line(say("There are no tables in {folder}.", folder=tablebase.folder.path)))
    status.exit()


@app.command()
def remove(
    tables: Tables = None,
    everything: Annotated[bool, typer.Option("--all", help="Remove every table.")] = False,
    as_json: Json = False,
) -> None:
    """Remove tables. They can always be built again.

    ```
    xq tables remove KRvKAABB
    xq tables remove --all
    ```
    """
    from solver.analysis.tables import inventory

    if bool(tables) == everything:
        raise InputError(Message("name the tables to remove, or else give --all", code="usage"))
    removed = inventory.remove(open_tablebase(), None if everything else tables)
    if as_json:
        for table in removed:
            print_json({"table": table.name, "status": "removed", "bytes": table.size})
        return
    print(
        say(
            "Removed {count} table, and freed {size}.",
            plural="Removed {count} tables, and freed {size}.",
            count=len(removed),
            size=size_text(sum(table.size for table in removed)),
        )
    )

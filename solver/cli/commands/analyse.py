"""`xq analyse`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from solver.cli import options
from solver.cli.analyse_files import OutcomeFiles
from solver.cli.analyse_output import AnalyseOutput, News
from solver.cli.diagrams import Diagrams
from solver.cli.output import warn
from solver.cli.sources import one_or_many, report_bad
from solver.formats import BadRecord, ReadOptions
from solver.runtime.inputs import is_folder
from solver.search import Budget
from solver.search.backends.choice import backend_name
from solver.search.budget import MAX_THREADS
from solver.services.analyse import RecordsRequest, analyse_records
from solver.text import say

_FILES = "Files to write"


def command(
    source: options.Source,
    after: Annotated[
        str, typer.Option(metavar="MOVES", help="Play these moves first, in any notation.")
    ] = "",
    no_tables: Annotated[
        bool, typer.Option("--no-tables", help="Neither read nor build endgame tables.")
    ] = False,
    seconds: options.Seconds = 10.0,
    nodes: options.Nodes = None,
    memory: options.Memory = 256,
    jobs: Annotated[
        int, typer.Option("--jobs", min=1, max=MAX_THREADS, help="Cores to use in all.")
    ] = 1,
    proof: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="A certificate for each win or loss, and two for each draw.",
            rich_help_panel=_FILES,
        ),
    ] = None,
    tree: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="The tree: .dot, .graphml, .json or .svg.", rich_help_panel=_FILES
        ),
    ] = None,
    full: Annotated[
        bool, typer.Option("--full", help="Print the board and every move of each record.")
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
    """Prove who wins, and what each legal move leads to.

    A side wins by mate, or by rule if the other must give perpetual check or be mated. A draw is
    proved too: it is never just "no mate". Exits with 0 if every record is settled, 2 on bad
    input, and 3 if the budget ran out first.

    ```
    xq analyse "2bakab2/9/9/9/9/9/9/R8/9/3K5 w"
    xq analyse "4k4/R8/1R7/9/9/9/9/9/9/5K2r w" --after "f0f1" --proof win.json
    xq analyse studies.pgn --jobs 2 --time 3 --json
    ```
    """
    notation = options.chosen_notation(notation)
    if backend_name() == "python":
        warn(
            say(
                "without the native kernel, xq analyse finds only mates, "
                "and reads only the tables that are built already"
            )
        )
    reading = ReadOptions(side=side, strict=strict, format=format, encoding=encoding)
    records, single = one_or_many(source, reading, number, for_tree=tree is not None)

    characters = options.chosen_characters(characters)
    diagrams = Diagrams(as_json=as_json, characters=characters, names_files=is_folder(source))
    report = AnalyseOutput(diagrams=diagrams, notation=notation, in_full=single or full)
    files = OutcomeFiles(source, proof, tree, notation)
    request = RecordsRequest(
        budget=Budget(seconds=seconds, nodes=nodes, memory_mb=memory, threads=jobs),
        after=after,
        tables=not no_tables,
        certify=files.wanted,
    )
    news = News(notation)
    answers = analyse_records(records, request, news.show if single else None)
    with files, closing(news), closing(answers):
        for answer in answers:
            news.close()
            if isinstance(answer, BadRecord):
                report_bad(answer, diagrams.status, as_json)
            else:
                report.add(answer)
                files.add(answer.analysis.outcome)
        report.finish()
    diagrams.status.exit()

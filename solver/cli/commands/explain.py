"""`xq explain`: why the key works, and why other moves fail."""

from typing import Annotated

import typer

from solver.cli import options
from solver.cli.diagrams import Flip
from solver.cli.output import Code, ExitStatus, announce_backend, print_json, use_colour
from solver.cli.sources import good_records, report_bad
from solver.cli.teaching import board_drawer, record_heading, record_place
from solver.formats import BadRecord, ReadOptions
from solver.proof import Result
from solver.render.terminal.explanation import Story, explanation_text
from solver.reports.explanation import Explanation
from solver.search import Budget
from solver.search.backends.interface import MAX_MATE
from solver.services.explain import ExplainRequest, explain_record


def command(
    source: options.Source,
    move: Annotated[
        str | None,
        typer.Option("--move", metavar="MOVE", help="Judge this first move, in any notation."),
    ] = None,
    checks: options.Checks = False,
    any_move: options.AnyMove = False,
    max_mate: Annotated[
        int | None,
        typer.Option("--mate", metavar="N", min=1, max=MAX_MATE, help="Look no further than N."),
    ] = None,
    full: Annotated[bool, typer.Option("--full", help="List every defence and dual.")] = False,
    notation: options.MoveNotation = None,
    characters: options.Characters = False,
    flip: Flip = False,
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
    """Explain a mate: the key and its threat, the defences, the tries, and what each piece does.

    A try is a first move that fails to just one defence. What the budget leaves unproved is
    called unknown. Exits 0 when done, 1 if there is no mate, and 3 if the budget ran out.

    ```
    xq explain puzzles/quiet-key.txt
    xq explain "5k3/4a4/3a5/1C5R1/6N2/9/9/9/9/4K4 w" --move h6h9
    xq explain puzzles/quiet-key.txt --lang zh
    ```
    """
    request = ExplainRequest(
        budget=Budget(seconds=seconds, nodes=nodes, memory_mb=memory),
        mode=options.chosen_mode(checks, any_move),
        move=move,
        max_mate=max_mate,
    )
    reading = ReadOptions(side=side, strict=strict, format=format, encoding=encoding)
    draw, status, gap = board_drawer(characters, flip), ExitStatus(), ""
    for record in good_records(source, reading, number, status, as_json):
        announce_backend()
        found = explain_record(record, request)
        if isinstance(found, BadRecord):
            report_bad(found, status, as_json)
            continue
        status.add(_code(found))
        if as_json:
            print_json(record_place(record, source) | found.to_json())
        else:
            story = Story(found, options.chosen_notation(notation))
            text = explanation_text(story, draw, full=full, bold=use_colour())
            print(f"{gap}{record_heading(record, source)}{text}", flush=True)
            gap = "\n"
    status.exit()


def _code(found: Explanation) -> Code:
    if found.solution.result is Result.NO_MATE:
        return Code.NEGATIVE
    return Code.UNDECIDED if found.unknown else Code.DONE

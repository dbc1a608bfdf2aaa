"""`xq compose`: new puzzles."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from solver.analysis.checking import rejection
from solver.cli import options
from solver.cli.output import Code, ExitStatus, announce_backend, complain, print_json, warn
from solver.cli.progress_bar import progress_bar
from solver.cli.sources import report_bad
from solver.cli.teaching import Csv, board_drawer
from solver.formats import BadRecord, Record
from solver.proof import Mode, ProofError
from solver.render.terminal.composed import composed_text, summary_text
from solver.reports.puzzles import ProvedPuzzle
from solver.runtime.inputs import Inputs
from solver.runtime.workers import all_cores
from solver.search import Budget
from solver.services.compose import LONGEST, compose
from solver.services.puzzle_files import PuzzleFiles, puzzle_json
from solver.text import say

_KIND = "The kind of puzzle"
_BUDGET = "Budget for all the puzzles"


def command(
    mate: Annotated[
        int,
        typer.Option(
            "--mate",
            metavar="N",
            min=1,
            max=LONGEST,
            help="The length of the mate.",
            rich_help_panel=_KIND,
        ),
    ],
    count: Annotated[
        int, typer.Option("--count", metavar="K", min=1, max=1_000_000, help="How many puzzles.")
    ] = 1,
    seed: Annotated[
        int, typer.Option("--seed", metavar="S", help="The same seed gives the same puzzles.")
    ] = 0,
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
    checks: Annotated[
        bool,
        typer.Option("--checks", help="Every attacking move must check.", rich_help_panel=_KIND),
    ] = False,
    material: Annotated[
        str | None,
        typer.Option(
            "--material",
            metavar="M",
            help="Exactly these pieces, the attacker's first: KRNvKAA. "
            "With KRN the defender may have any.",
            rich_help_panel=_KIND,
        ),
    ] = None,
    pattern: Annotated[
        str | None,
        typer.Option(
            "--pattern",
            metavar="NAME",
            help="A mating pattern, named in Chinese or English.",
            rich_help_panel=_KIND,
        ),
    ] = None,
    study: Annotated[
        bool,
        typer.Option(
            "--study",
            help="Endgame studies from the material's table, in which only the key wins.",
            rich_help_panel=_KIND,
        ),
    ] = False,
    avoid: Annotated[
        list[str] | None,
        typer.Option(
            "--avoid",
            metavar="SRC",
            help="Make no twin of a puzzle in this file or folder. Repeat it for more.",
            rich_help_panel=_KIND,
        ),
    ] = None,
    notation: options.MoveNotation = None,
    characters: options.Characters = False,
    output_encoding: options.OutputEncoding = "utf-8",
    as_json: options.Json = False,
    jobs: options.Jobs = None,
    seconds: Annotated[
        float | None,
        typer.Option(
            "--time",
            metavar="SECONDS",
            min=0,
            help="Time. Without a budget, it stops after 30 seconds without a new puzzle.",
            rich_help_panel=_BUDGET,
        ),
    ] = None,
    nodes: Annotated[
        int | None,
        typer.Option("--nodes", min=0, help="Positions searched.", rich_help_panel=_BUDGET),
    ] = None,
    memory: Annotated[
        int,
        typer.Option(
            "--memory",
            metavar="MB",
            min=1,
            help="For building an endgame table.",
            rich_help_panel=_BUDGET,
        ),
    ] = 256,
) -> None:
    """Compose new puzzles: each has one key, no shorter mate and no idle piece.

    They are drawn as diagrams, or with `-o` saved for `xq book`. If fewer are found than were asked
    for, those are kept, the reason is given, and the exit code is 3.

    ```
    xq compose --mate 3 --count 20 --seed 1 -o threes.jsonl
    xq compose --mate 4 --checks --pattern "elbow horse"
    xq compose --mate 12 --material KRvKAABB --study
    ```
    """
    budget = Budget(seconds=seconds, nodes=nodes, memory_mb=memory)
    avoided, status = Inputs(avoid or (), outputs={"-o": output, "--csv": table}), ExitStatus()
    files = PuzzleFiles(output, table, notation, output_encoding)
    draw = board_drawer(characters, flip=False)
    found: list[ProvedPuzzle] = []
    announce_backend()
    try:
        with progress_bar() as bar:

            def show(puzzle: ProvedPuzzle) -> None:
                found.append(puzzle)
                if as_json:
                    print_json(puzzle_json(puzzle))
                elif not (output or table):
                    print(
                        composed_text(puzzle, draw, options.chosen_notation(notation)), flush=True
                    )
                if bar:
                    bar.advance()

            if bar:
                bar.begin(say("Composing"), count)
            composed = compose(
                mate,
                count,
                budget,
                seed=seed,
                mode=Mode.CHECKS if checks else Mode.ANY,
                material=material,
                pattern=pattern,
                study=study,
                avoid=_readable(avoided, status),
                jobs=jobs or all_cores(),
                on_puzzle=show,
            )
    except ProofError as error:
        complain(rejection(error))
        raise typer.Exit(Code.BAD_INPUT) from None
    finally:
        # What was found is kept even after Ctrl-C. An earlier file is worth more than an empty one.
        for loss in files.write(found) if found else ():
            warn(loss)
    if not found and not any(path and path.exists() for path in (output, table)):
        files.write(found)
    print(summary_text(composed), file=sys.stderr if as_json else sys.stdout)
    if composed.shortfall:
        warn(
            say(
                "only {found:,} of {wanted:,} puzzles: {reason}",
                found=len(found),
                wanted=count,
                reason=composed.shortfall,
            )
        )
        status.add(Code.UNDECIDED)
    status.exit()


def _readable(avoided: Inputs, status: ExitStatus) -> Iterator[Record]:
    for warning in avoided.warnings:
        warn(warning)
    for record in avoided.records():
        if isinstance(record, BadRecord):
            report_bad(record, status, as_json=False)
        else:
            yield record

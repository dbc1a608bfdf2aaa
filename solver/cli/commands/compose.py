"""`xq compose`: new puzzles."""

import sys
from functools import partial
from typing import Annotated

import typer

from solver.analysis.common.puzzle import ProvedPuzzle
from solver.analysis.compose.run import LONGEST, compose
from solver.cli import options
from solver.cli.display import Display
from solver.cli.output import Code, announce_backend, print_json, warn
from solver.cli.progress import progress_bar
from solver.cli.sources import Reading, good_records
from solver.proof import Mode
from solver.render.compose import composed_text, summary_text
from solver.render.puzzle_files import PuzzleFiles, puzzle_json
from solver.runtime.workers import all_cores
from solver.search import Budget
from solver.text import say

_kind_option = partial(typer.Option, rich_help_panel="The kind of puzzle")
_budget_option = partial(typer.Option, rich_help_panel="Budget for all the puzzles")


def command(
    *,
    mate: Annotated[
        int, _kind_option("--mate", metavar="N", min=1, max=LONGEST, help="The length of the mate.")
    ],
    count: Annotated[
        int, typer.Option("--count", metavar="K", min=1, max=1_000_000, help="How many puzzles.")
    ] = 1,
    seed: Annotated[
        int, typer.Option("--seed", metavar="S", help="The same seed gives the same puzzles.")
    ] = 0,
    output: options.Puzzles = None,
    table: options.Csv = None,
    checks: Annotated[
        bool, _kind_option("--checks", help="Every attacking move must check.")
    ] = False,
    material: Annotated[
        str | None,
        _kind_option(
            "--material",
            metavar="M",
            help="Exactly these pieces, the attacker's first: KRNvKAA. "
            "With KRN the defender may have any.",
        ),
    ] = None,
    pattern: Annotated[
        str | None,
        _kind_option(
            "--pattern", metavar="NAME", help="A mating pattern, named in Chinese or English."
        ),
    ] = None,
    study: Annotated[
        bool,
        _kind_option(
            "--study", help="Endgame studies from the material's table, in which only the key wins."
        ),
    ] = False,
    avoid: Annotated[
        list[str] | None,
        _kind_option(
            "--avoid",
            metavar="SRC",
            help="Make no twin of a puzzle in this file or folder. Repeat it for more.",
        ),
    ] = None,
    rules: options.RulesOnRepetition = None,
    display: Display,
    output_encoding: options.OutputEncoding = "utf-8",
    jobs: options.Jobs = None,
    seconds: Annotated[
        float | None,
        _budget_option(
            "--time",
            metavar="SECONDS",
            min=0,
            help="Time. Without a budget, it stops after 30 seconds without a new puzzle.",
        ),
    ] = None,
    nodes: Annotated[
        int | None, _budget_option("--nodes", min=0, help="Positions searched.")
    ] = None,
    memory: Annotated[
        int, _budget_option("--memory", metavar="MB", min=1, help="For building an endgame table.")
    ] = 256,
    no_cache: options.NoCache = False,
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
    budget = Budget(seconds=seconds, nodes=nodes, memory_mb=memory, cache=not no_cache)
    avoided = Reading().inputs(avoid or (), {"-o": output, "--csv": table})
    files = PuzzleFiles(output, table, display.file_notation, output_encoding)
    found: list[ProvedPuzzle] = []

    def show(puzzle: ProvedPuzzle) -> None:
        found.append(puzzle)
        if display.as_json:
            print_json(puzzle_json(puzzle))
        elif not (output or table):
            print(composed_text(puzzle, display.board, display.notation), flush=True)
        bar.advance()

    announce_backend()
    try:
        with progress_bar(say("Composing"), count) as bar:
            composed = compose(
                mate,
                count,
                budget,
                seed=seed,
                mode=Mode.CHECKS if checks else Mode.ANY,
                material=material,
                pattern=pattern,
                study=study,
                avoid=good_records(avoided.records(), display.status, as_json=False, quiet=True),
                jobs=jobs or all_cores(),
                on_puzzle=show,
            )
    finally:
        # What was found is kept even after Ctrl-C. An earlier file is worth more than an empty one.
        for loss in files.write(found) if found else ():
            warn(loss)
    if not found and not any(path and path.exists() for path in (output, table)):
        files.write(found)
    print(summary_text(composed), file=sys.stderr if display.as_json else sys.stdout)
    if composed.shortfall:
        warn(
            say(
                "only {found:,} of {wanted:,} puzzles: {reason}",
                found=len(found),
                wanted=count,
                reason=composed.shortfall,
            )
        )
        display.status.add(Code.UNDECIDED)
    display.status.exit()

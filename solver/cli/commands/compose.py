"""`xq compose`: new puzzles."""

import sys
from functools import partial
from typing import Annotated

import typer

from solver.analysis.common.puzzle import ProvedPuzzle
from solver.analysis.compose.drills import compose_drills
from solver.analysis.compose.run import LONGEST, Composed, compose
from solver.analysis.drills.drill import Drill
from solver.cli import options
from solver.cli.display import Display
from solver.cli.output import Code, announce_backend, print_json, warn
from solver.cli.progress import progress_bar
from solver.cli.sources import Reading, good_records
from solver.proof import Mode
from solver.render.compose import composed_text, summary_text
from solver.render.puzzle_files import PuzzleFiles, puzzle_json
from solver.rules import InputError
from solver.runtime.workers import all_cores
from solver.search import Budget
from solver.text import Message, say

_kind_option = partial(typer.Option, rich_help_panel="The kind of puzzle")
_drill_option = partial(_kind_option, metavar="K", min=0, max=10_000, show_default=False)
_budget_option = partial(typer.Option, rich_help_panel="Budget for all the puzzles")


def command(
    *,
    mate: Annotated[
        int | None,
        _kind_option("--mate", metavar="N", min=1, max=LONGEST, help="The length of the mate."),
    ] = None,
    wins: Annotated[
        int,
        _drill_option("--wins", help="In place of mates: so many endings for Red to win."),
    ] = 0,
    draws: Annotated[
        int,
        _drill_option("--draws", help="In place of mates: so many endings for Black to hold."),
    ] = 0,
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
    xq compose --material KNPvKAAB --wins 10 --draws 10 -o drills.jsonl
    ```
    """
    wanted = wins + draws or count
    if wins or draws:
        is_clear = not (mate or checks or pattern or study or count > 1)
    else:
        is_clear = mate is not None
    if not is_clear:
        raise InputError(
            Message(
                "give --mate for mates, or else --material with --wins or --draws for drills",
                code="usage",
            )
        )
    budget = Budget(seconds=seconds, nodes=nodes, memory_mb=memory, cache=not no_cache)
    avoided = Reading().inputs(avoid or (), {"-o": output, "--csv": table})
    files = PuzzleFiles(output, table, display.file_notation, output_encoding)
    found: list[ProvedPuzzle | Drill] = []

    def show(puzzle: ProvedPuzzle | Drill) -> None:
        found.append(puzzle)
        if display.as_json:
            print_json(puzzle_json(puzzle))
        elif not (output or table):
            print(composed_text(puzzle, display.board, display.notation), flush=True)
        bar.advance()

    announce_backend()
    known = good_records(avoided.records(), display.status, as_json=False, quiet=True)
    composed: Composed[ProvedPuzzle] | Composed[Drill]
    try:
        with progress_bar(say("Composing"), wanted) as bar:
            if mate is None:
                composed = compose_drills(
                    material or "K",
                    wins,
                    draws,
                    budget,
                    seed=seed,
                    avoid=known,
                    jobs=jobs or all_cores(),
                )
                for drill in composed.puzzles:
                    show(drill)
            else:
                composed = compose(
                    mate,
                    count,
                    budget,
                    seed=seed,
                    mode=Mode.CHECKS if checks else Mode.ANY,
                    material=material,
                    pattern=pattern,
                    study=study,
                    avoid=known,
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
                wanted=wanted,
                reason=composed.shortfall,
            )
        )
        display.status.add(Code.UNDECIDED)
    display.status.exit()

"""`xq solve`."""

from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated

import typer

from solver.analysis.solve import SolveOptions, solve_records, tree_to_show
from solver.cli import options
from solver.cli.certificate_files import proof_file, tree_file
from solver.cli.display import Display
from solver.cli.limits import Cores, Limits, MaxMate
from solver.cli.output import Code, announce_backend
from solver.cli.solve_output import SolveProgress, print_answer, totals_text
from solver.cli.sources import Reading
from solver.proof import Result
from solver.rules import Rules
from solver.runtime.guard import OutputGuard

_CODES = {Result.MATE: Code.DONE, Result.NO_MATE: Code.NEGATIVE, Result.UNKNOWN: Code.UNDECIDED}


def command(
    *,
    source: options.Source,
    checks: options.Checks = False,
    any_move: options.AnyMove = False,
    mate: MaxMate = None,
    first: Annotated[
        bool, typer.Option("--first", help="Stop at the first proof, however long.")
    ] = False,
    no_tables: options.NoTables = False,
    limits: Limits,
    jobs: Cores = 1,
    check: Annotated[
        bool, typer.Option("--verify", help="Check the proofs of a collection too.")
    ] = False,
    proof: Annotated[Path | None, options.file_option(help="A certificate for each mate.")] = None,
    full_proof: Annotated[
        bool,
        typer.Option(
            "--full-proof",
            help="Also certify that there is no shorter mate and no other key, or else no mate.",
        ),
    ] = False,
    tree: options.Tree = None,
    output: Annotated[
        Path | None,
        options.file_option(
            "-o",
            "--output",
            help="The solutions, for a viewer, in any format that `xq convert` writes.",
        ),
    ] = None,
    output_encoding: options.OutputEncoding = "utf-8",
    full: Annotated[
        bool, typer.Option("--full", help="Print the board and every variation of each record.")
    ] = False,
    display: Display,
    reading: Reading,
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
    mode = options.chosen_mode(checks, any_move)
    announce_backend()
    records, single = display.one_or_many(source, reading, for_tree=tree is not None)
    OutputGuard([source]).named({"--proof": proof, "--tree": tree, "-o": output})
    with_trees = not display.as_json and (single or full)
    progress, results = SolveProgress(display.notation), Counter[Result]()
    request = SolveOptions(
        budget=limits.budget(jobs, progress.show_activity if single else None),
        mode=mode,
        max_mate=mate,
        first=first,
        rules=limits.rules or Rules.WXF,
        check=check or single,
        tables=not no_tables,
        keep_certificate=bool(proof or tree or output) or with_trees,
        full_proof=full_proof,
    )
    answers = solve_records(records, request, progress.show if single else None)
    with ExitStack() as stack, closing(progress), closing(answers):
        add_proofs = stack.enter_context(proof_file(proof, even_if_empty=True))
        add_tree = stack.enter_context(tree_file(tree, display.notation))
        if output:
            from solver.cli.solutions_file import solutions_file

            file = solutions_file(output, display.file_notation, output_encoding, single)
            add_solution = stack.enter_context(file)
        for answer in display.answered(answers, before_each=progress.close):
            display.status.add(_CODES[answer.solution.result])
            results[answer.solution.result] += 1
            display.report_search(answer.record, answer.to_json(), answer.warnings)
            if not display.as_json:
                print_answer(display, answer, with_tree=with_trees, full=full)
            if certificate := answer.full_proof or answer.solution.certificate:
                add_proofs([certificate])
            if tree and (shown := tree_to_show(answer.solution)):
                add_tree([shown])
            if output:
                add_solution(answer)
        if results.total() > 1 and not display.as_json:
            print(f"\n{totals_text(results)}")
    display.status.exit()

"""`xq analyse`."""

from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from solver.analysis.analyse.run import analyse_records
from solver.cli import options
from solver.cli.analyse_output import AnalysisProgress, print_answer, totals_text
from solver.cli.certificate_files import proof_file, tree_file
from solver.cli.display import Display
from solver.cli.limits import Cores, Limits
from solver.cli.output import Code, warn
from solver.cli.sources import Reading
from solver.proof import Value
from solver.runtime.guard import OutputGuard
from solver.search.backends.choice import backend_name
from solver.text import say


def command(
    *,
    source: options.Source,
    after: Annotated[
        str, typer.Option(metavar="MOVES", help="Play these moves first, in any notation.")
    ] = "",
    no_tables: options.NoTables = False,
    limits: Limits,
    jobs: Cores = 1,
    scheduler: options.Scheduler = None,
    engine: options.Engine = None,
    proof: Annotated[
        Path | None,
        options.file_option(help="A certificate for each win or loss, and two for each draw."),
    ] = None,
    tree: options.Tree = None,
    full: Annotated[
        bool, typer.Option("--full", help="Print the board and every move of each record.")
    ] = False,
    display: Display,
    reading: Reading,
) -> None:
    """Prove who wins, and what each legal move leads to.

    A side wins by mate, or by rule if the other can put off the mate only by a forbidden
    repetition. A draw is proved too: it is never just "no mate". Exits with 0 if every record is
    settled, 2 on bad input, and 3 if the budget ran out first.

    ```
    xq analyse "2bakab2/9/9/9/9/9/9/R8/9/3K5 w"
    xq analyse "4k4/R8/1R7/9/9/9/9/9/9/5K2r w" --after "f0f1" --proof win.json
    xq analyse studies.pgn --jobs 2 --time 3 --json
    ```
    """
    if backend_name() == "python":
        warn(
            say(
                "without the native kernel, xq analyse finds only mates, "
                "and reads only the tables that are built already"
            )
        )
    records, single = display.one_or_many(source, reading, for_tree=tree is not None)
    OutputGuard([source]).named({"--proof": proof, "--tree": tree})
    progress, values = AnalysisProgress(display.notation), Counter[Value | None]()
    with ExitStack() as stack:
        cluster = None
        if scheduler is not None:
            from solver.runtime.workers.cluster import Cluster

            cluster = stack.enter_context(Cluster(scheduler, on_warning=warn))
        answers = analyse_records(
            records,
            limits.budget(jobs, progress.show_activity if single else None),
            after=after,
            tables=not no_tables,
            rules=limits.rules,
            certify=bool(proof or tree),
            on_news=progress.show if single else None,
            helpers=cluster,
            engine=engine,
        )
        add_proofs = stack.enter_context(proof_file(proof))
        add_tree = stack.enter_context(tree_file(tree, display.notation))
        stack.callback(progress.close)
        stack.callback(answers.close)
        for answer in display.answered(answers, before_each=progress.close):
            outcome = answer.analysis.outcome
            display.status.add(Code.DONE if outcome.value else Code.UNDECIDED)
            values[outcome.value] += 1
            display.report_search(answer.record, answer.to_json(), answer.warnings)
            if not display.as_json:
                print_answer(display, answer, full=single or full)
            add_proofs(outcome.certificates)
            add_tree(outcome.certificates[:1])  # The tree of a draw is that of the side to move.
        if values.total() > 1 and not display.as_json:
            print(f"\n{totals_text(values)}")
    display.status.exit()

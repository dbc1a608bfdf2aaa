"""`xq perft`."""

import time
from typing import Annotated

import typer

from solver.cli import options
from solver.cli.output import Outcome, announce_backend, print_json
from solver.cli.sources import good_records
from solver.formats import Notation, ReadOptions
from solver.search.backends.choice import MAX_PERFT_DEPTH, backend_name, perft


def command(
    source: options.Source,
    depth: Annotated[
        int, typer.Argument(metavar="DEPTH", min=0, max=MAX_PERFT_DEPTH, help="Plies to count.")
    ],
    notation: Annotated[Notation, typer.Option(case_sensitive=False, hidden=True)] = Notation.ICCS,
    as_json: options.Json = False,
    number: options.RecordNumber = None,
    side: options.Side = None,
    strict: options.Strict = False,
    format: options.Format = None,
    encoding: options.Encoding = None,
) -> None:
    """Count the sequences of legal moves of a given length, to test a move generator.

    ```
    xq perft start 5
    xq perft puzzles/quiet-key.txt 3 --json
    ```
    """
    announce_backend()
    outcome, backend = Outcome(), backend_name()
    reading = ReadOptions(side=side, strict=strict, format=format, encoding=encoding)
    for record in good_records(source, reading, number, outcome, as_json):
        started = time.monotonic()
        nodes = perft(record.position, depth)
        seconds = round(time.monotonic() - started, 6)
        if as_json:
            known = {"record": record.number, "title": record.title, "fen": record.position.fen()}
            facts = {"depth": depth, "nodes": nodes, "backend": backend, "seconds": seconds}
            print_json(known | facts)
        else:
            print(f"{nodes} nodes at depth {depth}, in {seconds:.2f} s ({backend})", flush=True)
    outcome.exit()

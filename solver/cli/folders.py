"""Options and inputs of the commands that take many files."""

from collections.abc import Iterator
from typing import Annotated

import typer

from solver.cli.output import warn
from solver.formats import BadRecord, Record
from solver.runtime import inputs

Jobs = Annotated[
    int | None,
    typer.Option("--jobs", min=1, max=256, show_default="all", help="The cores to use."),
]
Patterns = Annotated[
    list[str] | None,
    typer.Option(
        "--pattern",
        metavar="NAME",
        help="Only puzzles with this mating pattern, named in Chinese or English. "
        "Repeat it for any of several.",
    ),
]


class Inputs(inputs.Inputs):
    """Inputs that print their own warnings."""

    def records(self, *, headings: bool = True) -> Iterator[Record | BadRecord]:
        for warning in self.warnings:
            warn(warning)
        return super().records(headings=headings)

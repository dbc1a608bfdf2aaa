"""Arguments and options that several commands share."""

from typing import Annotated

import typer

from solver.formats import Notation
from solver.proof import Mode
from solver.rules import Colour, InputError

_INPUT = "Input"
_BUDGET = "Budget for each record"

Source = Annotated[
    str,
    typer.Argument(metavar="SRC", help="A file, `-` for standard input, a FEN, or `start`."),
]
RecordNumber = Annotated[
    int | None,
    typer.Option("--record", min=1, help="Only this record, from 1.", rich_help_panel=_INPUT),
]
Side = Annotated[
    Colour | None,
    typer.Option("--side", case_sensitive=False, help="The side to move.", rich_help_panel=_INPUT),
]
Strict = Annotated[
    bool,
    typer.Option("--strict", help="Treat placement warnings as errors.", rich_help_panel=_INPUT),
]
Format = Annotated[
    str | None,
    typer.Option("--format", help="The format, if its guess is wrong.", rich_help_panel=_INPUT),
]
Encoding = Annotated[
    str | None,
    typer.Option("--encoding", help="The encoding, if its guess is wrong.", rich_help_panel=_INPUT),
]

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object per record.")]
MoveNotation = Annotated[
    Notation, typer.Option("--notation", case_sensitive=False, help="How text writes moves.")
]
Characters = Annotated[
    bool, typer.Option("--characters", help="Draw pieces as Chinese characters, not letters.")
]

Checks = Annotated[bool, typer.Option("--checks", help="Every attacking move must check.")]
AnyMove = Annotated[bool, typer.Option("--any", help="Allow quiet moves, whatever the file says.")]
Seconds = Annotated[
    float, typer.Option("--time", metavar="SECONDS", min=0, help="Time.", rich_help_panel=_BUDGET)
]
Nodes = Annotated[
    int | None, typer.Option("--nodes", min=0, help="Positions searched.", rich_help_panel=_BUDGET)
]
Memory = Annotated[
    int, typer.Option("--memory", metavar="MB", min=1, help="Tables.", rich_help_panel=_BUDGET)
]


def chosen_mode(checks: bool, any_move: bool) -> Mode | None:
    """The mode that `--checks` or `--any` asks for; with neither, it is the record's."""
    if checks and any_move:
        raise InputError("--checks and --any exclude each other")
    return Mode.CHECKS if checks else Mode.ANY if any_move else None

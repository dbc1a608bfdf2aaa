"""Arguments and options that several commands share."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from solver.notation import Notation
from solver.rules import Colour, InputError, Rules
from solver.text import Message, current_language

if TYPE_CHECKING:
    from solver.proof import Mode

_input_option = partial(typer.Option, rich_help_panel="Input")
_budget_option = partial(typer.Option, rich_help_panel="Budget for each record")
#: For a file that a command writes.
file_option = partial(typer.Option, metavar="FILE", rich_help_panel="Files to write")

Source = Annotated[
    str,
    typer.Argument(
        metavar="SRC", help="A file or folder, `-` for standard input, a FEN, or `start`."
    ),
]
Sources = Annotated[
    list[str], typer.Argument(metavar="SRC...", help="Files, folders, `-`, FENs, or `start`.")
]
RecordNumber = Annotated[
    int | None, _input_option("--record", min=1, help="Only this record, from 1.")
]
Side = Annotated[Colour | None, _input_option("--side", help="The side to move.")]
Strict = Annotated[bool, _input_option("--strict", help="Treat placement warnings as errors.")]
Format = Annotated[str | None, _input_option("--format", help="The format, if its guess is wrong.")]
Encoding = Annotated[
    str | None, _input_option("--encoding", help="The encoding, if its guess is wrong.")
]
Pages = Annotated[
    str | None, _input_option("--pages", metavar="LIST", help="Only these pages of a PDF: 3,7-9.")
]

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object per record.")]
MoveNotation = Annotated[
    Notation | None,
    typer.Option(
        "--notation",
        help="How text writes moves. By default `iccs` in English, and `chinese` in Chinese.",
    ),
]
OutputEncoding = Annotated[
    str,
    typer.Option(
        "--output-encoding", help="For text files of records: older viewers need gbk or big5."
    ),
]
Overwrite = Annotated[
    bool,
    typer.Option("--overwrite", help="Replace files whose names xq chooses, but never an input."),
]
Characters = Annotated[
    bool, typer.Option("--characters", help="Draw pieces as Chinese characters, not letters.")
]
Flip = Annotated[bool, typer.Option("--flip", help="Draw the board with Black at the bottom.")]
CharactersOrLetters = Annotated[
    bool, typer.Option("--characters/--letters", help="How the pieces are marked.")
]

Tree = Annotated[
    Path | None, file_option("--tree", help="The tree: .dot, .graphml, .json or .svg.")
]
Puzzles = Annotated[
    Path | None,
    file_option(
        "--output",
        "-o",
        help="Write the puzzles here: as jsonl, or in the format that the name ends in.",
    ),
]
Csv = Annotated[Path | None, file_option("--csv", help="Also write a table for a spreadsheet.")]

Checks = Annotated[bool, typer.Option("--checks", help="Every attacking move must check.")]
AnyMove = Annotated[bool, typer.Option("--any", help="Allow quiet moves, whatever the file says.")]
RulesOnRepetition = Annotated[
    Rules | None,
    typer.Option(
        "--rules",
        help="The rules on repetition. By default results follow the WXF's, and a record is "
        "accused only if it is wrong under both. A mate stands under either.",
    ),
]
NoTables = Annotated[
    bool, typer.Option("--no-tables", help="Neither read nor build endgame tables.")
]
Seconds = Annotated[float, _budget_option("--time", metavar="SECONDS", min=0, help="Time.")]
Nodes = Annotated[int | None, _budget_option("--nodes", min=0, help="Positions searched.")]
Memory = Annotated[
    int | None,
    _budget_option(
        "--memory", metavar="MB", min=1, show_default="256", help="Memory for the search."
    ),
]
NoCache = Annotated[
    bool, _budget_option("--no-cache", help="Neither read nor write the store of long searches.")
]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", min=1, max=256, show_default="all", help="The cores to use."),
]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
]
Engine = Annotated[
    str | None,
    typer.Option(
        "--engine",
        metavar="PATH",
        envvar="XQ_ENGINE",
        help="A UCI or UCCI engine, to advise on what is not proved.",
    ),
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


def chosen_characters(characters: bool) -> bool:
    """Whether a text board has Chinese pieces: with `--characters`, and always in Chinese."""
    return characters or current_language().is_chinese


def chosen_mode(checks: bool, any_move: bool) -> "Mode | None":
    """The mode that `--checks` or `--any` asks for; with neither, it is the record's."""
    from solver.proof import Mode  # Imported late: not every command needs the checkers.

    if checks and any_move:
        raise InputError(Message("--checks and --any exclude each other", code="usage"))
    if checks:
        return Mode.CHECKS
    return Mode.ANY if any_move else None

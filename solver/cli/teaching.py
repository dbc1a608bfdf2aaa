"""The options that `explain` and `book` share."""

from typing import Annotated

import typer

from solver.formats import Notation
from solver.proof import Mode
from solver.render.words import Language
from solver.rules import InputError

Lang = Annotated[
    Language, typer.Option("--lang", case_sensitive=False, help="English or Chinese text.")
]
LangNotation = Annotated[
    Notation | None,
    typer.Option(
        "--notation",
        case_sensitive=False,
        help="How text writes moves. By default `iccs`, or `chinese` with `--lang zh`.",
    ),
]


def chosen_mode(checks: bool, any_move: bool) -> Mode | None:
    if checks and any_move:
        raise InputError("--checks and --any contradict each other: give one of them")
    return Mode.CHECKS if checks else Mode.ANY if any_move else None

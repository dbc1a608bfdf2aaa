"""The options that `explain` and `book` share."""

from typing import Annotated

import typer

from solver.formats import Notation
from solver.render.words import Language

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

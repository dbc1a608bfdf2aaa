"""An extension gets its format, or an error."""

import os
from collections.abc import Sequence
from pathlib import Path

from solver.rules import InputError
from solver.text import Message


def format_of_output(
    path: str | os.PathLike[str], extensions: Sequence[str], default: str | None = None
) -> str:
    """Which of `extensions` (such as `"pdf"`) a file's name asks for. Raises `InputError`.

    A name without an extension, such as that of a device or a pipe, gets `default` if there is one.
    """
    extension = Path(path).suffix[1:].lower()
    if extension in extensions:
        return extension
    if default and not extension:
        return default
    raise InputError(
        Message(
            "{path}: cannot tell the format from the name: end it in one of {endings}",
            code="unknown-extension",
            path=os.fspath(path),
            endings=", ".join(f".{each}" for each in extensions),
        )
    )

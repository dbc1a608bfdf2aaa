"""What a command checks of the files that it is to write, before it does any work."""

import os
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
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


def check_outputs(outputs: Mapping[str, Path | None], sources: Sequence[str]) -> None:
    """Raise `InputError` unless each file, named by its flag, can be written and harms no other."""
    taken: dict[Path, str] = {}
    for flag, path in outputs.items():
        if path is None:
            continue
        if path.is_dir():
            raise InputError(
                Message(
                    "{path}: {flag} needs a file, and this is a folder",
                    code="output-is-folder",
                    path=path,
                    flag=flag,
                )
            )
        if path.exists() and not path.is_file():
            continue
        _check_folder_of(path)
        if path.exists() and any(is_same_file(source, path) for source in sources):
            raise InputError(
                Message(
                    "{path}: {flag} would replace an input: give it another name",
                    code="output-is-input",
                    path=path,
                    flag=flag,
                )
            )
        if (other := taken.setdefault(path.resolve(), flag)) != flag:
            raise InputError(
                Message(
                    "{path}: {other} and {flag} need a file each",
                    code="output-twice",
                    path=path,
                    other=other,
                    flag=flag,
                )
            )


def refuse_to_replace(outputs: Sequence[Path], sources: Iterable[str]) -> None:
    """Raise `InputError` if an output is one of the input files, or is named twice."""
    for place, path in enumerate(outputs):
        if path.resolve() in map(Path.resolve, outputs[:place]) and not path.is_char_device():
            raise InputError(
                Message("{path}: two outputs cannot go to one file", code="output-twice", path=path)
            )
    existing = [path for path in outputs if path.is_file()]
    if not existing:
        return
    from solver.formats.reading import find_files

    for source, path in product(find_files(sources), existing):
        if is_same_file(source, path):
            raise InputError(
                Message(
                    "{path}: the output would replace an input: name another",
                    code="output-is-input",
                    path=path,
                )
            )


def is_same_file(source: str, path: Path) -> bool:
    try:
        return os.path.samestat(os.fstat(0) if source == "-" else Path(source).stat(), path.stat())
    except (OSError, ValueError):
        return False


def _check_folder_of(path: Path) -> None:
    folder = path.resolve().parent
    if not folder.is_dir():
        raise InputError(
            Message(
                "{path}: cannot write: its folder does not exist", code="cannot-write", path=path
            )
        )
    if not os.access(folder, os.W_OK):
        raise InputError(
            Message("{path}: cannot write: its folder is read-only", code="cannot-write", path=path)
        )

"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from solver.rules import InputError
from solver.text import Message
from solver.text.system import cause_of


class NothingToWrite(Exception):
    """Abandons a `whole_file`: an earlier file of its name is worth more than an empty one."""


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` only if the block ends without an exception."""
    try:
        if path.exists() and not path.is_file():
            # A device or a pipe cannot be replaced, and a folder gives its own error.
            with path.open("wb") as stream:
                yield stream
            return
        target = path.resolve()
        draft = target.with_name(f".xq-{os.urandom(6).hex()}.part")
        try:
            with draft.open("xb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise cannot_write(path, error) from None


def cannot_write(path: Path | str, error: OSError) -> InputError:
    cause = cause_of(error)
    return InputError(
        Message("{path}: cannot write: {cause}", code="cannot-write", path=path, cause=cause)
    )


def write_whole(path: Path, text: str) -> None:
    with whole_file(path) as stream:
        stream.write(text.encode("utf-8", "replace"))

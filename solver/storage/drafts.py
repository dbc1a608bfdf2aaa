"""The hidden files in which outputs grow until they are whole.

A draft is locked for as long as its writer lives. One that nobody has locked was left by a hard
kill, and goes when xq next writes in that folder.
"""

import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from solver.storage.locks import Lock, try_lock

_NAME = re.compile(r"\.xq-[0-9a-f]{12}\.part")
_NEW_FILE = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
# Windows renames no open file, so there a draft is without its lock for a moment at the end.
_WINDOWS_GRACE_SECONDS = 60
_swept: set[Path] = set()


@contextmanager
def draft_of(target: Path) -> Iterator[int]:
    """The descriptor of a new file, which becomes `target` if the block raises nothing."""
    sweep(target.parent)
    path, descriptor = _create_locked(target.parent)
    try:
        try:
            yield descriptor
            if sys.platform != "win32":
                _publish(path, target)
        finally:
            os.close(descriptor)
        if sys.platform == "win32":
            _publish(path, target)
    finally:
        with suppress(OSError):
            path.unlink()


def sweep(folder: Path) -> None:
    """Remove abandoned drafts. Once is enough, however many files a run writes in the folder."""
    if folder in _swept:
        return
    _swept.add(folder)
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if _NAME.fullmatch(entry.name) and entry.is_file(follow_symlinks=False):
                with suppress(OSError):
                    _remove_if_abandoned(Path(entry.path))


def _create_locked(folder: Path) -> tuple[Path, int]:
    while True:
        path = folder / f".xq-{os.urandom(6).hex()}.part"
        descriptor = os.open(path, _NEW_FILE, 0o666)
        if try_lock(descriptor) is not Lock.BUSY and path.exists():
            return path, descriptor
        os.close(descriptor)  # Another run's sweep came between the creation and the lock.


def _publish(path: Path, target: Path) -> None:
    if target.exists():
        path.chmod(target.stat().st_mode)
    path.replace(target)


def _remove_if_abandoned(path: Path) -> None:
    if sys.platform == "win32":
        if time.time() - path.stat().st_mtime > _WINDOWS_GRACE_SECONDS:
            path.unlink()  # This fails while its writer has it open.
    else:
        with path.open("r+b") as draft:
            if try_lock(draft.fileno()) is Lock.TAKEN:
                path.unlink()

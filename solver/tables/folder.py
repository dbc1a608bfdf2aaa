"""The folder that holds the tables: which parts are in it, and which were found damaged."""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from solver.tables.files import DamagedTableError
from solver.tables.parts import Bitbase, Part, Stored, stored_under
from solver.text import Message

SUFFIX = ".xqt"
#: A damaged file is renamed, so that no process reads it again and the next build replaces it.
DAMAGED_SUFFIX = ".damaged"
#: Whoever builds a part has this file locked meanwhile.
LOCK_SUFFIX = ".lock"
#: Marks a part that nobody asked for, which `cache.py` may remove.
UNASKED_SUFFIX = ".unasked"

#: It changes when a file is replaced.
Stamp = tuple[int, int, int]


def default_path() -> Path:
    """`XQ_TABLES`, else a folder in the user's cache."""
    chosen = os.environ.get("XQ_TABLES")
    return Path(chosen).expanduser().absolute() if chosen else _in_cache()


@cache
def _in_cache() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("xq", appauthor=False) / "tables"


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        #: How often the folder has been listed, which it is whenever it has changed.
        self.listings = 0
        #: The files that this process has read values from, each with the last time that it did.
        self.files_read: dict[str, float] = {}
        self._names: frozenset[str] = frozenset()
        self._listed_at: int | None = None
        #: Damaged files that could not be renamed, as in a folder that is shared read-only.
        self._shunned: set[str] = set()
        self._notices: list[Message] = []
        #: Whether the user has been told that xq builds tables here unasked.
        self.is_announced = False

    def path_of(self, part: Stored, suffix: str = SUFFIX) -> Path:
        return self.path / (part.name + suffix)

    def note_read(self, file_names: Iterable[str]) -> None:
        self.files_read.update(dict.fromkeys(file_names, time.monotonic()))

    def stamp_of(self, part: Stored) -> Stamp | None:
        """None if it has no file."""
        try:
            found = self.path_of(part).stat()
        except OSError:
            return None
        return found.st_ino, found.st_mtime_ns, found.st_size

    def names(self) -> frozenset[str]:
        """The names of the parts and the bitbases here."""
        try:
            changed_at = self.path.stat().st_mtime_ns
        except OSError:
            changed_at = 0
        if changed_at != self._listed_at:
            # In this order, another thread never takes the old names for new ones.
            self._names = frozenset(self._stems(SUFFIX)) - self._shunned
            self.listings += 1
            self._listed_at = changed_at
        return self._names

    def forget(self) -> None:
        """List the folder again next time: its clock may be too coarse to show a change."""
        self._listed_at = None

    def sweep(self) -> None:
        """Remove what killed builds left half written."""
        from solver.storage.drafts import sweep

        sweep(self.path)
        self.forget()

    def parts(self, suffix: str = SUFFIX) -> list[Part]:
        return sorted(each for each in self.stored(suffix) if isinstance(each, Part))

    def bitbases(self, suffix: str = SUFFIX) -> list[Bitbase]:
        return sorted(each for each in self.stored(suffix) if isinstance(each, Bitbase))

    def stored(self, suffix: str = SUFFIX) -> list[Stored]:
        return list(filter(None, map(stored_under, self._stems(suffix))))

    def set_aside(self, error: DamagedTableError) -> Message:
        """Never read a damaged file again. Returns the notice that names it."""
        path = self.path_of(error.part)
        try:
            path.replace(self.path_of(error.part, DAMAGED_SUFFIX))
        except FileNotFoundError:
            pass
        except OSError:
            self._shunned.add(error.part.name)
        self.forget()
        return Message(
            "{path} is damaged and is not used: {cause}",
            code="damaged-table",
            path=path,
            cause=error.cause,
        )

    def is_shunned(self, part: Stored) -> bool:
        return part.name in self._shunned

    def trust(self, part: Stored) -> None:
        """Say that a part has been built anew."""
        self._shunned.discard(part.name)
        self.forget()

    def note(self, notice: Message) -> None:
        if notice not in self._notices:
            self._notices.append(notice)

    def take_notices(self) -> list[Message]:
        """What the user has yet to be told."""
        notices, self._notices = self._notices, []
        return notices

    def _stems(self, suffix: str) -> list[str]:
        names: list[str] = []
        with suppress(OSError):
            names = os.listdir(self.path)  # noqa: PTH208 - making a Path of each takes longer
        return [name.removesuffix(suffix) for name in names if name.endswith(suffix)]

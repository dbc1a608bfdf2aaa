"""Keeping the tables that xq builds unasked, and the stored searches, within `XQ_CACHE_MB`.

Each such table file has an empty file beside it, whose time says when it was last needed. While a
search rests on it, that time is in the future. A file without one was asked for, and only
`xq tables remove` removes it.
"""

import os
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from solver.rules.errors import InputError, quoted
from solver.tables.folder import DAMAGED_SUFFIX, SUFFIX, UNASKED_SUFFIX, Folder
from solver.tables.parts import Stored
from solver.text import Message

DEFAULT_MB = 1024


class Cached(NamedTuple):
    """Something in the folder that may be removed to make room."""

    used_at_ns: int
    size: int
    remove: Callable[[], None]


def limit_bytes() -> int:
    text = os.environ.get("XQ_CACHE_MB", "").strip() or str(DEFAULT_MB)
    if not text.isdecimal():
        raise InputError(
            Message(
                "XQ_CACHE_MB must be a whole number of megabytes, not {text}",
                code="usage",
                text=quoted(text),
            )
        )
    return int(text) << 20


def is_unasked(folder: Folder, part: Stored) -> bool:
    return folder.path_of(part, UNASKED_SUFFIX).exists()


def is_asked(folder: Folder, part: Stored) -> bool:
    """A part that was set aside as damaged is still wanted, and so is the one that replaces it."""
    is_there = any(folder.path_of(part, suffix).exists() for suffix in (SUFFIX, DAMAGED_SUFFIX))
    return is_there and not is_unasked(folder, part)


def mark_asked(folder: Folder, parts: Sequence[Stored]) -> None:
    for part in set(parts).intersection(folder.stored(UNASKED_SUFFIX)):
        with suppress(OSError):
            folder.path_of(part, UNASKED_SUFFIX).unlink()


def mark_needed(folder: Folder, parts: Sequence[Stored]) -> None:
    """For a build that nobody asked for. Each part comes after those that it is built from.

    Those get the later times, so that no part outlasts the ones that its captures lead into.
    """
    folder.path.mkdir(parents=True, exist_ok=True)
    for moment, part in enumerate(reversed(parts), time.time_ns() // 1000):
        mark = folder.path_of(part, UNASKED_SUFFIX)
        mark.touch()
        os.utime(mark, ns=(moment * 1000, moment * 1000))


def mark_in_use(folder: Folder, since: float, seconds: float) -> None:
    """What this process has read `since` that `time.monotonic()` is needed for so much longer."""
    until = time.time_ns() + int(seconds * 1e9)
    for name, read_at in folder.files_read.copy().items():
        if read_at >= since:
            mark = (folder.path / name).with_suffix(UNASKED_SUFFIX)
            with suppress(OSError):  # It was asked for, and so has no mark.
                if mark.stat().st_mtime_ns < until:
                    os.utime(mark, ns=(until, until))


def bytes_in_use(folder: Folder) -> int:
    """Of the unasked tables that the searches of any process rest on."""
    now = time.time_ns()
    return sum(each.size for each in _unasked(folder) if each.used_at_ns > now)


def trim(folder: Folder, most_bytes: int, others: Iterable[Cached] = ()) -> None:
    """Of the unasked parts and the `others`, remove those used longest ago until the rest fit."""
    found = [*_unasked(folder), *others]
    excess = sum(each.size for each in found) - most_bytes
    for each in sorted(found, key=lambda each: each.used_at_ns):
        if excess <= 0:
            break
        excess -= each.size
        each.remove()
        folder.forget()


def _unasked(folder: Folder) -> list[Cached]:
    found = []
    for part in folder.stored(UNASKED_SUFFIX):
        with suppress(OSError):  # It is not built yet, or another process has just removed it.
            needed_at = folder.path_of(part, UNASKED_SUFFIX).stat().st_mtime_ns
            size = folder.path_of(part).stat().st_size
            found.append(Cached(needed_at, size, partial(_remove, folder, part)))
    return found


def _remove(folder: Folder, part: Stored) -> None:
    with suppress(OSError):
        folder.path_of(part).unlink()
        folder.path_of(part, UNASKED_SUFFIX).unlink()

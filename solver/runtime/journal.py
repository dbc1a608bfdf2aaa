"""The results file: a line is added as each result comes, and the file is tidied at the end."""

import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from solver.reports.entries import FORMAT, VERSION, Entry, Verdict, heading, new_entry
from solver.rules import InputError
from solver.storage.files import whole_file

_KEYS = (heading("", 0, "") | new_entry(Verdict.INVALID, None)).keys()
_OPENING = f'{{"format": "{FORMAT}"'.encode()


def holds_results(head: bytes) -> bool:
    """Whether a file that starts like this is a results file."""
    return head.removeprefix(b"\xef\xbb\xbf").startswith(_OPENING)


class Journal:
    """Only one run at a time can have the file."""

    def __init__(self, path: Path) -> None:
        self._path = path
        #: Lines that could not be read, other than a last one that was cut short.
        self.damaged = 0
        if path.exists() and not path.is_file():
            raise InputError(f"{path}: --out needs an ordinary file, which it can read back")
        try:
            self._file = path.open("a+b")
        except OSError as error:
            raise self._cannot_write(error) from None
        if sys.platform != "win32":
            import fcntl

            try:
                # Unlike `flock`, this lock is not handed down to the workers.
                fcntl.lockf(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except (BlockingIOError, PermissionError):
                self._file.close()
                raise InputError(f"{path}: another xq check is writing to this file") from None
            except OSError:
                pass  # Some network file systems have no locks.

    def earlier(self) -> Iterator[tuple[Entry, str]]:
        """The results so far, with their lines. Read them all before adding any.

        Raises `InputError`, and leaves the file alone, if it is something else.
        """
        self._file.seek(0)
        results, last, entry = 0, b"\n", None
        for number, last in enumerate(self._file, 1):
            line = last.decode("utf-8-sig", "replace").strip()
            if entry := self._parse(line, number):
                results += 1
                yield entry, line
            elif line and last.endswith(b"\n"):
                self.damaged += 1
        torn = entry is None and not last.endswith(b"\n")
        ours = _OPENING.startswith(last[: len(_OPENING)])
        if not results and (self.damaged or (torn and not ours)):
            raise self._foreign(1)
        if torn:
            self._file.truncate(self._file.tell() - len(last))
        elif not last.endswith(b"\n"):
            self.add("")

    def add(self, line: str) -> None:
        try:
            self._file.write(line.encode() + b"\n")
            self._file.flush()
        except OSError as error:
            raise self._cannot_write(error) from None

    def rewrite(self, lines: Iterable[str]) -> None:
        """Replace the file, whole or not at all. Nothing can be added afterwards."""
        with whole_file(self._path) as stream:
            stream.writelines(line.encode() + b"\n" for line in lines)
            if sys.platform == "win32":
                self.close()  # Windows cannot replace a file that is open.

    def close(self) -> None:
        self._file.close()

    def _parse(self, line: str, number: int) -> Entry | None:
        try:
            entry = json.loads(line)
        except (ValueError, RecursionError):
            return None
        if not isinstance(entry, dict):
            return None
        if entry.get("format") != FORMAT:
            raise self._foreign(number)
        if entry.get("version") != VERSION:
            raise InputError(
                f"{self._path}: line {number}: these results are from a later xq; "
                f"this one reads version {VERSION}"
            )
        whole = (
            entry.keys() >= _KEYS
            and entry["verdict"] in tuple(Verdict)
            and type(entry["source"]) is str
            and type(entry["record"]) is int
            and isinstance(entry["digest"], str | None)
        )
        return entry if whole else None

    def _foreign(self, number: int) -> InputError:
        return InputError(
            f"{self._path}: line {number} is not a result of xq check, "
            "so the file is left as it is: give --out another name"
        )

    def _cannot_write(self, error: OSError) -> InputError:
        return InputError(f"{self._path}: cannot write: {error.strerror or error}")

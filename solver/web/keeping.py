"""The folder that keeps one collection on disk. Several servers may use it at once.

- `sources.zip` has the files as they were opened, and `about.json`. It is written once.
- `mends/N.json` is the mended record N, as an ordinary JSON record.
- `audit.jsonl` has a line for each result, as `xq check --out` does, with its record's `place`.
"""

import json
import os
import re
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from functools import reduce
from itertools import count
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from solver.analysis.audit.results import Entry
from solver.analysis.audit.results.reading import entry_from_json
from solver.formats import ReadOptions, Record
from solver.formats.codecs.jsonl import json_line, record_from_json, record_to_json
from solver.formats.record import BadVariation
from solver.rules import Colour, InputError, Move, Position
from solver.storage.files import blamed_on, whole_file, write_whole
from solver.text import Message
from solver.web import settings
from solver.web.settings import MB
from solver.web.sources import Sources

FORMAT, VERSION = "xq-work", 1
#: The name of a folder, which is the digest of its sources.
KEY = "[0-9a-f]{24}"
#: In a mended record: the diagram of the record that it stands for.
_ORIGINAL = "xq_mended_from"
#: In a mended record: where its variations are cut short, which a JSON record does not say.
_BAD_VARIATIONS = "xq_bad_variations"
_DAMAGE = (
    OSError,
    ValueError,
    LookupError,
    TypeError,
    EOFError,
    RuntimeError,
    BadZipFile,
    zlib.error,
)


class _Damaged(InputError):
    pass


class WorkFolder:
    """Every method raises `InputError` for a file that is damaged, or cannot be written."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._sources, self._audit = path / "sources.zip", path / "audit.jsonl"
        self._mends = path / "mends"
        self._audit_read = 0
        self._is_checked = False

    def is_written(self) -> bool:
        return os.path.exists(self._sources)  # noqa: PTH110 (it never raises)

    def about(self) -> dict[str, Any]:
        with _reading(self._sources), ZipFile(self._sources) as archive:
            about = json.loads(archive.read("about.json"))
            if about["version"] <= VERSION:
                return dict(about, name=str(about["name"]), origin=str(about["origin"]))
        raise InputError(
            Message(
                "{path} is the work of a later xq, and is left as it is.",
                code="later-version",
                path=self.path,
            )
        )

    def prepare(self, sources: Sources) -> None:
        """Before any writing: see that it has a sound copy of `sources`, and is no later xq's."""
        if not self.is_written():
            _make_room(self.path.parent, sources.size())
            self._write_sources(sources)
        elif not self._is_checked:
            try:
                self.sources()
            except _Damaged:
                _set_aside(self._sources)
                self._write_sources(sources)
        self._is_checked = True

    def sources(self) -> Sources:
        about = self.about()
        with _reading(self._sources), ZipFile(self._sources) as archive:
            side = about["reading"]["side"]
            return Sources(
                name=about["name"],
                origin=about["origin"],
                files=[(name, archive.read(str(at))) for at, name in enumerate(about["files"])],
                reading=ReadOptions(**about["reading"] | {"side": side and Colour(side)}),
                number=about["number"],
            )

    def _write_sources(self, sources: Sources) -> None:
        about = {
            "format": FORMAT,
            "version": VERSION,
            "name": sources.name,
            "origin": sources.origin,
            "files": [name for name, _ in sources.files],
            "reading": asdict(sources.reading),
            "number": sources.number,
        }
        with blamed_on(self.path):
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._audit_read = 0  # The folder may have been discarded, and its audit with it.
        with whole_file(self._sources) as stream, ZipFile(stream, "w") as archive:
            archive.writestr("about.json", json.dumps(about))
            for at, (_, data) in enumerate(sources.files):
                archive.writestr(str(at), data)

    def mend_stamps(self) -> dict[int, tuple[int, int]]:
        """For each place that has a mend, a value that changes whenever the mend does."""
        stamps = {}
        for name in _names_in(self._mends):
            if found := re.fullmatch(r"([1-9][0-9]*)\.json", name):
                with suppress(OSError):
                    status = (self._mends / name).stat()
                    stamps[int(found[1]) - 1] = status.st_ino, status.st_mtime_ns
        return stamps

    def mend(self, place: int, original: Position | None) -> Record:
        """The mend at `place`, which must have been made for the diagram `original`."""
        with _reading(self._mend(place)):
            data = json.loads(self._mend(place).read_bytes())
            if original is None or data[_ORIGINAL] != original.fen():
                raise ValueError("this is the mend of another record")
            del data[_ORIGINAL]
            cuts = data.pop(_BAD_VARIATIONS, [])
            record = record_from_json(data)
            for moves, text, reason in cuts:
                path = tuple(map(Move.of, moves))
                reduce(Position.play, path, record.position)
                record.bad_variations.append(BadVariation(path, str(text), str(reason)))
            return record

    def write_mend(self, place: int, original: Position, record: Record | None) -> None:
        """None removes the mend. A damaged one is set aside first."""
        path = self._mend(place)
        if os.path.lexists(path):
            try:
                self.mend(place, original)
            except _Damaged:
                _set_aside(path)
        if record:
            data = record_to_json(record) | {_ORIGINAL: original.fen()}
            if cuts := record.bad_variations:
                data[_BAD_VARIATIONS] = [[list(map(str, cut.path)), *cut[1:]] for cut in cuts]
            write_whole(path, json_line(data))
        else:
            with blamed_on(path):
                path.unlink(missing_ok=True)

    def new_entries(self) -> Iterator[tuple[int, Entry]]:
        """The results added since the last call. A damaged one is left to be found again."""
        with suppress(OSError), self._audit.open("rb") as stream:
            stream.seek(self._audit_read)
            for line in stream:
                if not line.endswith(b"\n"):
                    return  # Another server may still be writing it.
                self._audit_read += len(line)
                with suppress(*_DAMAGE):
                    data = json.loads(line)
                    yield int(data["place"]), entry_from_json(data)

    def add_entry(self, place: int, entry: Entry) -> None:
        # The first line end closes a line that a crash has cut short.
        line = b"\n" + json_line(entry.to_json() | {"place": place})
        with blamed_on(self._audit), self._audit.open("ab") as stream:
            stream.write(line)

    def has_work(self) -> bool:
        """Whether it holds more than a copy of the files."""
        return bool(
            set(_names_in(self.path)) - {self._sources.name, self._mends.name}
            or _names_in(self._mends)
        )

    def size_and_time(self) -> tuple[int, float]:
        """The bytes that it takes, and when it last changed."""
        size, time = 0, 0.0
        with suppress(OSError):
            for status in (path.stat() for path in self.path.rglob("*")):
                size, time = size + status.st_size, max(time, status.st_mtime)
        return size, time

    def remove_if_unused(self) -> bool:
        """Say whether it was removed. A mend that another server is only now writing keeps it."""
        if self.has_work():
            return False
        with suppress(OSError, InputError):
            self.about()  # What this xq cannot read, it cannot know to be unused.
            with suppress(FileNotFoundError):
                self._mends.rmdir()
            self._sources.unlink()
            self.path.rmdir()
            return True
        return False

    def discard(self) -> None:
        with blamed_on(self.path), suppress(FileNotFoundError):
            shutil.rmtree(self.path)

    def _mend(self, place: int) -> Path:
        return self._mends / f"{place + 1}.json"


def folders_in(path: Path) -> list[WorkFolder]:
    """The one that changed last comes first."""
    folders = [WorkFolder(path / name) for name in _names_in(path) if re.fullmatch(KEY, name)]
    return sorted(folders, key=lambda folder: -folder.size_and_time()[1])


def _make_room(path: Path, size: int) -> None:
    # Each folder counts for at least 1 MB, which bounds their number too.
    sizes = [(folder, max(folder.size_and_time()[0], MB)) for folder in folders_in(path)]
    excess = sum(each for _, each in sizes) + max(size, MB) - settings.KEPT_BYTES
    for folder, its_size in reversed(sizes):
        if excess > 0 and folder.remove_if_unused():
            excess -= its_size
    if excess > 0:
        raise InputError(
            Message(
                "the kept work would pass its limit of {most} MB. Discard some under Open.",
                code="too-large",
                most=settings.KEPT_BYTES // MB,
            )
        )


def _set_aside(path: Path) -> None:
    """Rename a damaged file, so that nothing is written over it."""
    names = (path.with_name(f"{path.name}.damaged-{number}") for number in count(1))
    with blamed_on(path):
        path.rename(next(name for name in names if not name.exists()))


def _names_in(folder: Path) -> list[str]:
    try:
        return [path.name for path in folder.iterdir()]
    except OSError:
        return []


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (InputError, *_DAMAGE):
        raise _Damaged(
            Message(
                "{path} is damaged. xq does not use it, and keeps it.", code="damaged", path=path
            )
        ) from None

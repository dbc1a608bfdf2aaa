"""The files of a collection as bytes, so that it can be read again whatever becomes of them."""

import hashlib
import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePath

from platformdirs import user_data_path

from solver.formats import BadRecord, Notation, ReadOptions, Record, read_records
from solver.formats.amending import Amended, amended
from solver.formats.codecs.zip import members
from solver.formats.common.text.lines import CHUNK
from solver.formats.detect import binary_format
from solver.formats.reading import file_holding, read_bytes, read_with_diagram
from solver.rules import InputError, Position
from solver.runtime.inputs import Inputs
from solver.text import say


@dataclass(frozen=True, slots=True, kw_only=True)
class Sources:
    #: What the page calls the collection.
    name: str
    #: The same for each version of the files: their full paths, or the name of an upload.
    origin: str
    #: The name of each file, which is only for messages, and its content.
    files: Sequence[tuple[str, bytes]]
    reading: ReadOptions = field(default_factory=ReadOptions)
    #: Only the record with this number, in each file.
    number: int | None = None

    @staticmethod
    def named(
        paths: Sequence[str], inputs: Inputs, reading: ReadOptions, number: int | None
    ) -> "Sources":
        """Those of a command line, whose `paths` gave `inputs`. A folder may hold the kept work."""
        work = work_path().resolve()
        sources = [
            source
            for source in inputs.sources
            if source in paths or not Path(source).resolve().is_relative_to(work)
        ]
        return Sources(
            name=Path(paths[0]).absolute().name if len(paths) == 1 else say("Your records"),
            origin="\n".join(map(os.path.realpath, paths)),
            files=[file for source in sources for file in _files(source, reading)],
            reading=reading,
            number=number,
        )

    def digest(self) -> str:
        """The name of the collection, in an address and on disk. It must never change."""
        reading = self.reading
        how = [reading.side, reading.strict, reading.format, reading.encoding, self.number]
        how += [reading.pages] if reading.pages else []
        contents = [hashlib.sha256(data).hexdigest() for _, data in self.files]
        text = ascii([self.origin, *map(str, how), *contents])
        return hashlib.sha256(text.encode()).hexdigest()[:24]

    def size(self) -> int:
        return sum(len(data) for _, data in self.files)

    def records(self) -> Iterator[Record | BadRecord]:
        """A file that cannot be read, or read further, gives one bad record."""
        for name, data in self.files:
            last = 0
            try:
                for record in read_bytes(data, name, self.reading):
                    last = record.number
                    if self.number in (None, last):
                        yield record
            except InputError as error:
                yield BadRecord(source=name, number=last + 1, error=str(error))

    def with_diagram(self, record: Record, diagram: Position) -> Record | BadRecord:
        """One of the records, read again as if the file had that diagram."""
        files = (each for file in self.files for each in _unpacked(*file, self.reading))
        data = next(data for name, data in files if name == record.source)
        return read_with_diagram(data, record.source, self.reading, record.number, diagram)

    def amended(self, mends: Sequence[Record], notation: Notation) -> Iterator[tuple[str, Amended]]:
        """Each file, by its name, with the mends of its records in place."""
        for file in self.files:
            for name, data in _unpacked(*file, self.reading):
                own = {record.number: record for record in mends if record.source == name}
                yield (
                    name,
                    amended(data, name, own, self.reading, notation=notation, keep_notes=True),
                )


def work_path() -> Path:
    """`XQ_WORK`, else a folder in the user's data. It is no cache: nothing can make it again."""
    chosen = os.environ.get("XQ_WORK")
    usual = user_data_path("xq", appauthor=False) / "work"
    return Path(chosen).expanduser().absolute() if chosen else usual


def _unpacked(name: str, data: bytes, reading: ReadOptions) -> list[tuple[str, bytes]]:
    """The readable files of an archive, named as their records are. Else the file itself."""
    form = binary_format(data[:CHUNK])
    if form and form.name == "zip":
        with suppress(InputError):
            found = members(data, io.BytesIO(), reading.encoding)
            files = [
                (f"{name}/{member}", each) for member, each in found if isinstance(each, bytes)
            ]
            return files or [(name, data)]
    return [(name, data)]


def _files(source: str, reading: ReadOptions) -> list[tuple[str, bytes]]:
    """One file, unless `source` is a folder in an archive."""
    archive = file_holding(source)
    files = _unpacked(archive, _content(archive), reading) if archive != source else []
    inside = [file for file in files if PurePath(file[0]).is_relative_to(source)]
    return inside or [(source, _content(source))]


def _content(source: str) -> bytes:
    if source == "-":
        return sys.stdin.buffer.read()
    if source == "start":
        return Position.start().fen().encode()
    with suppress(OSError):
        return Path(source).read_bytes()
    next(read_records(source))  # Unless it is a FEN, the reader says what is wrong.
    return source.encode()

"""Writing the corrected records of an audit: to one file, or to a folder that mirrors the input."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

from solver.analysis.audit.fixing import correct
from solver.analysis.audit.results import Entry, Finding, Verdict
from solver.formats import BadRecord, ReadOptions, Record
from solver.formats.amending import Amended, amended
from solver.formats.common.text.encoding import codec_named
from solver.formats.reading import file_holding
from solver.formats.writing import TARGETS, RecordWriter
from solver.notation import Notation
from solver.notation.moves import chosen_notation
from solver.render.audit.remedies import remedy
from solver.render.audit.sentences import sentence
from solver.render.audit.telling import Telling
from solver.rules import InputError
from solver.runtime.guard import OutputGuard
from solver.runtime.inputs import is_folder
from solver.runtime.outputs import record_file, write_copy, writer_for
from solver.text import Language, Message, current_language, say, speaking
from solver.text.phrasing import paragraph

Original = tuple[Record | BadRecord, Entry]


@dataclass(kw_only=True)
class Fixer:
    """`target` is a folder if it is one already, ends in a slash or has no extension.

    A folder gets a copy of each source in which only the corrections differ, and so does a file
    with the extension of the one source. Any other file gets the records converted.
    """

    target: str
    notation: Notation | None = None
    #: None keeps that of each file in a folder, and is UTF-8 for a single file.
    encoding: str | None = None
    changed: int = 0
    written: int = 0
    warnings: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.path = Path(self.target)
        is_new_folder = not self.path.suffix and not self.path.exists()
        self.is_folder = self.path.is_dir() or self.target.endswith(("/", os.sep)) or is_new_folder
        self._writer: RecordWriter | None = None
        self._copies: dict[str, Path] = {}
        self._expected = 0

    def plan(self, paths: Sequence[str], sources: Sequence[str], guard: OutputGuard) -> None:
        """Raise `InputError`, before any work, unless each source has a place of its own."""
        self._guard = guard
        if self.encoding:
            codec_named(self.encoding)
        if self.is_folder:
            self._plan_mirror(paths, sources)
            return
        self.encoding = self.encoding or "utf-8"
        source = Path(paths[0])
        is_like_source = source.suffix.lower() == self.path.suffix.lower() and source.is_file()
        if len(paths) == 1 and is_like_source:
            self._copies = {sources[0]: self.path}
        if not self._copies or self.path.suffix[1:].lower() in TARGETS:
            self._writer = writer_for(self.path, self.notation, self.encoding)

    def _plan_mirror(self, paths: Sequence[str], sources: Sequence[str]) -> None:
        if self.path.exists() and not self.path.is_dir():
            raise InputError(
                Message("{path}: this is a file, not a folder", code="not-a-folder", path=self.path)
            )
        files = dict.fromkeys(map(file_holding, sources))
        self._copies = {file: self.path / _mirrored_name(file, paths) for file in files}
        if len(set(self._copies.values())) < len(files):
            raise InputError(
                Message(
                    "{path}: two of the files have the same name: check the folder that holds both",
                    code="output-twice",
                    path=self.path,
                )
            )
        for path in self._copies.values():
            self._guard.derived(path, "--fix")

    def expect(self, record: Record | BadRecord) -> None:
        """Raise `InputError` as soon as there is a record that the file will have no room for."""
        self._expected += isinstance(record, Record)
        if self._writer and self._writer.layout.holds_one_record and self._expected > 1:
            raise InputError(
                Message(
                    "{path}: this format holds one record, and there are more: "
                    "give --fix a folder, or a file such as .pgn",
                    code="one-record-only",
                    path=self.path,
                )
            )

    def write(self, judged: Iterable[Original], reading: ReadOptions, is_whole: bool) -> None:
        """`is_whole` says that no record of any file is left out of `judged`."""
        if self._writer and not (self._copies and is_whole):
            self._convert(self._writer, judged)
            return
        for source, records in groupby(judged, key=lambda pair: file_holding(pair[0].source)):
            self._copy(source, records, reading)

    def _copy(self, source: str, judged: Iterable[Original], reading: ReadOptions) -> None:
        path, corrected, count = self._copies[source], {}, 0
        for count, (record, entry) in enumerate(judged, 1):
            if isinstance(record, Record) and correct_record(record, entry, self.notation):
                # Each file of an archive numbers its records from 1.
                corrected[record.number if record.source == source else count] = record
        try:
            data = Path(source).read_bytes()
        except OSError:
            self.warnings.append(_not_copied(source, count))
            return
        try:
            copy = amended(
                data,
                source,
                corrected,
                reading,
                notation=self.notation,
                encoding=self.encoding,
                keep_notes=True,
            )
        except InputError:
            if corrected:
                raise
            copy = Amended(data, b"", 0, [])  # The audit has said why it cannot be read.
        self.warnings += write_copy(path, copy, self._guard, "--fix")
        self.written += count
        self.changed += copy.changed

    def _convert(self, writer: RecordWriter, judged: Iterable[Original]) -> None:
        invalid = 0
        with record_file(self.path, writer) as add:
            for record, entry in judged:
                if entry.verdict is Verdict.INVALID:
                    invalid += 1
                    continue
                is_changed = isinstance(record, Record) and correct_record(
                    record, entry, self.notation
                )
                before = writer.written
                add(record)
                self.changed += is_changed and writer.written > before
        self.written += writer.written
        self._warn(self.path, writer.finish())
        if invalid:
            self.warnings.append(_not_copied(self.path, invalid))

    def _warn(self, path: Path, remarks: Iterable[str]) -> None:
        self.warnings += [Message("{place}: {remark}", place=path, remark=each) for each in remarks]


def correct_record(record: Record, entry: Entry, notation: Notation | None = None) -> bool:
    """Change `record` in place, with comments in its own language. False if nothing changes."""
    language = _language_of(record) if entry.findings else current_language()
    with speaking(language):
        return correct(
            record, entry, _commenter(entry, chosen_notation(notation)), say("As printed.")
        )


def _commenter(entry: Entry, notation: Notation) -> Callable[[Finding], str]:
    def comment_on(finding: Finding) -> str:
        telling = Telling(entry, notation)
        is_repaired = entry.misprint or entry.mend
        advice = remedy(telling, finding) if is_repaired and finding is entry.findings[0] else ""
        return paragraph(sentence(telling, finding), advice)

    return comment_on


def _language_of(record: Record) -> Language:
    """That of the record's own words. One without any gets the language of the run."""
    words = record.title + "".join(node.comment for node in record.root.walk())
    chinese = [letter for letter in words if "\u4e00" <= letter <= "\u9fff"]
    if not chinese:
        return Language.ENGLISH if any(map(str.isalpha, words)) else current_language()
    # GB 2312 lacks the traditional forms, and Big5 the simplified ones.
    simplified, traditional = (
        len("".join(chinese).encode(codec, "ignore")) for codec in ("gb2312", "big5")
    )
    return Language.TRADITIONAL_CHINESE if traditional > simplified else Language.CHINESE


def _mirrored_name(source: str, paths: Sequence[str]) -> Path:
    """The path below the folder that was named. Of several folders, each keeps its own name."""
    if source == "-" or not os.path.lexists(source):
        raise InputError(
            Message("--fix can mirror only files: give it the name of a file", code="usage")
        )
    for folder in map(Path, paths):
        if Path(source).is_relative_to(folder) and is_folder(str(folder)):
            below = Path(source).relative_to(folder)
            return below if len(paths) == 1 else folder.resolve().name / below
    return Path(Path(source).name)


def _not_copied(path: object, count: int) -> Message:
    return Message(
        "{path}: {count:,} invalid record could not be copied",
        plural="{path}: {count:,} invalid records could not be copied",
        code="not-copied",
        path=path,
        count=count,
    )

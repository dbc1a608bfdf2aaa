"""What `xq solve` writes: `--proof`, `--tree` and `-o`."""

import json
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Self

from solver.cli.output import warn
from solver.formats import Notation, Record
from solver.proof import Certificate, Solution
from solver.rules import InputError
from solver.runtime.outputs import refuse_to_replace
from solver.storage.files import NothingToWrite, whole_file
from solver.text import Message, say

#: Turns one mate into its part of a file.
Encoder = Callable[[Record, Solution, Certificate], bytes]


class SolutionFiles(ExitStack):
    """Opens the files before the search, so that a bad name costs no time."""

    def __init__(
        self,
        source: str,
        proof: Path | None,
        tree: Path | None,
        output: Path | None,
        notation: Notation,
        single: bool,
    ) -> None:
        super().__init__()
        paths = [path for path in (proof, tree, output) if path]
        refuse_to_replace(paths, [source])
        self.wanted = bool(paths)
        self._proof, self._tree, self._output = proof, tree, output
        self._notation, self._single = notation, single
        self._files: list[tuple[BinaryIO, Encoder]] = []
        self._mates = 0

    def __enter__(self) -> Self:
        try:
            if self._proof:
                self._files.append((self.enter_context(whole_file(self._proof)), _proof_line))
            if self._tree:
                self._open(self._tree, self._tree_encoder(self._tree))
            if self._output:
                self._open(self._output, self._record_encoder(self._output))
        except BaseException as error:
            self.__exit__(type(error), error, error.__traceback__)
            raise
        return self

    def add(self, record: Record, solution: Solution) -> None:
        if solution.certificate:
            self._mates += 1
            for stream, encode in self._files:
                stream.write(encode(record, solution, solution.certificate))

    def _open(self, path: Path, encode: Encoder) -> None:
        self._files.append((self.enter_context(self._unless_no_mate(path)), encode))

    @contextmanager
    def _unless_no_mate(self, path: Path) -> Iterator[BinaryIO]:
        with suppress(NothingToWrite), whole_file(path) as stream:
            yield stream
            if not self._mates:
                warn(say("{path} was not written: there is no proved mate to put in it", path=path))
                raise NothingToWrite

    def _tree_encoder(self, path: Path) -> Encoder:
        from solver.render.tree_export import exporter

        export = exporter(path)
        return lambda record, solution, certificate: export(certificate, self._notation).encode()

    def _record_encoder(self, path: Path) -> Encoder:
        from solver.formats.solutions import solution_record
        from solver.formats.writing import RecordWriter, format_of_path

        to = format_of_path(path)
        if to == "xqf" and not self._single:
            raise InputError(
                Message(
                    "{path}: an XQF file holds one record: choose it with --record N",
                    code="one-record-only",
                    path=path,
                )
            )
        writer = RecordWriter(to, self._notation, "utf-8")

        @self.callback
        def report_losses() -> None:
            for loss in writer.finish():
                warn(say("{path}: {loss}", path=path, loss=loss))

        def encode(record: Record, solution: Solution, certificate: Certificate) -> bytes:
            solved = solution_record(certificate, title=record.title, main_line=solution.line)
            if not solution.shortest:
                solved.mate = None  # A file's `mate` claims the exact length.
            for warning in solved.warnings:
                warn(
                    say(
                        "{source}: record {number}: {remark}",
                        source=path,
                        number=record.number,
                        remark=warning,
                    )
                )
            return writer.encode(solved)

        return encode


def _proof_line(record: Record, solution: Solution, certificate: Certificate) -> bytes:
    return json.dumps(certificate.to_json()).encode() + b"\n"

"""What `xq solve` writes: `--proof`, `--tree` and `-o`."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from solver.cli.output import warn
from solver.cli.sources import report_warnings
from solver.notation import Notation
from solver.rules import InputError
from solver.services.solve import Answer, tree_to_show
from solver.storage.files import NothingToWrite, whole_file
from solver.text import Message, say

#: Adds one answer to a file, if it has a certificate.
Add = Callable[[Answer], None]


@contextmanager
def proof_file(path: Path) -> Iterator[Add]:
    with whole_file(path) as stream:

        def add(answer: Answer) -> None:
            if certificate := answer.solution.certificate:
                stream.write(json.dumps(certificate.to_json()).encode() + b"\n")

        yield add


@contextmanager
def tree_file(path: Path, notation: Notation) -> Iterator[Add]:
    from solver.render.tree_export import exporter

    export, answers = exporter(path), list[Answer]()
    with suppress(NothingToWrite), whole_file(path) as stream:
        yield answers.append
        certificate = tree_to_show(answers[0].solution) if answers else None
        if certificate is None:
            _warn_not_written(path)
            raise NothingToWrite
        stream.write(export(certificate, notation).encode())


@contextmanager
def solutions_file(
    path: Path, notation: Notation | None, encoding: str, single: bool
) -> Iterator[Add]:
    from solver.formats.solutions import solution_record
    from solver.runtime.outputs import RecordFile

    file = RecordFile(path, notation=notation, encoding=encoding)
    if file.holds_one_record and not single:
        raise InputError(
            Message(
                "{path}: such a file holds one record: choose it with --record N",
                code="one-record-only",
                path=path,
            )
        )

    def add(answer: Answer) -> None:
        record, solution = answer.record, answer.solution
        if solution.certificate is None:
            return
        solved = solution_record(solution.certificate, title=record.title, main_line=solution.line)
        if not solution.shortest:
            solved.mate = None  # A file's `mate` claims the exact length.
        solved.source, solved.number = str(path), record.number
        report_warnings(solved)
        file.add(solved)

    with file:
        yield add
    for loss in file.losses:
        warn(say("{path}: {loss}", path=path, loss=loss))
    if not file.written:
        _warn_not_written(path)


def _warn_not_written(path: Path) -> None:
    warn(say("{path} was not written: there is no proved mate to put in it", path=path))

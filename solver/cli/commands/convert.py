"""`xq convert`."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from solver.cli import options
from solver.cli.output import Code, Outcome, complain, print_json, warn
from solver.cli.sources import refuse_to_replace, report_bad, report_warnings, selected
from solver.formats import BadRecord, Notation, ReadOptions, Record
from solver.formats.reading import find_files
from solver.formats.writing import SECOND_RECORD, TARGETS, RecordWriter, format_of_path
from solver.rules import InputError
from solver.storage.files import NothingToWrite, whole_file
from solver.text.safe import one_line


def command(
    sources: Annotated[
        list[str],
        typer.Argument(metavar="SRC...", help="Files, folders, `-`, FENs, or `start`."),
    ],
    to: Annotated[
        str | None,
        typer.Option("--to", metavar="|".join(TARGETS), help="By default, the extension of `-o`."),
    ] = None,
    output: Annotated[
        str | None,
        typer.Option("-o", "--output", metavar="FILE", help="A file, or a folder ending in `/`."),
    ] = None,
    output_encoding: Annotated[
        str, typer.Option("--output-encoding", help="For text: older viewers need gbk or big5.")
    ] = "utf-8",
    notation: options.MoveNotation = Notation.ICCS,
    as_json: options.Json = False,
    record: options.RecordNumber = None,
    side: options.Side = None,
    strict: options.Strict = False,
    form: options.Format = None,
    encoding: options.Encoding = None,
) -> None:
    """Convert puzzles and games to another format.

    Reads board text, FEN lists, EPD, JSON Lines, PGN, WXF, XQF, CBR, CBL and DhtmlXQ. Whatever
    the new format cannot hold is named on standard error; `jsonl` holds everything. A folder as
    output gets one numbered file for each record, which is how a collection becomes XQF.

    ```
    xq convert puzzle.xqf --to txt
    xq convert library.cbl -o library.pgn --notation chinese
    xq convert library.cbl --to xqf -o puzzles/
    xq convert my-xqf-folder -o all.jsonl
    ```
    """
    output = None if output == "-" else output
    to_folder = output is not None and (output.endswith(("/", os.sep)) or Path(output).is_dir())
    to = _target_format(to, None if to_folder else output, as_json)
    writer, outcome = RecordWriter(to, notation, output_encoding), Outcome()
    files = list(find_files(sources))
    reading = ReadOptions(side=side, strict=strict, format=form, encoding=encoding)
    # Where the converted records are JSON on standard output, a bad one is among them already.
    report_json = as_json and (output is not None or to != "jsonl")
    records = _records(files, reading, record, outcome, report_json)
    if output is None:
        _print(records, writer, to, output_encoding, as_json)
    elif to_folder:
        _write_folder(records, writer, to, Path(output), as_json)
    else:
        refuse_to_replace([Path(output)], files)
        _write_file(records, writer, Path(output), as_json)
    for loss in writer.finish():
        hint = "; -o FOLDER/ writes a file for each" if SECOND_RECORD in loss else ""
        warn(loss + hint)
    outcome.exit()


def _target_format(to: str | None, file: str | None, as_json: bool) -> str:
    if to is not None:
        return to.lower()
    if file is not None:
        return format_of_path(file)
    if as_json:
        return "jsonl"
    raise InputError(f"say which format to write: --to {'|'.join(TARGETS)}")


def _records(
    files: list[str], reading: ReadOptions, number: int | None, outcome: Outcome, as_json: bool
) -> Iterator[Record | BadRecord]:
    for file in files:
        try:
            for record in selected(file, reading, number):
                if isinstance(record, Record):
                    report_warnings(record)
                elif not record.is_heading:
                    report_bad(record, outcome, as_json)
                yield record
        except InputError as error:
            complain(str(error))
            outcome.add(Code.BAD_INPUT)


def _print(
    records: Iterator[Record | BadRecord],
    writer: RecordWriter,
    to: str,
    encoding: str,
    as_json: bool,
) -> None:
    terminal = sys.stdout.isatty()
    if to == "xqf" and (terminal or as_json):
        raise InputError("XQF is binary: name a file with -o")
    for record in records:
        data = writer.encode(record, alone=as_json)
        if as_json and to != "jsonl":
            _describe(record, text=data.decode(encoding, "replace"))
        elif terminal:
            lines = data.decode("utf-8" if to == "jsonl" else encoding, "replace").split("\n")
            sys.stdout.write("\n".join(map(one_line, lines)))
        else:
            sys.stdout.buffer.write(data)


def _write_file(
    records: Iterator[Record | BadRecord], writer: RecordWriter, path: Path, as_json: bool
) -> None:
    with suppress(NothingToWrite), whole_file(path) as stream:
        for record in records:
            data = writer.encode(record)
            stream.write(data)
            if as_json:
                _describe(record, file=str(path) if data else None)
        if not writer.written:
            raise NothingToWrite


def _write_folder(
    records: Iterator[Record | BadRecord],
    writer: RecordWriter,
    to: str,
    folder: Path,
    as_json: bool,
) -> None:
    if folder.is_dir() and any(file.stem.isdecimal() for file in folder.glob(f"*.{to}")):
        raise InputError(f"{folder}: it has numbered .{to} files already: name another folder")
    for count, record in enumerate(records, 1):
        path = folder / f"{count:05}.{to}"
        if data := writer.encode(record, alone=True):
            folder.mkdir(parents=True, exist_ok=True)
            with whole_file(path) as stream:
                stream.write(data)
        if as_json:
            _describe(record, file=str(path) if data else None)


def _describe(record: Record | BadRecord, **more: object) -> None:
    """Print the JSON object of a record that was converted. A bad one has had its own."""
    if shown := record if isinstance(record, Record) else record.is_heading and record.stored:
        print_json(
            {"record": shown.number, "title": shown.title, "fen": shown.position.fen(), **more}
        )

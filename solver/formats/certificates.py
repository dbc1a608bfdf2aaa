"""Files of certificates: compact, or JSON with one a line, or laid out by an editor."""

import errno
import json
import os
import sys
from collections.abc import Iterator
from io import BufferedReader
from itertools import count
from pathlib import Path
from typing import cast

from solver.formats.common.text.lines import CHUNK, Text
from solver.proof.compact import LENGTH_BYTES, MOST_BYTES, SIGNATURE, Compact, too_large
from solver.rules import InputError
from solver.text import Message
from solver.text.system import cause_of

MOST_CHARACTERS = 1 << 28


def read_documents(source: str) -> Iterator[tuple[str, object | InputError]]:
    """Yield each `Compact` or JSON value of a file or `-`, and its place. A bad one is an error."""
    name = Message("standard input") if source == "-" else source
    try:
        with Path(source).open("rb") if source != "-" else _standard_input() as stream:
            if stream.peek(1)[:1] == SIGNATURE[:1]:
                yield from _compact_ones(name, stream)
                return
            for line, text in _texts(name, Text(stream.read(CHUNK), stream, None)):
                yield _place(name, line), _parsed(text)
    except OSError as error:
        raise InputError(
            Message(
                "{path}: cannot read: {cause}", code="cannot-read", path=name, cause=cause_of(error)
            )
        ) from None


def _place(name: str, line: int) -> Message:
    return Message("{path}: line {line}", path=name, line=line)


def _standard_input() -> BufferedReader:
    if sys.stdin is None:
        raise OSError(errno.EBADF, os.strerror(errno.EBADF))
    return cast(BufferedReader, sys.stdin.buffer)


def _compact_ones(name: str, stream: BufferedReader) -> Iterator[tuple[str, Compact | InputError]]:
    """Only one is in memory at a time. Nothing can be found after a broken one."""
    for number in count(1):
        place = Message("{path}: certificate {number}", path=name, number=number)
        if not stream.peek(1):
            return
        try:
            yield place, _next_compact(stream)
        except InputError as error:
            yield place, error
            return


def _next_compact(stream: BufferedReader) -> Compact:
    signature, length = stream.read(len(SIGNATURE)), stream.read(LENGTH_BYTES)
    size = int.from_bytes(length, "little")
    if signature != SIGNATURE:
        raise InputError(
            Message("this is no certificate, or one of a later version", code="not-a-certificate")
        )
    if size > MOST_BYTES:
        raise too_large()
    if len(length) < LENGTH_BYTES or len(data := stream.read(size)) < size:
        raise InputError(Message("the file is cut short", code="not-a-certificate"))
    return Compact(data)


def _texts(name: str, file: Text) -> Iterator[tuple[int, str]]:
    """A value is one line, unless that leaves a brace open and the next line starts no other."""
    held: list[str] = []
    start = size = depth = 0
    for number, line in file.lines(MOST_CHARACTERS):
        if "\0" in line:
            raise InputError(
                Message(
                    "{place}: this is binary data, not a certificate",
                    code="not-a-certificate",
                    place=_place(name, number),
                )
            )
        if not (text := line.strip()):
            continue
        if not start and text[0] not in "{[":
            raise InputError(
                Message(
                    "{place}: not a certificate, which is a JSON object",
                    code="not-a-certificate",
                    place=_place(name, number),
                )
            )
        if held and (depth <= 0 or line.startswith('{"format"')):
            yield start, "\n".join(held)
            held = []
        if not held:
            start, size, depth = number, 0, 0
        size += len(line)
        if size > MOST_CHARACTERS:
            break
        depth += text.count("{") - text.count("}")
        held.append(text)
    if file.damage or size > MOST_CHARACTERS:
        raise InputError(
            Message(
                "{place}: longer than {most:,} characters",
                code="too-large",
                place=_place(name, file.damage.place if file.damage else start),
                most=MOST_CHARACTERS,
            )
        )
    if not held:
        raise InputError(Message("{path}: the file is empty", code="empty-file", path=name))
    yield start, "\n".join(held)


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        return InputError(
            Message("not JSON at character {character}", code="not-json", character=error.pos + 1)
        )
    except (RecursionError, ValueError):
        return InputError(
            Message(
                "not a certificate: it is nested too deeply, or has too long a number",
                code="not-a-certificate",
            )
        )

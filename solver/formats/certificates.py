"""Files of certificates: one a line, or laid out over many lines by an editor."""

import io
import json
import sys
from collections.abc import Iterator
from pathlib import Path

from solver.formats.encoding import from_start
from solver.rules import InputError

MOST_CHARACTERS = 1 << 28


def read_documents(source: str) -> Iterator[tuple[str, object | InputError]]:
    """Yield each JSON value of a file, or of `-`, with its place. A broken one is an error."""
    name = "standard input" if source == "-" else source
    try:
        with Path(source).open("rb") if source != "-" else _standard_input() as raw:
            codec = from_start(raw.peek(4096)) or "utf-8"
            for line, text in _texts(name, io.TextIOWrapper(raw, codec, "replace")):
                yield f"{name}: line {line}", _parsed(text)
    except OSError as error:
        raise InputError(f"{name}: cannot read: {error.strerror or error}") from None


def _standard_input() -> io.BufferedReader:
    return io.BufferedReader(io.FileIO(sys.stdin.fileno(), closefd=False))


def _texts(name: str, stream: io.TextIOWrapper) -> Iterator[tuple[int, str]]:
    """A value is one line, unless that leaves a brace open and the next line starts no other."""
    held: list[str] = []
    start = size = depth = 0
    for number, line in enumerate(iter(lambda: stream.readline(MOST_CHARACTERS + 1), ""), 1):
        if "\0" in line:
            raise InputError(f"{name}: line {number}: this is binary data, not a certificate")
        if not (text := line.lstrip("\ufeff").strip()):
            continue
        if not start and text[0] not in "{[":
            raise InputError(f"{name}: line {number}: not a certificate, which is a JSON object")
        if held and (depth <= 0 or line.startswith('{"format"')):
            yield start, "\n".join(held)
            held = []
        if not held:
            start, size, depth = number, 0, 0
        size += len(line)
        if size > MOST_CHARACTERS:
            raise InputError(f"{name}: line {start}: longer than {MOST_CHARACTERS:,} characters")
        depth += text.count("{") - text.count("}")
        held.append(text)
    if not held:
        raise InputError(f"{name}: the file is empty")
    yield start, "\n".join(held)


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        return InputError(f"not JSON: {error.msg.removesuffix(' at')} at character {error.pos + 1}")
    except (RecursionError, ValueError):
        return InputError("not a certificate: it is nested too deeply, or has too long a number")

"""Running a command inside the test's own process, which is many times cheaper than a new one."""

import io
import os
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from subprocess import CompletedProcess
from unittest import mock

from solver.cli.main import run
from solver.text import current_language, set_language
from tests.support import ROOT


def xq(*args, stdin="", env=None):
    """As `tests.support.xq`. Signals and closed streams still need that one."""
    arguments = [str(argument) for argument in args]
    given, out, err = _stream(stdin), _stream(), _stream()
    language = current_language()
    try:
        with (
            chdir(ROOT),
            mock.patch.dict(os.environ, {"XQ_DEBUG": "1"} | (env or {})),
            mock.patch.object(sys, "stdin", given),
            redirect_stdout(out),
            redirect_stderr(err),
        ):
            code = run(arguments)
    finally:
        set_language(language)
    return CompletedProcess(arguments, code, _written(out), _written(err))


def _stream(content=""):
    data = content.encode() if isinstance(content, str) else content
    return io.TextIOWrapper(
        io.BufferedRandom(io.BytesIO(data)), "utf-8", "backslashreplace", newline=""
    )


def _written(stream):
    stream.seek(0)
    return stream.read()

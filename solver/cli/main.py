"""The entry point."""

import gc
import io
import os
import sys
from collections.abc import Sequence

from solver.cli.app import parser_for
from solver.cli.language import language_asked_for
from solver.text import set_language

_BAD_INPUT = 2
_INTERRUPTED = 130


def main() -> None:
    # Imports, records and certificates make many objects and few cycles.
    gc.set_threshold(50_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    sys.exit(run(sys.argv[1:]))


def run(arguments: Sequence[str]) -> int:
    set_language(language_asked_for(arguments))
    try:
        try:
            parser_for(arguments)(list(arguments), prog_name="xq")
        finally:
            sys.stdout.flush()
    except SystemExit as end:
        return int(end.code or 0)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (ValueError, OSError) as error:
        # Imported late, so that `xq extras` loads none of the xiangqi code.
        from solver.cli.output import complain
        from solver.rules import InputError

        if not isinstance(error, InputError | OSError):
            raise
        complain(error)
        return _BAD_INPUT
    return 0

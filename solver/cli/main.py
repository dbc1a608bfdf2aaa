"""The entry point. Only the command that is called gets imported."""

import gc
import io
import os
import sys
from collections.abc import Iterable
from importlib import import_module
from importlib.util import find_spec
from typing import Annotated

import typer

from solver import __version__

#: Each name is a module here with a function `command`, or a group of commands `app`.
COMMANDS = (
    "solve",
    "verify",
    "analyse",
    "check",
    "explain",
    "status",
    "moves",
    "attackers",
    "show",
    "convert",
    "mine",
    "book",
    "mend",
    "compose",
    "tables",
    "judge",
    "serve",
    "engine",
    "perft",
    "extras",
)
_BAD_INPUT = 2
_INTERRUPTED = 130


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"xq {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Solve and check xiangqi puzzles, with proofs.

    Start with `xq solve puzzles/quiet-key.txt`. Every command's `--help` has examples.
    """


def build_app(names: Iterable[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        name="xq",
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode="markdown",
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_root)
    for name in names:
        if find_spec(f"solver.cli.commands.{name}") is None:
            continue
        module = import_module(f"solver.cli.commands.{name}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name)
        else:
            app.command(name)(module.command)
    return app


def main() -> None:
    # Imports, records and certificates make many objects and few cycles.
    gc.set_threshold(50_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    called = [name for name in sys.argv[1:2] if name in COMMANDS]
    try:
        try:
            build_app(called or COMMANDS)(prog_name="xq")
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (ValueError, OSError) as error:
        # Imported late, so that `xq extras` loads none of the xiangqi code.
        from solver.cli.output import complain
        from solver.rules import InputError

        if not isinstance(error, InputError | OSError):
            raise
        complain(str(error))
        sys.exit(_BAD_INPUT)

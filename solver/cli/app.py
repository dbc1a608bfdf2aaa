"""The commands as typer's application. Only the one that is called gets imported."""

import os
import sys
from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import Annotated, Any

import typer

from solver import __version__
from solver.cli import language
from solver.cli.commands import ALIASES, COMMANDS
from solver.cli.parsing import Command, Group, UsageError
from solver.text import set_language

_COMPLETION_REQUEST = "_XQ_COMPLETE"
_BAD_USAGE = 2


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"xq {__version__}")
        raise typer.Exit


def command(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Solve and check xiangqi puzzles, with proofs.

    Start with `xq solve puzzles/quiet-key.txt`. Every command's `--help` has examples.
    """


def call(arguments: Sequence[str]) -> int:
    """Parse `arguments` and run their command. Typer's own `main` would exit with 1 at times."""
    set_language(language.language_asked_for(arguments))
    root = root_command(_commands_needed(arguments))
    if _COMPLETION_REQUEST in os.environ:
        root.main(prog_name="xq")
    code = 0
    try:
        with root.make_context("xq", list(arguments)) as context:
            root.invoke(context)
    except typer.Exit as end:
        code = end.exit_code
    except UsageError as error:
        from solver.cli.usage import report_usage

        report_usage(error)
        code = _BAD_USAGE
    sys.stdout.flush()
    return code


def root_command(names: Iterable[str] = COMMANDS) -> Any:
    app = typer.Typer(
        name="xq",
        cls=Group,
        add_completion=names == COMMANDS,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(command)
    for name in names:
        module = import_module(f"solver.cli.commands.{ALIASES.get(name, name)}")
        if hasattr(module, "app"):
            for subcommand in module.app.registered_commands:
                subcommand.cls = Command
            app.add_typer(module.app, name=name, cls=Group, no_args_is_help=False)
        else:
            app.command(name, cls=Command)(module.command)
    return typer.main.get_command(app)


def _commands_needed(arguments: Sequence[str]) -> Sequence[str]:
    words = iter(arguments)
    for word in words:
        if word == language.FLAG:
            next(words, None)
        elif word in COMMANDS or word in ALIASES:
            return [word]
        elif not word.startswith(f"{language.FLAG}="):
            break
    return COMMANDS

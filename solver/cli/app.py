"""The commands as typer's application. Only the one that is called gets imported."""

from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from importlib.util import find_spec
from typing import Annotated, Any

import typer

from solver import __version__
from solver.cli import language
from solver.cli.commands import ALIASES, COMMANDS
from solver.cli.help import translate_help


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


def build_app(names: Iterable[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        name="xq",
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode="markdown",
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(command)
    for name in names:
        module_name = f"solver.cli.commands.{ALIASES.get(name, name)}"
        if find_spec(module_name) is None:
            continue
        module = import_module(module_name)
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name)
        else:
            app.command(name)(module.command)
    return app


def parser_for(arguments: Sequence[str]) -> Any:
    """The root command, with as much below it as `arguments` need, in the current language."""
    root = typer.main.get_command(build_app(_commands_needed(arguments)))
    for each in _with_subcommands(root):
        if not any(language.FLAG in option.opts for option in each.params):
            each.params.append(language.language_option())
        translate_help(each)
    return root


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


def _with_subcommands(parent: Any) -> Iterator[Any]:
    yield parent
    for child in getattr(parent, "commands", {}).values():
        yield from _with_subcommands(child)

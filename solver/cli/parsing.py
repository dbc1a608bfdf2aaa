"""Typer's commands, with help and usage errors in the reader's language."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any, cast

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

from solver.cli.output import Code
from solver.cli.values import value_type
from solver.text import say


class UsageError(typer.TyperException):
    def __init__(self, message: str, context: typer.Context) -> None:
        super().__init__(message)
        self.command_path = context.command_path


class Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Typer's parser sorts the words, and `values` reads them."""
        if ctx.resilient_parsing:  # The shell asks for completions.
            return super().parse_args(ctx, args)
        with _option_errors_translated(ctx):
            given, extra, _ = self.make_parser(ctx).parse_args(args)
        if given.get("help"):
            print(self.get_help(ctx))
            raise typer.Exit
        for parameter in self.params:
            name = str(parameter.name)
            ctx.params[name] = self._value(parameter, given.get(name), ctx)
        if extra:
            refusal = say(
                "too many arguments: {extra} (a FEN, or a name with spaces, needs quotes)",
                extra=" ".join(extra),
            )
            raise UsageError(refusal, ctx)
        return []

    def get_help(self, ctx: Any) -> str:
        return _help_page(ctx)

    def _value(self, parameter: Any, given: Any, context: typer.Context) -> Any:
        is_argument = isinstance(parameter, TyperArgument)
        name = parameter.metavar if is_argument else " / ".join(parameter.opts)
        if given is None and parameter.envvar:
            given = os.environ.get(parameter.envvar) or None
        if given is None or given == ():
            if parameter.required:
                raise UsageError(say("{name} is missing", name=name), context)
            return parameter.default
        if isinstance(given, bool):
            return given
        kind = value_type(cast(Any, self.callback), parameter.name)
        try:
            return kind.read(given) if isinstance(given, str) else list(map(kind.read, given))
        except ValueError:
            raise UsageError(kind.requirement(name), context) from None


class Group(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if args in ([], ["--"]) and not ctx.resilient_parsing:
            print(self.get_help(ctx))
            raise typer.Exit(Code.BAD_INPUT)
        with _option_errors_translated(ctx):
            return super().parse_args(ctx, args)

    def get_help_option(self, ctx: Any) -> Any:
        option: Any = super().get_help_option(ctx)
        option.default = False  # Any value but a `bool` has Typer load pydantic.
        return option

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name = args[0]
        if name in self.commands or ctx.resilient_parsing:
            return super().resolve_command(ctx, args)
        if close := get_close_matches(name, self.commands, 1):
            refusal = say(
                "there is no command {name!r}; did you mean {close}?", name=name, close=close[0]
            )
            raise UsageError(refusal, ctx)
        raise UsageError(say("there is no command {name!r}", name=name), ctx)

    def get_help(self, ctx: Any) -> str:
        return _help_page(ctx)


@contextmanager
def _option_errors_translated(context: typer.Context) -> Iterator[None]:
    try:
        yield
    except typer.TyperException as error:
        flag = getattr(error, "option_name", None)
        raise UsageError(_misuse(flag, context) if flag else error.message, context) from None


def _misuse(flag: str, context: typer.Context) -> str:
    parameters: list[Any] = context.command.get_params(context)
    options = {name: each for each in parameters for name in (*each.opts, *each.secondary_opts)}
    if flag in options and options[flag].is_flag:
        return say("{flag} takes no value", flag=flag)
    if flag in options:
        return say("{flag} needs a value", flag=flag)
    if close := get_close_matches(flag, [name for name in options if name.startswith("--")], 1):
        return say("there is no option {flag}; did you mean {close}?", flag=flag, close=close[0])
    return say("there is no option {flag}", flag=flag)


def _help_page(context: typer.Context) -> str:
    from solver.cli.help_page import help_page

    return help_page(context)

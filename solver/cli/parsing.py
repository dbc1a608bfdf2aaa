"""Typer's commands, with `--lang` added, and with help and complaints that can be translated."""

from typing import Any

from typer._click.exceptions import UsageError
from typer.core import TyperCommand, TyperGroup

from solver.cli import language
from solver.text import say

__all__ = ["Command", "Group", "UsageError", "WordedError"]


class WordedError(UsageError):
    """A usage error that is already in the reader's language."""


class Command(TyperCommand):
    allow_extra_args = True  # So that it is `parse_args` here that refuses them.

    def __init__(self, *arguments: Any, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        _add_language(self)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        try:
            extra = super().parse_args(ctx, args)
        except UsageError as error:
            error.ctx = error.ctx or ctx
            raise
        if extra:
            refusal = say(
                "too many arguments: {extra} (a FEN, or a name with spaces, needs quotes)",
                extra=" ".join(extra),
            )
            raise WordedError(refusal, ctx)
        return extra

    def get_help(self, ctx: Any) -> str:
        return _help_page(ctx)


class Group(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        _add_language(self)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in self.commands:
            raise WordedError(self._no_such_command(args[0]), ctx)
        return super().resolve_command(ctx, args)

    def get_help(self, ctx: Any) -> str:
        return _help_page(ctx)

    def _no_such_command(self, name: str) -> str:
        from difflib import get_close_matches

        if close := get_close_matches(name, self.commands, 1):
            return say(
                "there is no command {name!r}; did you mean {close}?", name=name, close=close[0]
            )
        return say("there is no command {name!r}", name=name)


def _add_language(command: Command | Group) -> None:
    if not any(language.FLAG in option.opts for option in command.params):
        command.params.append(language.language_option())


def _help_page(context: Any) -> str:
    from solver.cli.help_page import help_page

    return help_page(context)

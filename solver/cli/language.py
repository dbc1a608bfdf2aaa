"""`--lang`, which every command takes, before or after its name."""

import os
from collections.abc import Sequence

import typer
from typer.core import TyperOption

from solver.text import Language, set_language
from solver.text.language import locale_language

FLAG = "--lang"


def language_asked_for(arguments: Sequence[str]) -> Language:
    """By `--lang`, `XQ_LANG` or the locale.

    It is read ahead of the parser, whose own errors and help are in that language too.
    """
    names = [os.environ.get("XQ_LANG", "")]
    for argument, following in zip(arguments, [*arguments[1:], ""], strict=False):
        if argument == "--":
            break
        if argument == FLAG:
            names.append(following)
        elif argument.startswith(f"{FLAG}="):
            names.append(argument.partition("=")[2])
    for name in reversed(names):
        if language := Language.named(name):
            return language
    return locale_language()


def language_option() -> TyperOption:
    return TyperOption(
        param_decls=["language_of_text", FLAG],
        metavar="en|zh|zh-hant",
        expose_value=False,
        callback=_speak,
        help="The language of all text. By default `XQ_LANG`, or else the locale's.",
    )


def _speak(context: object, option: object, name: str | None) -> None:
    if name is None:
        return
    language = Language.named(name)
    if language is None:
        raise typer.BadParameter(name)
    set_language(language)

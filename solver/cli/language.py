"""`--lang`, which every command takes, before or after its name."""

import os
from collections.abc import Sequence
from inspect import Parameter
from typing import Annotated

import typer

from solver.text import Language, say, set_language
from solver.text.language import locale_language

FLAG = "--lang"
OPTION = typer.Option(
    FLAG,
    metavar="|".join(Language),
    help="The language of all text. By default `XQ_LANG`, or else the locale's.",
)
PARAMETER = Parameter(
    "language", Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[Language | None, OPTION]
)


_asked_for: Language | None = None


def language_asked_for() -> Language | None:
    """By `--lang` or `XQ_LANG`. None if it is only the locale's."""
    return _asked_for


def take_language(arguments: Sequence[str]) -> list[str]:
    """Set the language by `--lang`, `XQ_LANG` or the locale, and give the other arguments.

    This comes before the parser, whose own errors and help are in that language too.
    """
    global _asked_for
    _asked_for = Language.named(os.environ.get("XQ_LANG", ""))
    set_language(_asked_for or locale_language())
    others, words = [], iter(arguments)
    for word in words:
        flag, equals, name = word.partition("=")
        if word == "--":
            others += [word, *words]
        elif flag != FLAG:
            others.append(word)
        elif language := Language.named(name if equals else next(words, "")):
            _asked_for = language
            set_language(language)
        else:
            refusal = say("{name} must be one of {choices}", name=FLAG, choices=", ".join(Language))
            raise typer.TyperException(refusal)
    return others

"""Help in the reader's language.

A command writes plain English: `help="..."` and a docstring. Each paragraph is looked up in the
catalogue. Help that has a computed part calls `say`: the language is set before a command's import.
"""

import inspect
from typing import Any

from solver.text import current_language

_FENCE = "```"


def paragraphs(text: str) -> list[str]:
    """Each paragraph of prose on one line, and each block of examples as it is."""
    found = []
    for place, part in enumerate(inspect.cleandoc(text).split(_FENCE)):
        if place % 2:
            found.append(f"{_FENCE}{part}{_FENCE}")
        else:
            found += [" ".join(prose.split()) for prose in part.split("\n\n") if prose.strip()]
    return found


def is_example(paragraph: str) -> bool:
    return paragraph.startswith(_FENCE)


def translate_help(command: Any) -> None:
    """Rewrite the help of one of typer's commands, and of its options."""
    if not current_language().is_chinese:
        return
    for part in [command, *command.params]:
        for name in ("help", "rich_help_panel", "show_default"):
            text = getattr(part, name, None)
            if isinstance(text, str):
                setattr(part, name, _translated(text))


def _translated(text: str) -> str:
    from solver.text.catalogue import translate

    language = current_language()
    return "\n\n".join(translate(part, "", language) or part for part in paragraphs(text))

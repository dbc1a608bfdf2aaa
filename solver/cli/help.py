"""Help in the reader's language.

A command writes plain English: `help="..."` and a docstring. Each paragraph is looked up in the
catalogue. Help that has a computed part calls `say`: the language is set before a command's import.
"""

import inspect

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


def example_lines(paragraph: str) -> list[str]:
    return paragraph.replace(_FENCE, "").strip().splitlines()


def translated(prose: str) -> str:
    from solver.text.catalogue import translate

    paragraph, language = " ".join(prose.split()), current_language()
    if not paragraph or not language.is_chinese:
        return paragraph
    return translate(paragraph, "", language) or paragraph

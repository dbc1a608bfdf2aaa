"""The list of `--pages`."""

import re

from solver.rules import InputError
from solver.rules.errors import quoted
from solver.text import Message
from solver.text.characters import fold


def page_ranges(text: str) -> list[tuple[int, int | None]]:
    """The first and the last page of each part of `3,7-9,20-`. Raises `InputError`."""
    ranges: list[tuple[int, int | None]] = []
    for part in re.split("[,、]", fold(text)):
        found = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:([-–~])\s*([0-9]{1,9})?\s*)?", part)
        first = int(found[1]) if found else 0
        last = first if not (found and found[2]) else int(found[3]) if found[3] else None
        if first < 1 or (last is not None and last < first):
            raise InputError(
                Message(
                    "--pages {text} is no list of pages: write one such as 3,7-9,20-",
                    code="usage",
                    text=quoted(text),
                )
            )
        ranges.append((first, last))
    return ranges


def pages_named(text: str, count: int) -> list[int]:
    """In order, and each once. Raises `InputError` for a page that is not there."""
    ranges = page_ranges(text)
    if (highest := max(last or first for first, last in ranges)) > count:
        raise InputError(
            Message(
                "there is no page {number}; it has {count}",
                code="no-such-page",
                number=highest,
                count=count,
            )
        )
    return sorted({page for first, last in ranges for page in range(first, (last or count) + 1)})

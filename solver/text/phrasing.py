"""Lists, numbered moves and widths, as every text writes them."""

from collections.abc import Sequence
from unicodedata import east_asian_width

from solver.text.language import current_language
from solver.text.message import localised, say


def with_commas(items: Sequence[str]) -> str:
    """`a, b, c`."""
    return say(", ").join(map(localised, items))


def all_of(items: Sequence[str]) -> str:
    """`a, b and c`."""
    if len(items) < 2:
        return with_commas(items)
    return say("{others} and {last}", others=with_commas(items[:-1]), last=items[-1])


def one_of(items: Sequence[str]) -> str:
    """`a, b or c`."""
    if len(items) < 2:
        return with_commas(items)
    return say("{others} or {last}", others=with_commas(items[:-1]), last=items[-1])


def numbered_turns(written: Sequence[str], first_ply: int = 0) -> list[str]:
    """The moves of a line from `first_ply` (from 0) on, as numbered pairs: `2. e5d5 c6d6`."""
    turns = []
    for ply in range(first_ply - first_ply % 2, len(written), 2):
        opening = written[ply] if ply >= first_ply else "..."
        turns.append(" ".join([f"{ply // 2 + 1}.", opening, *written[ply + 1 : ply + 2]]))
    return turns


def columns(text: str) -> int:
    """The width of `text` on a terminal.

    `xq solve` needs it, and wcwidth would add a quarter to its start (100 million instructions).
    """
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


def paragraph(*sentences: str) -> str:
    """Chinese puts no space between sentences."""
    return ("" if current_language().is_chinese else " ").join(filter(None, sentences))

"""Lining text up on a terminal, where a Chinese character takes two columns."""

from collections.abc import Iterable, Iterator

from solver.text.phrasing import columns

WIDTH = 78


def flowed(parts: Iterable[str], first: str, rest: str) -> Iterator[str]:
    """Fill lines with `parts`, which are not broken, after the given margins."""
    line, margin = "", first
    for part in parts:
        if line and columns(f"{margin}{line}  {part}") > WIDTH:
            yield margin + line
            line, margin = "", rest
        line = f"{line}  {part}" if line else part
    yield margin + line


def padded(text: str, width: int) -> str:
    return text + " " * (width - columns(text))

"""Finding the format of a file from its content."""

import re

from solver.formats import registry
from solver.formats.common.text.encoding import is_binary
from solver.formats.registry import Format
from solver.text import Message
from solver.text.characters import fold

_FOREIGN = {
    b"PK\x03\x04": Message("a ZIP archive or an office document"),
    b"\xd0\xcf\x11\xe0": Message("an old office document, such as .xls or .doc"),
    b"Rar!\x1a": Message("a RAR archive"),
    b"7z\xbc\xaf": Message("a 7z archive"),
    b"\x1f\x8b": Message("a gzip archive"),
}


def binary_format(head: bytes) -> Format | None:
    for form in registry.FORMATS:
        if isinstance(form.mark, bytes) and re.match(form.mark, head):
            return form
    return None


def foreign_kind(head: bytes) -> str | None:
    """What the file is, if it is of a well-known kind that holds no records."""
    return next((kind for start, kind in _FOREIGN.items() if head.startswith(start)), None)


def text_format(start: str) -> Format | None:
    """The format of a text, by the first line that only one format could have."""
    if start.startswith('{"') and (form := _marked_format([start[:1024]])):
        return form  # The usual large collection: the rest need not be looked at.
    lines = [bare for line in fold(start).splitlines() if (bare := line.strip())]
    if len(lines) > 100:
        lines.pop()  # It may be cut short, and half a FEN can look like a move.
    if not lines or (is_binary(start[:1024]) and is_binary(lines[0])):
        return None
    lines = [line for line in lines if not line.startswith("#") or "|" in line]
    return _marked_format(lines) or registry.format_named(_unmarked_format(lines))


def _marked_format(lines: list[str]) -> Format | None:
    marks = [(form, form.mark) for form in registry.FORMATS if isinstance(form.mark, str)]
    for index, line in enumerate(lines):
        for form, mark in marks:
            if mark and re.match(mark, line):
                recognises = getattr(form.codec, "recognises", None)
                if recognises is None or recognises(lines, index):
                    return form
    return None


def _unmarked_format(lines: list[str]) -> str:
    """Tell a list of FENs from bare moves, and from moves that have a FEN above them."""
    from solver.formats.common.text.fen_text import find_board, plain

    lines = [plain(line) for line in lines]
    others = [line for line in lines if not find_board(line) and "startpos" not in line.lower()]
    if others:
        from solver.formats.common.moves.score import has_moves

        # Before the first FEN, something like a move is more likely a title.
        listed = len(others) < len(lines)
        skip = next((n for n, line in enumerate(lines) if find_board(line)), 0)
        below = [line for line in others[skip:] if not listed or len(line) > 3]
        if any(has_moves(line) or (listed and has_moves(line.partition(":")[2])) for line in below):
            return "pgn"
    if len(others) < len(lines):
        return "fen"
    from solver.formats.common.text.board_rows import row_of
    from solver.formats.common.text.diagrams import key_of

    if any(key_of(line) or row_of(0, line).is_clear for line in lines):
        return "txt"
    if any(line.startswith('{"') for line in lines):
        return "jsonl"
    # The first position may lie beyond the lines that are looked at.
    is_table = lines[1:] and re.search(r'(?i)(?:^|[,;\t])\W*+fen"?\s*+(?:[,;\t]|$)', lines[0])
    return "csv" if is_table else ""

"""Finding the format of a file from its content."""

import re

from solver.formats.encoding import is_binary
from solver.text.characters import fold

_SIGNATURES = {b"CCBridge Record": "cbr", b"CCBridgeLibrary": "cbl", b"CCBridge\x15": "cbl"}
_FOREIGN = {
    b"PK\x03\x04": "a ZIP archive or an office document",
    b"Rar!\x1a": "a RAR archive",
    b"7z\xbc\xaf": "a 7z archive",
    b"\x1f\x8b": "a gzip archive",
    b"%PDF-": "a PDF document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_JSON = r'(?:\[\s*+)?\{\s*+"[^"]*+"\s*+:'
_TAG = r'\[\s*+\w++\s*+"'
_WXF = r"(?i)FORMAT\s++WXF|START\s*+\{"
_ROWS_NEEDED = 3


def binary_format(head: bytes) -> str | None:
    # After `XQ` comes a version, which is no printable character; a title may start with XQ too.
    if head.startswith(b"XQ") and head[2:3] < b" " and (b"\0" in head[:1024] or len(head) < 16):
        return "xqf"
    return next((name for start, name in _SIGNATURES.items() if head.startswith(start)), None)


def foreign_kind(head: bytes) -> str | None:
    """What the file is, if it is of a well-known kind that holds no records."""
    return next((kind for start, kind in _FOREIGN.items() if head.startswith(start)), None)


def text_format(start: str) -> str | None:
    """The format of a text, by the first line that only one format could have."""
    if start.startswith('{"') and re.match(_JSON, start):
        return "jsonl"
    lines = [bare for line in fold(start).splitlines() if (bare := line.strip())]
    if len(lines) > 100:
        lines.pop()  # It may be cut short, and half a FEN can look like a move.
    if not lines or (is_binary(start[:1024]) and is_binary(lines[0])):
        return None
    lines = [line for line in lines if not line.startswith("#") or "|" in line]
    return _marked_format(lines) or _plain_format(lines)


def _marked_format(lines: list[str]) -> str | None:
    rows = 0
    for index, line in enumerate(lines):
        if line[0] in "[{" and re.match(_JSON, " ".join(lines[index : index + 3])):
            return "jsonl"
        if line[0] == "[" and re.match(_TAG, line):
            return "pgn"
        if "[dhtmlxq" in line.lower():
            return "ubb"
        if line[0] in "FSfs" and re.match(_WXF, line):
            return "wxf"
        if line.count("/") < 7 and len(line) < 200:
            from solver.formats.board_rows import row_of

            row = row_of(0, line)
            rows += row.is_clear and not row.is_decoration
            if rows == _ROWS_NEEDED:
                return "txt"
    return None


def _plain_format(lines: list[str]) -> str | None:
    """Tell a list of FENs from bare moves, and from moves that have a FEN above them."""
    from solver.formats.fen_text import find_board

    others = [line for line in lines if not find_board(line) and "position startpos" not in line]
    if others:
        from solver.formats.score import has_moves

        # Before the first FEN, something like a move is more likely a title.
        listed = len(others) < len(lines)
        skip = next((n for n, line in enumerate(lines) if find_board(line)), 0)
        if any(has_moves(line) for line in others[skip:] if not listed or len(line) > 3):
            return "pgn"
    if len(others) < len(lines):
        return "fen"
    from solver.formats.board import key_of
    from solver.formats.board_rows import row_of

    if any(key_of(line) or row_of(0, line).is_clear for line in lines):
        return "txt"
    return "jsonl" if any(line.startswith('{"') for line in lines) else None

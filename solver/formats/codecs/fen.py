"""Lists with a FEN on each line: bare, `title|FEN|moves`, EPD, and engine scripts."""

import re
from collections.abc import Iterator

from solver.formats.common.draft import Damage, Draft, Trust
from solver.formats.common.fen_text import find_board, read_fen, read_field
from solver.formats.common.target import Layout, Part, Target
from solver.formats.common.text import Lines
from solver.formats.record import Record
from solver.rules import Colour, InputError
from solver.rules.errors import quoted
from solver.rules.squares import ROWS
from solver.text import Message
from solver.text.characters import fold

_ENGINE_COMMAND = (
    r"(?:ucc?i|isready|ucinewgame|stop|quit|d|(?:setoption|bestmove|banmoves|info) .*"
    r"|go(?: (?:mate|depth|nodes|\w*time|infinite|ponder|perft)\b.*)?)"
)
_START_COMMAND = r"position\s+startpos\b"
_SEPARATORS = " \t|,;:=\"'[(-"
LAYOUT = Layout(holds_headings=False)


def read(lines: Lines) -> Iterator[Draft | Damage]:
    """A line of words is the title of the next FEN, in a list that opens with such a line."""
    entries = _entries(lines)
    first, second = next(entries, None), next(entries, None)
    if first and second and not second[0]:
        first = "", first[1]  # One line of words above many FENs names the list, not its first.
    for head in (filter(None, (first, second)), entries):
        for title, item in head:
            item.title = item.title or title
            yield item


def read_typed(text: str) -> Draft | Damage | None:
    """The FEN that was typed in place of a file name, or None if the text is more like a path."""
    folded = fold(text).strip()
    board = find_board(folded)
    if board is None or "/" in folded[: board.start()]:
        return None
    if re.match(r"[._-]\w", folded[board.end() :]) or re.match(r"[^ ]*\.[A-Za-z]\w*$", folded):
        return None
    item = _read_line(text, 1)
    if item and (item.title or isinstance(item, Damage)) and not re.search('[|;:"]| /', folded):
        # What a list would take for a title is a slip here, and the strict reading names it.
        try:
            read_field(Draft(1), folded.removeprefix("position fen"))
        except InputError as error:
            return Damage(1, str(error))
    return item


def _read_line(line: str, number: int) -> Draft | Damage | None:
    """The record on one line, or None if it holds no FEN."""
    folded, draft = fold(line), Draft(number, Trust.FEN)
    try:
        if board := find_board(folded):
            draft.title = _title(line, folded[: board.start()])
            end = read_fen(draft, folded, board)
        elif "startpos" in folded and (start := re.search(_START_COMMAND, folded)):
            draft.side, end = Colour.RED, start.end()
        else:
            return None
        if folded[end:].strip(_SEPARATORS + "])"):
            _read_rest(draft, line[end:])
    except InputError as error:
        return Damage(number, str(error), draft.title)
    return draft


def _entries(lines: Lines) -> Iterator[tuple[str, Draft | Damage]]:
    title, titled, started = "", False, False
    for number, line in lines:
        bare = fold(line).strip()
        if not bare or bare.startswith(("//", ";")) or (bare[0] == "#" and "|" not in bare):
            continue
        if item := _read_line(line, number):
            yield title, item
            title, started = "", True
        elif re.fullmatch(_ENGINE_COMMAND, bare) or not any(map(str.isalnum, bare)):
            continue
        elif started and "|" in bare:
            yield (
                "",
                Damage(number, Message("{text} holds no FEN", code="no-fen", text=quoted(bare))),
            )
        elif titled or not started:
            title, titled = line.strip(), True
        else:
            yield (
                "",
                Damage(
                    number,
                    Message(
                        "{text} holds no FEN; a comment starts with #",
                        code="no-fen",
                        text=quoted(bare),
                    ),
                ),
            )


def _title(line: str, before: str) -> str:
    """The title in the folded text `before` a FEN, as `line` spells it."""
    if "|" in before:
        return line[: before.rindex("|")].strip()
    before = before.rstrip(_SEPARATORS)
    if before.lower().endswith("fen") and not before[-4:-3].isalpha():
        before = before[:-3].rstrip().removesuffix("position").rstrip(_SEPARATORS)
    return line[: len(before)].strip().strip('"')


def _read_rest(draft: Draft, rest: str) -> None:
    """Read what follows the FEN: moves, EPD operations, or a title."""
    rest = rest[len(rest) - len(fold(rest).lstrip(" \t,\"'")) :].rstrip()
    folded = fold(rest)
    if folded.startswith("#"):
        return
    if folded.count("/") >= ROWS - 1 and '"' not in folded:
        raise InputError(
            Message("there are two FENs on the line: give each its own", code="two-fens")
        )
    if re.match(r"(?:bm|am|dm|pv|id|c[0-9]|mode)\s|[a-z]\w*+(?:\s[^;]*+)?;", folded.lstrip("; ")):
        from solver.formats.codecs.epd import read_operations

        read_operations(draft, rest[len(rest) - len(folded.lstrip("; ")) :])
        return
    from solver.formats.common import score

    if re.match(r"moves\b", folded):
        score.read_line(draft, rest[len("moves") :], draft.place)
    elif folded.startswith("|") and (draft.title or score.has_moves(rest[1:])):
        score.read_line(draft, folded[1:].partition("|")[0], draft.place)
    elif score.has_moves(rest):
        score.read_line(draft, rest, draft.place)
    elif re.match(r"\w", folded) and folded.isascii() and len(folded.split()[0]) < 3:
        raise InputError(
            Message("unexpected {text} after the FEN", code="bad-fen", text=quoted(rest))
        )
    elif draft.title:
        draft.root.comment = rest.strip(_SEPARATORS)
    else:
        draft.title = rest.lstrip("|;/ \t").strip('"')


def write(record: Record, target: Target) -> bytes:
    target.drop(record, *Part)
    return target.text(record.position.fen() + "\n")

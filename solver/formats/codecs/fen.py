"""Lists with a FEN on each line: bare, `title|FEN|moves`, links, annoFEN and engine scripts."""

import re
from collections import deque
from collections.abc import Iterator, Mapping
from itertools import chain, islice

from solver.formats.common.draft import Damage, Draft, Trust
from solver.formats.common.target import Change, Layout, Part, Target
from solver.formats.common.text.fen_text import find_board, plain, read_fen, read_field
from solver.formats.common.text.lines import Lines
from solver.formats.common.text.remarks import with_remarks
from solver.formats.common.text.sides import side_named, side_stated
from solver.formats.record import MovesRole, Record
from solver.rules import Colour, InputError
from solver.rules.errors import quoted
from solver.rules.squares import ROWS
from solver.text import Message
from solver.text.characters import fold

_ENGINE_COMMAND = (
    r"(?:ucc?i|isready|ucinewgame|stop|quit|d|(?:setoption|bestmove|banmoves|info) .*"
    r"|go(?: (?:mate|depth|nodes|\w*time|infinite|ponder|perft)\b.*)?)"
)
_START_COMMAND = r"(?i)(?:position\s+|^\s*)startpos\b"
_OPERATIONS = r"(?i:bm|am|dm|pv|id|c[0-9]|mode|eval|ce|acd)\s|[a-z]\w*+(?:\s[^;]*+)?;"
#: After moves. A `#` before a result, a bracket or the end means mate; one in braces is text.
_REMARK = r"(?<!\S)#(?!\s*+(?:[01]-[01]|[*(){]|$))(?=[^{}]*+(?:\{|$)).*"
_SEPARATORS = " \t|,;:=\"'[(-"
_MOST_WORDS = 5
_PARTS = tuple(part for part in Part if part not in (Part.MOVE_COMMENTS, Part.UNCOMMON_TAGS))
LAYOUT = Layout(holds_headings=False, drops=_PARTS)


def read(lines: Lines) -> Iterator[Draft | Damage]:
    return with_remarks(_titled, lines, _is_comment)


def _is_comment(bare: str) -> bool:
    return bare.startswith(("//", ";")) or (bare.startswith("#") and "|" not in bare)


def _titled(lines: Lines) -> Iterator[Draft | Damage]:
    """A line of words is the title of the next FEN, in a list that opens with such a line."""
    entries = _entries(lines)
    opening = list(islice(entries, 2))
    name_of_list: list[str] = []
    if len(opening) == 2 and not opening[1][0] and not all(map(side_stated, opening[0][0])):
        # Words above the first of many FENs alone name the list.
        name_of_list, opening[0] = opening[0][0], ([], opening[0][1])
        if isinstance(opening[0][1], Draft):
            opening[0][1].remarks += name_of_list
    for words, item in chain(opening, entries):
        titles = [line for line in words if not side_stated(line)]
        item.title = item.title or (titles[-1] if titles else "")
        if isinstance(item, Draft) and (words or item.side_assumed):
            item.remarks += [line for line in titles if line != item.title]
            for line in reversed(name_of_list + words):
                item.hear(line)
        yield item


def read_typed(text: str) -> Draft | Damage | None:
    """The FEN that was typed in place of a file name, or None if the text is more like a path."""
    if (spelt := plain(text)) != text:
        return _read_line(spelt, 1)
    folded = fold(text).strip()
    if not re.match(_START_COMMAND + r"(?:\s|$)", folded) and _is_like_a_path(folded):
        return None
    item = _read_line(text, 1)
    if isinstance(item, Draft) and item.role is MovesRole.UNCLEAR:
        item.role = MovesRole.HISTORY
    if item and side_stated(item.title):
        return item
    if item and (item.title or isinstance(item, Damage)) and not re.search('[|;:"]| /', folded):
        # What a list would take for a title is a slip here, and the strict reading names it.
        try:
            read_field(Draft(1), folded.removeprefix("position fen"))
        except InputError as error:
            return Damage(1, str(error))
    return item


def _is_like_a_path(folded: str) -> bool:
    board = find_board(folded)
    if board is None or "/" in folded[: board.start()]:
        return True
    return bool(
        re.match(r"[._-]\w", folded[board.end() :]) or re.match(r"[^ ]*\.[A-Za-z]\w*$", folded)
    )


def _read_line(line: str, number: int) -> Draft | Damage | None:
    """The record on one line, or None if it holds no FEN."""
    folded, draft = fold(line), Draft(number, Trust.FEN)
    try:
        if board := find_board(folded):
            draft.title = _title(line, folded[: board.start()])
            end = read_fen(draft, folded, board)
        elif "startpos" in folded.lower() and (start := re.search(_START_COMMAND, folded)):
            draft.side, end = Colour.RED, start.end()
        else:
            return None
        if folded[end:].strip(_SEPARATORS + "])"):
            _read_rest(draft, line[end:])
        if draft.role is MovesRole.UNCLEAR and re.match(r"(?i)\s*+position\s", folded):
            draft.role = MovesRole.HISTORY
    except InputError as error:
        return Damage(number, str(error), draft.title)
    return draft


def _entries(lines: Lines) -> Iterator[tuple[list[str], Draft | Damage]]:
    """Each record, with the lines of words above it. A side may also be stated below a FEN."""
    words: deque[str] = deque(maxlen=_MOST_WORDS)
    last: tuple[list[str], Draft | Damage] | None = None
    titled, last_number = False, 0
    for number, line in lines:
        bare = fold(line).strip()
        if not bare or _is_comment(bare):
            continue
        item = _read_line(plain(line), number)
        if item is None:
            if re.fullmatch(_ENGINE_COMMAND, bare.lower()) or not any(map(str.isalnum, bare)):
                continue
            if last and side_stated(bare):
                has_side = any(map(side_stated, last[0]))
                is_below = number == last_number + 1 and not has_side
                (last[0] if is_below else words).append(line.strip())
                continue
            if last is None or (titled and "|" not in bare and "://" not in bare):
                words.append(line.strip())
                titled = True
                continue
            item = Damage(number, _no_fen(bare))
        if last:
            yield last
        last, last_number = (list(words), item), number
        words.clear()
    if last:
        yield last[0] + [line for line in words if side_stated(line)], last[1]


def _no_fen(text: str) -> Message:
    if "|" in text or "://" in text:
        return Message("{text} holds no FEN", code="no-fen", text=quoted(text))
    return Message("{text} holds no FEN; a comment starts with #", code="no-fen", text=quoted(text))


def _title(line: str, before: str) -> str:
    """The title in the folded text `before` a FEN, as `line` spells it."""
    if "|" in before:
        return line[: before.rindex("|")].strip()
    before = before.rstrip(_SEPARATORS)
    if before.lower().endswith("fen") and not before[-4:-3].isalpha():
        before = re.sub(r"(?i)position\s*+$", "", before[:-3]).rstrip(_SEPARATORS)
    return line[: len(before)].strip().strip('"')


def _read_rest(draft: Draft, rest: str) -> None:
    """Read what follows the FEN: moves, EPD operations, or a title."""
    cell = re.match(r"""[\s,;|"']*+([^,;|\t"']*+)["']?""", fold(rest))
    if cell and draft.side_assumed and (side := side_named(cell[1])):
        draft.side_hints.append((side, cell[1]))
        rest = rest[cell.end() :]
    rest = rest[len(rest) - len(fold(rest).lstrip(" \t,\"'")) :].rstrip()
    folded = fold(rest)
    if folded.startswith("#"):
        draft.hear(rest)
        draft.remark(rest)
        return
    board = find_board(re.sub(r"://\S*", "", folded))
    has_operations = re.match(_OPERATIONS, folded.lstrip("; "))
    if board and board[0].count("/") >= ROWS - 1 and not (has_operations and '"' in folded):
        raise InputError(
            Message("there are two FENs on the line: give each its own", code="two-fens")
        )
    if has_operations:
        from solver.formats.common.fields.operations import read_operations

        read_operations(draft, rest[len(rest) - len(folded.lstrip("; ")) :])
        return
    from solver.formats.common.moves import score

    if re.match(r"(?i)moves\b", folded):
        _take_score(draft, rest[len("moves") :])
        draft.role = MovesRole.UNCLEAR
    elif folded.startswith("|") and (draft.title or score.has_moves(rest[1:])):
        moves = rest[1 : 1 + len(folded[1:].partition("|")[0])]
        _take_score(draft, moves)
        draft.root.comment = draft.root.comment or rest[1 + len(moves) :].strip(_SEPARATORS)
    elif score.has_moves(rest):
        _take_score(draft, rest)
    elif _take_moves_among_words(draft, rest):
        return
    elif re.match(r"\w", folded) and folded.isascii() and len(folded.split()[0]) < 3:
        raise InputError(
            Message("unexpected {text} after the FEN", code="bad-fen", text=quoted(rest))
        )
    elif draft.title:
        draft.root.comment = rest.strip(_SEPARATORS)
    else:
        draft.title = rest.lstrip("|;/ \t").strip('"')


def _take_score(draft: Draft, text: str) -> None:
    from solver.formats.common.moves.score import read_line

    if remark := re.search(_REMARK, text):
        draft.remark(remark[0])
        text = text[: remark.start()]
    read_line(draft, text, draft.place)
    if text.strip():
        draft.locate("moves", draft.place, text.strip())


def _take_moves_among_words(draft: Draft, text: str) -> bool:
    """Find the solution after a label, or in a cell of a table that has no header."""
    from solver.formats.common.moves.move_values import moves_among_words

    if (found := moves_among_words(draft, text)) is None:
        return False
    moves, words = found
    draft.add_line(draft.root, moves, draft.place)
    if draft.title:
        draft.root.comment = words.strip(_SEPARATORS)
    else:
        draft.title = words.strip(_SEPARATORS)
    return True


def write(record: Record, target: Target) -> bytes:
    return target.text(record.position.fen() + "\n")


def amend(original: str, changes: Mapping[int, Change], target: Target) -> str:
    """A line that has no moves gets none, unless it is EPD."""
    from solver.formats.common.fields.operations import amend_operations
    from solver.formats.common.moves.movetext import amended_field
    from solver.formats.common.text.editing import EditedText, amended_fen, to_change

    text = EditedText(original)
    for draft, change in to_change(read(text.lines()), changes):
        for number, moves in draft.found.get("moves", ()):
            text.replace(number, moves, amended_field(moves, draft, change, target))
        amend_operations(text, draft, change, target)
        old, new = (record.title for record in change)
        if old and old != new:
            # The title stands in the FEN's line, or in the one above.
            text.replace(draft.place - (old not in text.line(draft.place)), old, new)
        line = text.line(draft.place)
        added = f"{new}|" if new and not old else ""
        text.replace(draft.place, line, added + amended_fen(line, change))
    return str(text)

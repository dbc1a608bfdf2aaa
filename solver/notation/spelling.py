"""Chinese, WXF and Vietnamese notation, written. All say piece, file, direction and number.

The functions take bare boards and offsets, since the reader tests every candidate with them.
"""

from typing import NamedTuple

from solver.rules import movegen
from solver.rules.pieces import PIECES
from solver.rules.squares import COLS

NUMERALS = "一二三四五六七八九"
ORDINALS = "abcdefghi"
_DIRECTIONS = {"+": "进", "-": "退", "=": "平"}
_PLACES = {2: "前后", 3: "前中后"}
_WXF_PIECES = dict(zip("KABNRCP", "KAEHRCP", strict=True))
_VIETNAMESE_PIECES = {"K": "Tg", "A": "S", "B": "T", "N": "M", "R": "X", "C": "P", "P": "B"}
_VIETNAMESE_DIRECTIONS = {"+": ".", "-": "/", "=": "-"}
_VIETNAMESE_PLACES = {2: "ts", 3: "tgs"}


class Signs(NamedTuple):
    """What a notation writes, for a script that spells moves itself."""

    pieces: dict[str, str]
    directions: dict[str, str]
    #: By how many like pieces share a file.
    places: dict[int, str]
    red_digits: str = "123456789"


def signs_of(notation: str) -> Signs:
    if notation == "chinese":
        pieces = {letter: piece.character for letter, piece in PIECES.items()}
        return Signs(pieces, _DIRECTIONS, _PLACES, NUMERALS)
    if notation == "vietnamese":
        pieces = {letter: _VIETNAMESE_PIECES[letter.upper()] for letter in PIECES}
        return Signs(pieces, _VIETNAMESE_DIRECTIONS, _VIETNAMESE_PLACES)
    pieces = {letter: _WXF_PIECES[letter.upper()] for letter in PIECES}
    return Signs(pieces, {sign: sign for sign in _DIRECTIONS}, {2: "+-"})


def file_number(at: int, red: bool) -> int:
    """Each player counts the files from their own right."""
    return COLS - at % COLS if red else at % COLS + 1


def action(letter: str, origin: int, target: int) -> tuple[str, int]:
    """The direction (`+`, `-` or `=`) and the last number of a move."""
    red = letter.isupper()
    forward = (origin // COLS - target // COLS) * (1 if red else -1)
    direction = "+" if forward > 0 else "-" if forward else "="
    along_file = origin % COLS == target % COLS
    return direction, abs(forward) if along_file else file_number(target, red)


def by_file(points: str, letter: str) -> dict[int, list[int]]:
    """Where the pieces `letter` stand: by file number, and on each file from the front."""
    red = letter.isupper()
    files: dict[int, list[int]] = {}
    at = points.find(letter)
    while at >= 0:
        pieces = files.setdefault(file_number(at, red), [])
        pieces.insert(len(pieces) if red else 0, at)
        at = points.find(letter, at + 1)
    return files


def stacked(files: dict[int, list[int]]) -> list[int]:
    """The pieces that share a file, in the order in which they are numbered."""
    return [at for _, pieces in sorted(files.items()) if len(pieces) > 1 for at in pieces]


def chinese(points: str, origin: int, target: int) -> str | None:
    """The move in simplified Chinese, or None past the ninth of several stacked pieces."""
    letter = points[origin]
    name, red = PIECES[letter].character, letter.isupper()
    digits = NUMERALS if red else "123456789"
    file, stack = _stack(points, origin, target)
    if not stack:
        head = name + digits[file_number(origin, red) - 1]
    elif stack == file and len(stack) in _PLACES:
        head = _PLACES[len(stack)][stack.index(origin)] + name
    elif stack.index(origin) < len(NUMERALS):
        head = NUMERALS[stack.index(origin)] + name
    else:
        return None
    direction, number = action(letter, origin, target)
    return head + _DIRECTIONS[direction] + digits[number - 1]


def wxf(points: str, origin: int, target: int) -> str | None:
    """The move in WXF notation, or None past the ninth of several stacked pieces."""
    letter = points[origin]
    name = _WXF_PIECES[letter.upper()]
    file_digit = file_number(origin, letter.isupper())
    file, stack = _stack(points, origin, target)
    if not stack:
        head = f"{name}{file_digit}"
    elif len(stack) == 2:
        head = name + "+-"[stack.index(origin)]
    elif (place := (file if name == "P" else stack).index(origin)) < len(ORDINALS):
        # Only soldiers may drop their letter; other pieces come here in surplus alone.
        head = f"{place + 1}{file_digit}" if name == "P" else name + ORDINALS[place]
    else:
        return None
    direction, number = action(letter, origin, target)
    return f"{head}{direction}{number}"


def vietnamese(points: str, origin: int, target: int) -> str | None:
    """The move in short Vietnamese notation, or None where it has no word for the place."""
    letter = points[origin]
    file, stack = _stack(points, origin, target)
    head = _VIETNAMESE_PIECES[letter.upper()]
    if stack:
        # The middle one of three elephants would be `Tg`, which is the general.
        if len(file) not in _VIETNAMESE_PLACES or (head == "T" and len(file) == 3):
            return None
        head += _VIETNAMESE_PLACES[len(file)][file.index(origin)]
    if not stack or stack != file:
        head += str(file_number(origin, letter.isupper()))
    direction, number = action(letter, origin, target)
    return f"{head}{_VIETNAMESE_DIRECTIONS[direction]}{number}"


def _stack(points: str, origin: int, target: int) -> tuple[list[int], list[int]]:
    """The like pieces on the mover's file, and all stacked ones. Empty if the file says enough."""
    letter = points[origin]
    files = by_file(points, letter)
    file = files[file_number(origin, letter.isupper())]
    rivals = [at for at in file if at != origin]
    if letter in "AaBb":
        # The direction tells these apart, unless one stands where no game could put it.
        played = action(letter, origin, target)
        rivals = [
            at
            for at in rivals
            if any(action(letter, at, to) == played for to in movegen.targets(points, at))
        ]
    return (file, stacked(files)) if rivals else ([], [])

"""Vietnamese notation: `P2-5`, or in words `Pháo 2 bình 5`. It is WXF with other signs.

Some moves, such as `P5.4`, have a meaning in both, so `dialect` decides for a whole line.
"""

import re
from functools import cache

from solver.text.characters import composed, unaccented

_NUMBER = r"(?:[1-9]|m\wt|hai|ba|b\wn|n\wm|s\wu|b\wy|t\wm|ch\wn)"
_PLACE = r"(?:tr\w\wc|gi\wa|sau)"
#: Finds, in running text, a move in words (where any letter may stand for a vowel with its
#: accents), or a short one that runs into the next.
IN_TEXT = (
    rf"(?i:(?:(?:ti\wn|h\wu) )?(?:t\w\wng|so\wi|ph\wo|binh|ch\wt|t\wt|xe|xa|m[aã]|s[iĩyỹ]) *+"
    rf"(?:{_PLACE} *+)?(?:{_NUMBER} *+)?(?:t\wn|ti\wn|tho\wi|l\wi|b\wnh) *+{_NUMBER}(?!\d)"
    r"|(?:tg|[xmtspb])(?:[1-9]|[tsg][1-9]?)[./-][1-9](?=(?:tg|[xmtspb])[1-9tsg]))"
)
_PIECES = {
    **dict.fromkeys(("x", "xe", "xa"), "R"),
    **dict.fromkeys(("m", "ma"), "H"),
    **dict.fromkeys(("t", "v", "tuong"), "E"),
    **dict.fromkeys(("s", "si", "sy"), "A"),
    **dict.fromkeys(("tg", "soai"), "K"),
    **dict.fromkeys(("p", "phao"), "C"),
    **dict.fromkeys(("b", "c", "binh", "tot", "chot"), "P"),
}
_PLACES = {
    **dict.fromkeys(("t", "truoc", "tien"), "+"),
    **dict.fromkeys(("g", "giua"), "="),
    **dict.fromkeys(("s", "sau", "hau"), "-"),
}
_DIRECTIONS = {
    **dict.fromkeys((".", "tan", "tien"), "+"),
    **dict.fromkeys(("/", "thoai", "lui"), "-"),
    **dict.fromkeys(("-", "binh"), "="),
}
_INITIALS = {word[0] for word in (*_PIECES, "tien", "hau")}
_NUMERALS = ("mot", "hai", "ba", "bon", "nam", "sau", "bay", "tam", "chin")


def as_wxf(move: str) -> str | None:
    """The WXF for a move without blanks, if it has the shape of a Vietnamese one."""
    if move[:1].lower() not in _INITIALS:
        return None
    # Without its accent, `sáu` (six) would be `sau` (rear).
    text = unaccented(composed(move.lower()).replace("sáu", "6"))
    parts = _pattern().fullmatch(text)
    if parts is None or not (parts[1] or parts[3] or parts[4]):
        return None
    piece, direction = _PIECES[parts[2]], _DIRECTIONS[parts[5]]
    file, last = _digit(parts[4] or ""), _digit(parts[6])
    # Only accents tell `Tướng` from `Tượng`, and no elephant moves as a general does.
    if piece == "E" and (direction == "=" or (last == "1" and file in ("4", "5", "6"))):
        piece = "K"
    return f"{_PLACES.get(parts[1] or parts[3], '')}{piece}{file}{direction}{last}"


@cache
def _pattern() -> re.Pattern[str]:
    number = "|".join(("[1-9]", *_NUMERALS))
    return re.compile(
        rf"(tien|hau)?({_any_of(_PIECES)})({_any_of(_PLACES)})?({number})?"
        rf"({_any_of(_DIRECTIONS)})({number})[+#]*"
    )


def _any_of(words: dict[str, str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


def _digit(number: str) -> str:
    return str(_NUMERALS.index(number) + 1) if number in _NUMERALS else number

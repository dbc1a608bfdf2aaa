"""The characters that Chinese keyboards and word processors put in place of ASCII, and escapes."""

import re
import unicodedata

_FOLDED = (
    {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys([*range(0x2000, 0x2010), *map(ord, "\u3000\xa0\u202f\u2060\ufeff")], ord(" "))
    | dict.fromkeys(map(ord, "‐‑‒–—―−"), ord("-"))
    | dict.fromkeys(map(ord, "“”„"), ord('"'))
)


def fold(text: str) -> str:
    """`text` with ASCII for look-alikes, and a space for what cannot be seen.

    The length stays the same, so a span found in the result can be cut from the original: that
    is how titles and comments keep their own punctuation.
    """
    return text if text.isascii() else text.translate(_FOLDED)


def composed(text: str) -> str:
    """`text` with one character for each accented Latin letter, however it was typed."""
    if text.isascii():
        return text
    return re.sub(".[\u0300-\u036f]+", lambda found: unicodedata.normalize("NFC", found[0]), text)


def unaccented(text: str) -> str:
    """Lower-case text without the accents of Vietnamese, which people often leave out."""
    if text.isascii():
        return text
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text)).replace("đ", "d")


def tidy(text: str) -> str:
    """A stored comment with plain line ends and no outer blanks. A Chinese indent stays."""
    return text.replace("\r\n", "\n").replace("\r", "\n").strip(" \t\n\0")


def escaped(text: str) -> str:
    """`text` for between the quotes of a PGN tag or an EPD operation."""
    return text.replace("\\", "\\\\").replace('"', '\\"')


def unescaped(text: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", text)

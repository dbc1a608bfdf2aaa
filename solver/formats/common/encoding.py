"""Finding the encoding of a text from its bytes."""

import codecs
import re

from solver.rules.errors import InputError, quoted
from solver.text import Message

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_WORDS = frozenset(
    "车車俥马馬傌相象仕士帅帥将將炮砲兵卒进進退平前中后後一二三四五六七八九"
    "局棋红紅黑胜勝赛賽国國杀殺残殘第先和题題谱譜"
)
#: Vietnamese for Windows writes the tone after its vowel.
_TONE_MARK = "(?i)(?<=[A-Zđ ])[aeiouyâêôăơư][\u0300-\u0323]"
#: Files are often labelled with a subset of the encoding that they use.
_SUPERSETS = {"gbk": "gb18030", "gb2312": "gb18030", "big5": "cp950"}


def codec_named(name: str) -> str:
    """The codec for a name that a user gave. Raises `InputError`."""
    try:
        codec = codecs.lookup(name).name
        "a".encode(codec).decode(codec, "replace")
    except (LookupError, ValueError):
        raise InputError(
            Message(
                "unknown encoding {name}: try utf-8, utf-16, gbk or big5",
                code="unknown-encoding",
                name=quoted(name),
            )
        ) from None
    return _SUPERSETS.get(codec, codec)


def from_start(head: bytes) -> str | None:
    """The encoding, where the first bytes settle it: by a byte-order mark, or as UTF-16."""
    for mark, codec in _MARKS:
        if head.startswith(mark):
            return codec
    sample = head[:4096]
    if sample.count(0) * 40 > len(sample):
        texts = {codec: _decoded(sample, codec) for codec in ("utf-16-le", "utf-16-be")}
        plain = {codec: len(re.findall("[\n -~]", text)) for codec, text in texts.items()}
        codec = max(plain, key=plain.__getitem__)
        if plain[codec] * 2 > sample.count(0) and not is_binary(texts[codec]):
            return codec
    return None


def guess(data: bytes) -> str:
    """The encoding of bytes that are not all ASCII. They may end inside a character."""
    text = _decoded(data, "utf-8")
    if text.count("\ufffd") * 10 <= len(text) - len(text.encode("ascii", "ignore")):
        return "utf-8"
    # Big5 nearly always decodes as GBK too, into nonsense, so it is the sense that is weighed.
    lone_bytes = len(re.findall(rb"(?<![\x80-\xff])[\x80-\xff](?![\x80-\xff])", data))
    scores = {
        "gb18030": _sense(_decoded(data, "gb18030"), "gb2312", b"\xb0\xa1", b"\xd7\xfa"),
        "cp950": _sense(_decoded(data, "cp950"), "cp950", b"\xa4\x40", b"\xc6\x7e"),
        "utf-8": _sense(text, "gb2312", b"\xb0\xa1", b"\xd7\xfa"),
        "cp1252": lone_bytes * 0.6,
        "cp1258": lone_bytes * 0.5 + 2 * len(re.findall(_TONE_MARK, _decoded(data, "cp1258"))),
    }
    return max(scores, key=scores.__getitem__)


def is_binary(text: str) -> bool:
    return len(re.findall("[\0-\x08\x0e-\x19\x1c-\x1f\ufffd]", text)) * 25 > len(text)


def _decoded(data: bytes, codec: str) -> str:
    return codecs.getincrementaldecoder(codec)("replace").decode(data)


def _sense(text: str, codec: str, first: bytes, last: bytes) -> float:
    """Points for xiangqi words, and for the everyday characters, `first` to `last` of `codec`."""
    wide = re.findall("[^\0-\x7f]", text)[:4000]
    everyday = sum(first <= character.encode(codec, "ignore") <= last for character in wide)
    # An accented letter in a Latin word and a drawn line make sense too.
    everyday += len(re.findall("(?<=[A-Za-z])[à-ỹ]|[à-ỹ](?=[a-z])", text[:8000]))
    everyday += 2 * len(re.findall("[─-╿](?= *[─-╿])", text[:8000]))
    return 3 * sum(map(_WORDS.__contains__, wide)) + everyday - 2 * wide.count("\ufffd")

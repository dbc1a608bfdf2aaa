"""PGN, and what people save in its place: bare moves, perhaps with a title and a FEN above."""

import re
from collections.abc import Iterator

from solver.formats.common import tags
from solver.formats.common.draft import Damage, Draft
from solver.formats.common.games import read_games
from solver.formats.common.target import Fate, Layout, Part, Target
from solver.formats.common.text import Lines
from solver.formats.record import MoveNode, Record
from solver.notation import Notation
from solver.rules import Colour, Position
from solver.text import Message
from solver.text.characters import escaped

_WIDTH = 80
_FORMAT_TAGS = {
    Notation.ICCS: "ICCS",
    Notation.WXF: "WXF",
    Notation.CHINESE: "Chinese",
    Notation.VIETNAMESE: "Vietnamese",
}
_RESERVED = frozenset(("game", "format", "fen", "setup", "originalevent", "mate", "unplayed"))
_FULL_WIDTH = str.maketrans("123456789", "１２３４５６７８９")
LAYOUT = Layout(between=b"\n")


def read(lines: Lines) -> Iterator[Draft | Damage]:
    return read_games(lines)


def write(record: Record, target: Target) -> bytes:
    target.drop(record, Part.EXTRA)
    lines = [
        f'[{name} "{escaped(target.one_line(value))}"]'
        for name, value in _tags(record, target).items()
    ]
    result = record.tags.get("Result", "")
    words = [*_words(record, target), result if result in tags.RESULTS.values() else "*"]
    lines += ["", *_wrapped(words), ""]
    return target.text("\n".join(lines))


def _tags(record: Record, target: Target) -> dict[str, str]:
    found = {"Game": "Chinese Chess", "Event": record.title}
    for name, value in record.tags.items():
        taken = name.lower() in _RESERVED or (name.lower() == "mode" and record.mode)
        if re.fullmatch(r"\w+", name) and not taken:
            found["OriginalEvent" if name.lower() == "event" else name] = value
        else:
            target.lose(Message("some tag names"))
    found.setdefault("Result", "*")
    if record.position != Position.start() or not record.root.children:
        found["FEN"] = f"{record.position.fen()} - - 0 1"
    return found | {"Format": _FORMAT_TAGS[target.notation]} | tags.statements(record)


def _words(record: Record, target: Target) -> Iterator[str]:
    """The score: each move, then its alternatives in brackets, then what follows it."""
    if record.root.comment:
        yield _comment(record.root.comment, target)
    # A word, or the choices in a position with its ply, and whether Black's move needs a number.
    pending: list[str | tuple[list[MoveNode], Position, int, bool]] = [
        (record.root.children, record.position, int(record.position.side is Colour.BLACK), True)
    ]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            yield item
        elif item[0]:
            (node, *others), position, ply, numbered = item
            assert node.move is not None
            number = _number(ply) if numbered or ply % 2 == 0 else ""
            yield number + _spelt(target.spell(position, node.move))
            if node.comment:
                yield _comment(node.comment, target)
            after = position.play_unchecked(node.move)
            pending.append((node.children, after, ply + 1, bool(others or node.comment)))
            for other in reversed(others):
                pending += [")", ([other], position, ply, True), "("]


def _number(ply: int) -> str:
    return f"{ply // 2 + 1}... " if ply % 2 else f"{ply // 2 + 1}. "


def _spelt(move: str) -> str:
    """A move as other programs write it in PGN: `H2-E2`, and Black's digits in full width."""
    if not move.isascii():
        return move.translate(_FULL_WIDTH)
    return f"{move[:2]}-{move[2:]}".upper() if move.islower() and move.isalnum() else move


def _comment(text: str, target: Target) -> str:
    if "{" in text or "}" in text:
        target.lose(Message("braces in comments"), Fate.FULL_WIDTH)
    return "{" + text.replace("{", "｛").replace("}", "｝") + "}"


def _wrapped(words: list[str]) -> Iterator[str]:
    line = ""
    for word in words:
        if word == ")" or line.endswith("(") or not line:
            line += word
        elif len(line) + len(word) < _WIDTH:
            line += f" {word}"
        else:
            yield line
            line = word
    yield line

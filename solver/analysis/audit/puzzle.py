"""What a record asserts: the part of it that a verdict depends on."""

import hashlib
import re
from collections.abc import Sequence
from typing import NamedTuple

from solver.formats import Record
from solver.formats.record import BadMove
from solver.proof import Mode
from solver.rules import Move, Position
from solver.rules.lines import positions_along

_DRAWN_RESULTS = frozenset({"1/2-1/2", "½-½", "1/2", "0.5-0.5", "draw", "和", "和棋", "和局"})
_STIPULATED_DRAW = re.compile("[红紅黑]先[ ,，]?和")
# 和 alone also means "and", or "harmony" in the idioms that old puzzles are named after.
_DRAW_IN_TITLE = re.compile(
    r"[先例正巧官可守弈成必难難]和|和[局棋]|(?:^|[\s(（\[【:：])和(?:$|[\s)）\]】])"
    r"|[残殘]局.*[车马炮兵卒仕士相象全]和[单双缺高低底车马炮兵卒仕士相象全]+(?:$|[\s(（])"
    r"|\b(?:and|to|a) draws?\b(?! (?:the|out|away)\b)|\bdraw(?:n|ing)? (?:study|ending)"
    r"|(?:^|[-(\[:,] ?)drawn?(?:$|[)\]])",
    re.IGNORECASE,
)
_WIN_IN_TITLE = re.compile(r"[胜勝]|\bwins?\b", re.IGNORECASE)
_START = Position.start().points


class Puzzle(NamedTuple):
    """Plain strings and numbers, which are quick to hash and to send to a worker."""

    points: str
    side: str
    mode: Mode
    #: The legal part of the printed main line in ICCS, and the move that cut it short.
    printed: tuple[str, ...]
    bad_move: BadMove | None
    #: The length, where the record states one.
    mate: int | None
    draw: bool

    @staticmethod
    def of(record: Record, mode: Mode | None) -> "Puzzle":
        """`mode` overrides the record's own."""
        position, line = record.position, record.main_line()
        return Puzzle(
            position.points,
            str(position.side),
            mode or record.mode or _mode_of(position, line),
            tuple([move.iccs for move in line]),
            record.bad_move,
            record.mate,
            record.mate is None and claims_draw(record),
        )

    def digest(self) -> str:
        """Stored with a result, to tell whether the record has changed since."""
        bad = self.bad_move
        facts = (self.points, self.side, self.mode, *self.printed, "|", self.mate, self.draw)
        text = " ".join(map(str, (*facts, *((bad.ply, bad.text) if bad else ()))))
        return hashlib.blake2b(text.encode("utf-8", "replace"), digest_size=12).hexdigest()


def ends_in_mate(along: Sequence[Position]) -> bool:
    """Whether the side that moved first has mated, in the result of `positions_along`."""
    return len(along) % 2 == 0 and not along[-1].has_legal_move()


def claims_draw(record: Record) -> bool:
    tags = {name.lower(): value for name, value in record.tags.items()}
    if tags.get("result", "").strip().lower() in _DRAWN_RESULTS:
        return True
    if _WIN_IN_TITLE.search(record.title):
        return False
    comment = record.root.comment
    stipulated = _STIPULATED_DRAW.search(comment) and not _WIN_IN_TITLE.search(comment)
    return bool(stipulated or _DRAW_IN_TITLE.search(record.title))


def why_no_puzzle(record: Record) -> str | None:
    """What a record is instead, if it is not a puzzle."""
    points, has_moves = record.position.points, bool(record.root.children or record.bad_move)
    if points == _START:
        return "a game from the starting position" if has_moves else "a heading with no diagram"
    if record.mate is not None:
        return None
    if points.count(".") == len(points) - 2 and not has_moves:
        return "a heading with only the generals on the board"
    # Odds are given by taking pieces off one side of the starting position.
    whole = points[:45] == _START[:45] or points[45:] == _START[45:]
    if whole and all(point in (".", home) for point, home in zip(points, _START, strict=True)):
        return "a game at odds, from the starting position"
    return None


def _mode_of(position: Position, line: Sequence[Move]) -> Mode:
    after_attacks = list(positions_along(position, line))[1::2]
    return Mode.CHECKS if line and all(at.is_check() for at in after_attacks) else Mode.ANY

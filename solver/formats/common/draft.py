"""What a reader finds in a file, before the rules have looked at it."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto

from solver.formats import limits
from solver.formats.common.text.sides import side_mentioned, side_named
from solver.formats.record import Details
from solver.proof import Mode
from solver.rules import Colour, InputError, Move, Position
from solver.rules.errors import quoted
from solver.text import Message
from solver.text.characters import fold

MODES = {
    **dict.fromkeys(("any", "宽紧杀", "寬緊殺"), Mode.ANY),
    **dict.fromkeys(("checks", "check", "连将杀", "連將殺", "连照", "連照"), Mode.CHECKS),
}
_MOST_HINTS = 5
_LENGTH = r"(?:mate ?)?(?:in )?[#m]?\+?([0-9]{1,9})(?:\.0+)?(?: ?moves?| ?步[杀殺]?)?"


class Unit(Enum):
    """What the places of a format count."""

    LINE = auto()
    OFFSET = auto()
    ROW = auto()
    PAGE = auto()

    def place(self, number: int) -> Message:
        if self is Unit.LINE:
            return Message("line {number}", context="of a file", number=number)
        if self is Unit.ROW:
            return Message("row {number}", context="of a sheet", number=number)
        if self is Unit.PAGE:
            return Message("page {number}", context="of a PDF", number=number)
        return Message("offset {number}", number=number)

    def at(self, number: int, remark: str) -> Message:
        return Message("{place}: {remark}", place=self.place(number), remark=remark)


class Damage(InputError):
    """What spoils a record, at a line or an offset.

    A reader yields it for one record, and raises it when nothing after it can be read.
    """

    def __init__(self, place: int, cause: str, title: str = "") -> None:
        super().__init__(cause)
        self.place = place
        self.title = title


class Trust(Enum):
    """How far a format's word on the side to move is taken."""

    #: Always.
    FULL = auto()
    #: Unless the first move is written as squares and is legal for the other side.
    FEN = auto()
    #: Only when there are no moves, and the other side is not in check.
    FLAG = auto()


class Stored:
    """A move as its file has it, at a line or an offset, with its continuations."""

    __slots__ = ("children", "comment", "marks", "move", "place")

    def __init__(self, move: Move | str = "", place: int = 0, comment: str = "") -> None:
        self.move = move
        self.place = place
        self.comment = comment
        self.marks: tuple[str, ...] = ()
        self.children: list[Stored] = []


class Draft(Details):
    """A record in the making. `place` is the line or offset at which it starts."""

    def __init__(self, place: int, trust: Trust = Trust.FULL) -> None:
        super().__init__()
        self.place = place
        self.trust = trust
        self.points = Position.start().points
        self.side: Colour | None = None
        #: Whether `side` is only the format's default, as in a FEN that ends with its board.
        self.side_assumed = False
        #: What other text says of the side to move, the most trusted first, each with its words.
        self.side_hints: list[tuple[Colour, str]] = []
        self.root = Stored()
        #: What Red's back rank is called in the moves; None if that must be found out.
        self.first_rank: int | None = None
        #: Whether the file says that its moves are in Vietnamese notation.
        self.vietnamese = False
        #: An illegal end of the main line that is kept outside the tree, with its first ply.
        self.unplayed: tuple[int, list[str]] | None = None
        #: First moves that join the tree unless it has them, in whatever notation.
        self.best_moves: list[str] = []
        #: Where `fen`, `moves` and other fields stand: each line's number and its part of the text.
        self.found: dict[str, list[tuple[int, str]]] = {}
        #: The column or the key that holds the `fen`, and that of the `moves`.
        self.names: dict[str, str] = {}
        self._moves = 0

    def locate(self, field: str, number: int, text: str) -> None:
        self.found.setdefault(field, []).append((number, text))

    def remark(self, line: str) -> None:
        """Keep a line that is otherwise passed over, without the sign that makes it a comment."""
        if text := remark_in(line):
            self.remarks.append(text)

    def add(self, parent: Stored, move: Move | str, place: int) -> Stored:
        """Add a continuation to `parent`, after those it has."""
        self._moves += 1
        if self._moves > limits.MOVES:
            raise Damage(place, limits.TOO_MANY_MOVES)
        parent.children.append(node := Stored(move, place))
        return node

    def add_line(self, parent: Stored, moves: Iterable[Move | str], place: int) -> list[Stored]:
        """Add moves that follow each other. Returns `parent` and the new nodes."""
        nodes = [parent]
        for move in moves:
            nodes.append(self.add(nodes[-1], move, place))
        return nodes

    def main_line(self) -> list[Stored]:
        line, node = [], self.root
        while node.children:
            line.append(node := node.children[0])
        return line

    def main_texts(self) -> list[str]:
        return [str(node.move) for node in self.main_line()]

    def hear(self, text: str) -> None:
        """Note what a line that is otherwise passed over says of the side or the claim."""
        # Among loose lines it is not clear whose claim this is, and a wrong one would accuse.
        if re.match(r"(?i)\s*+(?:mate|mode)\s*+:", fold(text)):
            self.warnings.append(
                Message(
                    "{text} is not taken as a claim: here it could be another record's",
                    code="unused-claim",
                    text=quoted(text.strip()),
                )
            )
        if len(self.side_hints) < _MOST_HINTS and (side := side_mentioned(text)):
            self.side_hints.append((side, text.strip()))

    def state(self, key: str, value: str) -> None:
        """Take the text of `mate`, `mode`, `side` or `unplayed`. Raises `InputError`."""
        word = fold(value).strip().lower().removesuffix(".")
        if not word:
            return
        if key == "mate":
            self._claim_length(_length(word))
        elif key == "mode":
            self.mode = MODES.get(word)
            if self.mode is None:
                raise InputError(
                    Message(
                        "unknown mode {mode}: use any or checks",
                        code="bad-mode",
                        mode=quoted(value.strip()),
                    )
                )
        elif key == "side":
            self.side, self.side_assumed = side_given(value), False
        else:
            ply, *moves = value.split()
            if not (ply.isdecimal() and len(ply) < 10 and int(ply) > 0 and moves):
                raise InputError(
                    Message(
                        "{text} is not a ply and the moves from there on",
                        code="bad-unplayed",
                        text=quoted(value),
                    )
                )
            self.unplayed = int(ply), moves

    def _claim_length(self, length: int) -> None:
        if self.mate not in (None, length):
            self.warnings.append(
                Message(
                    "mate in {first} and mate in {second} are both claimed: the second is taken",
                    code="two-claims",
                    first=self.mate,
                    second=length,
                )
            )
        self.mate = length


def until_damage(items: Iterable[Draft | Damage]) -> Iterator[Draft | Damage]:
    """The `Damage` that a reader raises becomes its last item."""
    try:
        yield from items
    except Damage as damage:
        yield damage


def remark_in(line: str) -> str:
    return re.sub(r"^[\s\ufeff]*+(?:[#＃%;；]|//)?", "", line).strip()


def side_given(text: str) -> Colour:
    """The side in a field that must hold one. Raises `InputError`."""
    if side := side_named(text):
        return side
    raise InputError(
        Message("unknown side {side}: use red or black", code="bad-side", side=quoted(text.strip()))
    )


def _length(text: str) -> int:
    if (found := re.fullmatch(_LENGTH, text)) and 1 <= int(found[1]) <= limits.MATE:
        return int(found[1])
    raise InputError(
        Message(
            "mate must be a number of moves from 1 to {most}, not {text}",
            code="bad-mate",
            most=limits.MATE,
            text=quoted(text),
        )
    )

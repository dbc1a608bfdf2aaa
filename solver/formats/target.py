"""What a writer is told, and what it tells of the things that its format cannot hold."""

from collections import Counter
from enum import StrEnum

from solver.formats.record import Record
from solver.notation import Notation, write_move
from solver.rules import InputError, Move, Position

_TRADITIONAL = str.maketrans("车马帅将进后", "車馬帥將進後")


class Part(StrEnum):
    """What a record has beside its position, as a report names it."""

    TITLE = "titles"
    MOVES = "moves"
    VARIATIONS = "variations"
    COMMENTS = "comments"
    TAGS = "tags"
    CLAIM = "the claimed mate or mode"
    EXTRA = "extra JSON keys"


class Unfit(InputError):
    """A record that the format cannot hold at all. The message says what it cannot hold."""


class Target:
    """One output in one format."""

    def __init__(self, name: str, notation: Notation, codec: str) -> None:
        self.name = name
        self.notation = notation
        self.codec = codec
        self._losses: Counter[tuple[str, str]] = Counter()
        self._current: dict[tuple[str, str], None] = {}

    def lose(self, what: str, fate: str = "dropped from") -> None:
        """Note a loss in the record that is being written."""
        self._current[what, fate] = None

    def drop(self, record: Record, *parts: Part) -> None:
        """Note the loss of each of `parts` that `record` has."""
        for part in parts:
            if _has(record, part):
                self.lose(part)

    def spell(self, position: Position, move: Move) -> str:
        text = write_move(position, move, self.notation)
        return text.translate(_TRADITIONAL) if self.codec == "cp950" else text

    def one_line(self, text: str) -> str:
        """`text` for a field that ends with its line."""
        joined = " ".join(text.splitlines())
        if joined != text:
            self.lose("line breaks in titles and tags", "replaced by spaces in")
        return joined

    def encode(self, text: str, codec: str | None = None) -> bytes:
        codec = codec or self.codec
        try:
            return text.encode(codec)
        except UnicodeError:
            self.lose(f"characters that {codec} lacks", "replaced by ? in")
            return text.encode(codec, "replace")

    def end_record(self) -> None:
        self._losses.update(self._current.keys())
        self._current.clear()

    def report(self) -> list[str]:
        return [
            f"{self.name} cannot hold {what}: {fate} {count:,} record{'s' * (count != 1)}"
            for (what, fate), count in self._losses.items()
        ]


def _has(record: Record, part: Part) -> object:
    match part:
        case Part.TITLE:
            return record.title
        case Part.MOVES:
            return record.root.children or record.bad_move
        case Part.VARIATIONS:
            return record.has_variations()
        case Part.COMMENTS:
            return any(node.comment for node in record.root.walk())
        case Part.TAGS:
            return record.tags
        case Part.CLAIM:
            return record.mate or record.mode
        case Part.EXTRA:
            return any(item != ("id", record.title) for item in record.extra.items())

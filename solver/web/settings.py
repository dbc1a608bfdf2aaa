"""What a server is started with, and the most that it accepts."""

from collections.abc import Sequence
from dataclasses import dataclass

from solver.formats import BadRecord, Record
from solver.notation import Notation
from solver.search import Budget
from solver.text import Language, Message

MB = 1 << 20

#: A pasted text or a dropped file.
UPLOAD_BYTES = 16 * MB
#: Any other request. The longest holds a tree of moves.
REQUEST_BYTES = 2 * MB
#: The moves, and twenty for each record, in all the uploads that are kept.
UPLOAD_WEIGHT = 1_000_000
#: The moves of one record that the page shows. Its address must hold them.
MOVES_SHOWN = 5_000
#: The longest that "Think longer" thinks.
MOST_SECONDS = 86_400


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    #: Time and nodes are for one position or record. Memory is for the whole server.
    budget: Budget
    #: What a page has until its user chooses. With no notation, the language brings its own.
    language: Language = Language.ENGLISH
    notation: Notation | None = None
    characters: bool = True
    #: The records of the command line, and what to call them.
    records: Sequence[Record | BadRecord] = ()
    name: str = ""


def too_large() -> Message:
    return Message(
        "The page opens files of up to {most} MB. For a larger one, run: xq serve FILE",
        code="too-large",
        most=UPLOAD_BYTES // MB,
    )

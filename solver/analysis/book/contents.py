"""The puzzles of a book with all that its page has to say, and the records that are left out."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from solver.analysis.common.plain import plain
from solver.analysis.common.puzzle import ProvedPuzzle
from solver.analysis.drills.drill import Drill, Task
from solver.rules import Colour, Move, Position
from solver.text import Message, code_of


class LeftOut(NamedTuple):
    """`verdict` is that of `xq check`, or one of the book's own. `reason` is a `Message`."""

    verdict: str
    reason: str


UNWANTED = LeftOut(
    "unwanted", Message("it is not of the length, pattern or difficulty asked for", code="unwanted")
)
BAD_LINE = LeftOut(
    "bad-line", Message("its printed solution goes wrong; xq check says where", code="bad-line")
)
OUT_OF_BUDGET = LeftOut(
    "undecided", Message("the budget ran out; a larger --time may settle it", code="out-of-budget")
)


class Continuation(NamedTuple):
    """The page's answer to a right move, and the place in `stages` of the position after it."""

    reply: Move
    stage: int


@dataclass(frozen=True, slots=True, kw_only=True)
class PageStage:
    """A position in which the student is to move. Each legal move is `right` or `wrong`."""

    position: Position
    #: The moves that keep the shortest mate, the recommended one first. `None` follows a mate.
    right: dict[Move, Continuation | None]
    #: The other moves, each with a defence that holds, where one was worked out.
    wrong: dict[Move, Move | None]
    #: The wrong moves that are quiet, where every move must check.
    barred: frozenset[Move] = frozenset()
    #: The wrong moves that mate in just one move more. Only the diagram's are looked for.
    slower: frozenset[Move] = frozenset()


@dataclass(frozen=True, kw_only=True)
class BookPuzzle(ProvedPuzzle):
    #: The diagram first. If two keys were admitted, it has two right moves.
    stages: tuple[PageStage, ...] = field(repr=False)
    #: How many plies of the record's solution lie before the diagram; 0 for a whole puzzle.
    from_ply: int = 0

    @property
    def student(self) -> Colour:
        return self.position.side


#: What a book has on each of its numbers.
Item = BookPuzzle | Drill


def choice_json(choice: Item | LeftOut) -> dict[str, Any]:
    if isinstance(choice, LeftOut):
        reason = {"reason": choice.reason, "reason_code": code_of(choice.reason)}
        return {"included": False, "verdict": choice.verdict, **reason}
    included = {
        "fen": choice.position.fen(),
        "included": True,
        "verdict": "sound",
        "mode": str(choice.mode),
        "mate": choice.mate,
        "line": plain(choice.line),
        "from_ply": 0,
        **choice.facts_json(),
    }
    if isinstance(choice, Drill):
        return included
    keys = [move.iccs for move in choice.stages[0].right]
    return included | {
        "verdict": "sound" if len(keys) == 1 else "cooked",
        "task": str(Task.MATE),
        "student": str(choice.student),
        "keys": keys,
        "from_ply": choice.from_ply,
    }


@dataclass(slots=True, kw_only=True)
class Book:
    #: In the order of the page.
    puzzles: list[Item] = field(default_factory=list)
    #: How many records were left out, by their verdicts. One that is unreadable is `invalid`.
    left_out: Counter[str] = field(default_factory=Counter)
    #: For each length whose quota could not be filled, how many puzzles are lacking.
    lacking: dict[int, int] = field(default_factory=dict)

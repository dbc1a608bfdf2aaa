"""What a book is to hold."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from solver.analysis.common.difficulty import level_named
from solver.analysis.common.puzzle import ProvedPuzzle
from solver.analysis.drills.drill import Drill
from solver.analysis.genre import Genre
from solver.analysis.patterns.catalogue import pattern_named
from solver.proof import Mode
from solver.rules import InputError, Rules
from solver.search.backends.interface import check_length
from solver.text import Message


class Order(StrEnum):
    SOURCE = "source"
    DIFFICULTY = "difficulty"
    LENGTH = "length"


@dataclass(frozen=True, slots=True, kw_only=True)
class BookPlan:
    """What a book is to hold: the flags of `xq book`. An empty collection admits all."""

    mode: Mode | None = None
    #: Those under which each record is audited. By default it is left out if both fault it.
    rules: Rules | None = None
    #: Endings become drills, and puzzles mates. By default they are told apart as in an audit.
    genre: Genre | None = None
    lengths: Collection[int] = ()
    #: How many puzzles of each length. Lengths without a quota are admitted only by `lengths`.
    quotas: Mapping[int, int] = field(default_factory=dict)
    #: Names or levels, in any language.
    patterns: Collection[str] = ()
    difficulties: Collection[str | int] = ()
    #: Whether the last moves of a longer puzzle may stand for it.
    tails: bool = False
    two_keys: bool = False
    titles: bool = True
    limit: int | None = None
    #: By default the order of the source, or the easiest first if there are quotas.
    order: Order | None = None

    def __post_init__(self) -> None:
        for length in (*self.lengths, *self.quotas):
            check_length(length, 1)
        if self.tails and not (self.lengths or self.quotas):
            raise InputError(Message("--tails needs lengths: give --mate or --quota", code="usage"))
        if self.genre == Genre.ENDING and self.wants_mates:
            raise InputError(
                Message(
                    "--mate, --quota, --pattern and --checks are for mates, not --genre ending",
                    code="usage",
                )
            )
        # From here on each has one spelling.
        object.__setattr__(self, "mode", self.mode and Mode(self.mode))
        object.__setattr__(self, "genre", self.genre and Genre(self.genre))
        object.__setattr__(self, "rules", self.rules and Rules(self.rules))
        object.__setattr__(self, "patterns", tuple(map(pattern_named, self.patterns)))
        object.__setattr__(self, "difficulties", tuple(map(level_named, self.difficulties)))

    @property
    def most_keys(self) -> int:
        return 2 if self.two_keys else 1

    @property
    def wants_mates(self) -> bool:
        """Whether it chooses by what only a mate puzzle has."""
        return bool(self.lengths or self.quotas or self.patterns) or self.mode == Mode.CHECKS

    def admits(self, puzzle: ProvedPuzzle | Drill) -> bool:
        """Whether it has one of the patterns and one of the difficulties."""
        shown = not self.patterns or any(name in self.patterns for name in puzzle.patterns)
        return shown and (not self.difficulties or puzzle.difficulty.level in self.difficulties)

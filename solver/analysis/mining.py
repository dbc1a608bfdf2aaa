"""Finding puzzles in games: positions with a forced mate that has a single key."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from solver.analysis.patterns import pattern_names
from solver.formats import MoveNode, Record
from solver.proof import Mode, Result, Solution
from solver.rules import Colour, Move, Position
from solver.rules.lines import positions_along
from solver.rules.symmetry import likeness
from solver.search import Budget, solve

#: Ruling out a mate with quiet moves costs some ten times more for each move of its length.
#: Unless a mode is asked for, longer mates than this are looked for by checks only.
QUIET_LIMIT = 3
_GAME_TAGS = ("event", "site", "date", "round", "red", "black")


@dataclass(frozen=True, slots=True, kw_only=True)
class Wanted:
    shortest: int
    longest: int
    mode: Mode | None
    #: For each search of one position.
    budget: Budget


class Game(NamedTuple):
    """The main line of a record, flat so that it can be sent to a worker."""

    source: str
    number: int
    title: str
    tags: dict[str, str]
    position: Position
    moves: list[Move]

    @staticmethod
    def of(record: Record) -> "Game":
        tags = {k: v for k, v in record.tags.items() if k.lower() in _GAME_TAGS and v}
        line = record.main_line()
        return Game(record.source, record.number, record.title, tags, record.position, line)


class Find(NamedTuple):
    solution: Solution
    patterns: list[str]
    #: How many plies of the game come before the position.
    ply: int
    #: The move of the game, if it went on.
    played: Move | None
    game: Game

    def record(self) -> Record:
        """The puzzle, titled with its place in the game."""
        solution, game = self.solution, self.game
        number = (self.ply + (game.position.side is Colour.BLACK)) // 2 + 1
        names = {name.lower(): value for name, value in game.tags.items()}
        players = " - ".join(names[side] for side in ("red", "black") if side in names)
        name = players or game.title or f"Game {game.number}"
        won = "1-0" if solution.position.side is Colour.RED else "0-1"
        root = MoveNode()
        root.extend(solution.line)
        return Record(
            position=solution.position,
            root=root,
            title=f"{name}, {solution.position.side.title()}'s move {number}",
            tags=game.tags | {"Result": won},
            mate=solution.mate,
            mode=solution.mode,
        )

    def to_json(self) -> dict[str, Any]:
        """What a record has no place for."""
        return {
            "keys": [key.iccs for key in self.solution.keys],
            "patterns": self.patterns,
            "game": {
                "source": self.game.source,
                "record": self.game.number,
                "title": self.game.title,
                "ply": self.ply,
                "played": self.played and self.played.iccs,
                "missed": self.played and self.played not in self.solution.keys,
            },
        }


class Yield(NamedTuple):
    """What one game gave."""

    finds: list[Find]
    positions: int
    undecided: int


def mine_game(wanted: Wanted, game: Game) -> Yield:
    """The puzzles of one game. A mate counts once, at the first position that qualifies."""
    finds, undecided = [], 0
    origin = game._replace(moves=[])
    # For each side: the line of a mate that is already covered, and whether the game follows it.
    covered: dict[Colour, tuple[tuple[Move, ...], bool]] = {}
    for ply, position in enumerate(positions_along(game.position, game.moves)):
        solution = _solve(position, wanted)
        line, followed = covered.pop(position.side, ((), False))
        if solution.mate is None or not (solution.shortest and solution.all_keys):
            undecided += solution.result is not Result.NO_MATE
            continue
        played = game.moves[ply] if ply < len(game.moves) else None
        # A mate that was missed and is still there a move later is the same puzzle too.
        if not followed and solution.line[::2] != line[::2]:
            if len(solution.keys) > 1 or solution.mate < wanted.shortest:
                continue
            finds.append(Find(solution, pattern_names(solution), ply, played, origin))
        covered[position.side] = solution.line, played in solution.keys
    return Yield(finds, len(game.moves) + 1, undecided)


def distinct(finds: Iterable[Find]) -> Iterator[Find]:
    """Without repeats, in any of the four forms, or puzzles that lie on another's solution."""
    first: dict[str, Find] = {}
    for find in finds:
        first.setdefault(likeness(find.solution.position).board, find)
    tails = {
        likeness(position).board
        for find in first.values()
        for position in list(positions_along(find.solution.position, find.solution.line))[2::2]
    }
    return (find for board, find in first.items() if board not in tails)


def _solve(position: Position, wanted: Wanted) -> Solution:
    if wanted.mode:
        return solve(position, wanted.mode, wanted.budget, max_mate=wanted.longest)
    quiet = solve(position, Mode.ANY, wanted.budget, max_mate=min(wanted.longest, QUIET_LIMIT))
    if quiet.result is not Result.NO_MATE or wanted.longest <= QUIET_LIMIT:
        return quiet
    return solve(position, Mode.CHECKS, wanted.budget, max_mate=wanted.longest)

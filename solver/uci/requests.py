"""The arguments of `setoption`, `position` and `go`, in both protocols."""

import re
from dataclasses import dataclass
from itertools import takewhile

from solver.proof import Mode
from solver.rules import Colour, InputError, Move, Position, Rules
from solver.rules.errors import quoted
from solver.rules.game import Game
from solver.search import Budget
from solver.search.backends.interface import MAX_MATE
from solver.search.budget import MAX_MEMORY_MB, MAX_THREADS
from solver.text import say
from solver.uci.dialects import MAX_LINES

#: For a `go` that sets no limit that a mate search is sure to reach.
DEFAULT_SECONDS = 10.0
_MOVES_TO_GO = 20
_ICCS = re.compile(r"[a-i][0-9]-?[a-i][0-9]", re.IGNORECASE)
_CLOCKS = {Colour.RED: ("wtime", "winc"), Colour.BLACK: ("btime", "binc")}


@dataclass(slots=True)
class EngineOptions:
    memory_mb: int = Budget().memory_mb
    threads: int = 1
    lines: int = 1
    mode: Mode = Mode.ANY
    milliseconds: bool = False
    #: False under `--no-cache`, which no option of the protocol undoes.
    cache: bool = True
    no_cache: bool = False
    rules: Rules = Rules.WXF

    def set(self, words: list[str]) -> None:
        """Obey `name Hash value 64` or `hashsize 64`. Unknown options are ignored."""
        match [word.lower() for word in words if word.lower() not in ("name", "value")]:
            case ["hash" | "hashsize" as name, value]:
                # In UCCI, 0 leaves the choice to the engine.
                self.memory_mb = min(_number(name, value), MAX_MEMORY_MB) or Budget().memory_mb
            case ["threads", value]:
                self.threads = min(_number("threads", value), MAX_THREADS) or 1
            case ["multipv", value]:
                self.lines = min(_number("multipv", value), MAX_LINES) or 1
            case ["checksonly", value]:
                self.mode = Mode.CHECKS if _switch("checksonly", value) else Mode.ANY
            case ["nocache", value]:
                self.no_cache = _switch("nocache", value)
            case ["rules", value]:
                self.rules = _rules(value)
            case ["usemillisec", value]:
                self.milliseconds = _switch("usemillisec", value)


@dataclass(frozen=True, slots=True, kw_only=True)
class GoCommand:
    """One `go`, with the position and the options as they stood."""

    game: Game
    #: The legal moves that may be given as the answer.
    allowed: tuple[Move, ...]
    #: How many of the best moves get a line.
    lines: int
    mode: Mode
    rules: Rules
    budget: Budget
    max_mate: int | None


def read_position(words: list[str]) -> Game:
    setup = list(takewhile(lambda word: word != "moves", words))
    match setup:
        case ["startpos"]:
            start = Position.start()
        case ["fen", *fen]:
            start = Position.from_fen(" ".join(fen))
        case [board, *_] if is_board(board):
            start = Position.from_fen(" ".join(setup))
        case _:
            raise InputError(say("write `position startpos` or `position fen FEN`"))
    return Game.of(start, words[len(setup) + 1 :])


def is_board(word: str) -> bool:
    """Whether it looks like the first field of a FEN."""
    return word.count("/") > 1


def read_moves(words: list[str]) -> list[Move]:
    """The moves with which `words` begins."""
    return [Move.of(word) for word in takewhile(_ICCS.fullmatch, words)]


def read_go(words: list[str], game: Game, banned: list[Move], options: EngineOptions) -> GoCommand:
    position = game.position
    allowed = [move for move in position.legal_moves() if move not in banned]
    if "searchmoves" in words and (only := read_moves(words[words.index("searchmoves") + 1 :])):
        allowed = [move for move in allowed if move in only]
    mate, plies, nodes = (_value(words, name) for name in ("mate", "depth", "nodes"))
    lengths = [mate or None, None if plies is None else max(1, (plies + 1) // 2)]
    seconds = _seconds(words, position.side, options)
    if "infinite" in words:
        seconds = None
    elif seconds is None and not mate and nodes is None:
        seconds = DEFAULT_SECONDS
    return GoCommand(
        game=game,
        lines=options.lines,
        allowed=tuple(allowed),
        mode=options.mode,
        rules=options.rules,
        budget=Budget(
            seconds=seconds,
            nodes=nodes,
            memory_mb=options.memory_mb,
            threads=options.threads,
            cache=options.cache and not options.no_cache,
        ),
        max_mate=min((min(length, MAX_MATE) for length in lengths if length), default=None),
    )


def _seconds(words: list[str], side: Colour, options: EngineOptions) -> float | None:
    if (movetime := _value(words, "movetime")) is not None:
        return movetime / 1000
    names, per_second = _CLOCKS[side], 1000
    if "time" in words:
        names, per_second = ("time", "increment"), 1000 if options.milliseconds else 1
    clock, increment = (_value(words, name) for name in names)
    if clock is None:
        return None
    share = clock / (_value(words, "movestogo") or _MOVES_TO_GO) + (increment or 0)
    return min(share, clock / 2) / per_second


def _value(words: list[str], name: str) -> int | None:
    if name not in words:
        return None
    text = [*words, ""][words.index(name) + 1]
    return None if text == "infinite" else _number(name, text)


def _number(name: str, text: str) -> int:
    """A whole number. Below 0 reads as 0, since board programs send clocks that have run out."""
    if not re.fullmatch(r"-?\d{1,20}", text):
        raise InputError(
            say("{name} needs a whole number, not {text}", name=quoted(name), text=quoted(text))
        )
    return max(0, int(text))


def _rules(text: str) -> Rules:
    if text not in tuple(Rules):
        raise InputError(say("rules needs wxf or chinese, not {text}", text=quoted(text)))
    return Rules(text)


def _switch(name: str, text: str) -> bool:
    if text not in ("true", "on", "false", "off"):
        raise InputError(
            say("{name} needs true or false, not {text}", name=quoted(name), text=quoted(text))
        )
    return text in ("true", "on")

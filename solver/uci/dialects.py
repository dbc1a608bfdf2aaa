"""How each protocol writes what the engine has to say."""

from typing import NamedTuple, Protocol

from solver.proof import Outcome, Value
from solver.rules import Rules
from solver.search import Budget
from solver.search.backends.interface import MAX_MATE
from solver.search.budget import MAX_MEMORY_MB, MAX_THREADS

#: No position has more legal moves.
MAX_LINES = 128
_SWITCH = "type check default false"
_OPTIONS = {
    "Hash": f"type spin default {Budget().memory_mb} min 1 max {MAX_MEMORY_MB}",
    "Threads": f"type spin default 1 min 1 max {MAX_THREADS}",
    "MultiPV": f"type spin default 1 min 1 max {MAX_LINES}",
    "ChecksOnly": _SWITCH,
    "NoCache": _SWITCH,
}
# UCCI has no word for a mate. ElephantEye scores one as this, less the plies that it takes.
_MATE_SCORE = 10_000
# A win by rule has no length. It scores less than any mate.
_RULE_SCORE = _MATE_SCORE - 2 * MAX_MATE - 1


def _options(rules: Rules) -> dict[str, str]:
    """Board programs send each default back, so that of the command line is offered."""
    return _OPTIONS | {"Rules": f"type combo default {rules} var wxf var chinese"}


class SearchInfo(NamedTuple):
    #: It never falls during a search, since some programs drop a line on which it does.
    depth: int
    nodes: int
    milliseconds: int


class Dialect(Protocol):
    no_move: str
    farewell: str

    def greeting(self, rules: Rules) -> list[str]: ...

    def remark(self, text: str) -> str: ...

    def progress(self, progress: SearchInfo) -> list[str]: ...

    def variation(self, progress: SearchInfo, outcome: Outcome, rank: int | None) -> list[str]:
        """`rank` is the line's number under MultiPV."""


class Uci:
    no_move = "bestmove (none)"
    farewell = ""

    def greeting(self, rules: Rules) -> list[str]:
        return [*(f"option name {name} {kind}" for name, kind in _options(rules).items()), "uciok"]

    def remark(self, text: str) -> str:
        return f"info string {text}"

    def progress(self, progress: SearchInfo) -> list[str]:
        return [f"info depth {progress.depth} nodes {progress.nodes} time {progress.milliseconds}"]

    def variation(self, progress: SearchInfo, outcome: Outcome, rank: int | None) -> list[str]:
        words = [f"info depth {progress.depth}"]
        if rank:
            words.append(f"multipv {rank}")
        if outcome.value and outcome.length is not None:
            words.append(f"score mate {outcome.value.score * outcome.length}")
        elif outcome.value:
            words.append(f"score cp {outcome.value.score * _RULE_SCORE}")
        words.append(f"nodes {progress.nodes} time {progress.milliseconds} {_pv(outcome)}")
        return [" ".join(words)]


class Ucci:
    no_move = "nobestmove"
    farewell = "bye"

    def greeting(self, rules: Rules) -> list[str]:
        options = {
            name.lower().replace("hash", "hashsize"): kind for name, kind in _options(rules).items()
        }
        options |= {"usemillisec": _SWITCH, "newgame": "type button"}
        return [*(f"option {name} {kind}" for name, kind in options.items()), "ucciok"]

    def remark(self, text: str) -> str:
        return f"info message {text}"

    def progress(self, progress: SearchInfo) -> list[str]:
        return [self._effort(progress), f"info depth {progress.depth}"]

    def variation(self, progress: SearchInfo, outcome: Outcome, rank: int | None) -> list[str]:
        """A line needs a score here, so a move of which nothing is proved gets none."""
        if outcome.value is None:
            return self.progress(progress)
        score = _RULE_SCORE if outcome.length is None else _MATE_SCORE - plies_to_mate(outcome)
        words = [f"info depth {progress.depth} score {outcome.value.score * score}"]
        if rank:
            words.append(f"multipv {rank}")
        return [self._effort(progress), " ".join([*words, _pv(outcome)])]

    def _effort(self, progress: SearchInfo) -> str:
        return f"info time {progress.milliseconds} nodes {progress.nodes}"


def plies_to_mate(outcome: Outcome) -> int:
    assert outcome.length is not None
    return 2 * outcome.length - 1 if outcome.value is Value.WIN else 2 * outcome.length


def _pv(outcome: Outcome) -> str:
    return " ".join(["pv", *(move.iccs for move in outcome.line)])

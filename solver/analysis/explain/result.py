"""What an explanation holds. Its lists hold proved facts only, and may be incomplete."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from solver.analysis.difficulty import grade
from solver.analysis.explain.mating_picture import mating_picture
from solver.analysis.patterns import english_name
from solver.analysis.patterns.naming import Line, line_patterns
from solver.analysis.sacrifices import sacrifices
from solver.proof import Solution
from solver.rules import Move, Status


class Threat(NamedTuple):
    """The quickest mate if the defender could pass, and every move that begins it."""

    moves: tuple[Move, ...]
    mate: int | None


class Defence(NamedTuple):
    """A reply to the key. After it, each of `answers` mates in `mate`; `line` starts at the key."""

    move: Move
    mate: int
    answers: tuple[Move, ...]
    line: Line


class Try(NamedTuple):
    move: Move
    refutation: Move


class Dual(NamedTuple):
    """After the moves `after`, each of `moves` gives the shortest mate, which is in `mate`."""

    after: Line
    moves: tuple[Move, ...]
    mate: int


@dataclass(slots=True)
class Verdict:
    """What is proved about one first move. `mate` and `no_mate_within` count that move too."""

    move: Move
    #: False for a quiet move in a puzzle where every move must check.
    allowed: bool
    works: bool | None = None
    refutations: list[Move] = field(default_factory=list)
    all_refutations: bool = False
    mate: int | None = None
    no_mate_within: int = 0
    #: Down to the mate if there is one; else the move and the defence that held longest.
    line: Line = ()

    def to_json(self) -> dict[str, Any]:
        return {
            "move": self.move.iccs,
            "works": self.works,
            "refutations": sorted(_iccs(self.refutations)),
            "all_refutations": self.all_refutations,
            "move_allowed": self.allowed,
            "move_mate": self.mate,
            "move_no_mate_within": self.no_mate_within,
            "move_line": _iccs(self.line),
        }


@dataclass(slots=True)
class Explanation:
    solution: Solution
    #: A line of `solution`'s length, chosen to show the headline pattern. It begins with the key
    #: that `threat`, `defences` and `duals` are about.
    main_line: Line = ()
    #: `None` after a check or a mate, and when unknown. It has no moves in a zugzwang.
    threat: Threat | None = None
    defences: list[Defence] = field(default_factory=list)
    tries: list[Try] = field(default_factory=list)
    duals: list[Dual] = field(default_factory=list)
    #: Chinese names, the headline first, each with a line that shows it.
    patterns: dict[str, Line] = field(default_factory=dict)
    verdict: Verdict | None = None
    #: The parts that the budget left unproved or incomplete, by their JSON keys.
    unknown: list[str] = field(default_factory=list)
    #: Whether the whole solution was searched for duals. A very large one is not.
    all_duals: bool = False

    @property
    def key_kind(self) -> str | None:
        """`checkmate`, `stalemate`, `check`, `threat`, `zugzwang`, or `quiet` if that is all."""
        if not self.main_line:
            return None
        status = self.solution.position.play_unchecked(self.main_line[0]).status()
        if status is not Status.NORMAL:
            return str(status)
        if self.threat is None:
            return "quiet"
        return "threat" if self.threat.moves else "zugzwang"

    def to_json(self) -> dict[str, Any]:
        position, line = self.solution.position, self.main_line
        difficulty = grade(replace(self.solution, line=line))
        return self.solution.to_json() | {
            "main_line": _iccs(line),
            "key_kind": self.key_kind,
            "threat": self.threat and _iccs(self.threat.moves),
            "threat_mate": self.threat and self.threat.mate,
            "defences": [self._defence(defence) for defence in self.defences],
            "tries": [{"move": t.move.iccs, "refutation": t.refutation.iccs} for t in self.tries],
            "duals": [
                {"after": _iccs(dual.after), "moves": _iccs(dual.moves), "mate": dual.mate}
                for dual in self.duals
            ],
            "all_duals": self.all_duals,
            "sacrifices": [
                {
                    "ply": s.ply + 1,
                    "piece": str(s.piece.kind),
                    "square": s.square.iccs,
                    "accepted": s.accepted,
                }
                for s in sacrifices(position, line)
            ],
            "picture": mating_picture(position, line) if line else None,
            "patterns": list(self.patterns),
            "pattern_lines": [
                {"chinese": name, "english": english_name(name), "line": _iccs(shown)}
                for name, shown in self.patterns.items()
            ],
            "difficulty": difficulty and difficulty.to_json(),
            **(self.verdict.to_json() if self.verdict else {}),
            "unknown": list(self.unknown),
        }

    def _defence(self, defence: Defence) -> dict[str, Any]:
        return {
            "move": defence.move.iccs,
            "mate": defence.mate,
            "answers": _iccs(defence.answers),
            "line": _iccs(defence.line),
            "patterns": line_patterns(self.solution.position, defence.line),
        }


def _iccs(moves: Iterable[Move]) -> list[str]:
    return [move.iccs for move in moves]

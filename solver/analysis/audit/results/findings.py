"""One thing that was proved against a record, and how much it matters."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from solver.proof.outcome import Outcome, Value
from solver.rules import Move
from solver.text import code_of


class Severity(StrEnum):
    """The worst first."""

    #: The result, a stated length or a printed move is wrong.
    ERROR = "error"
    #: A second solution, or a shorter mate than the printed one.
    FLAW = "flaw"
    NOTE = "note"

    @property
    def rank(self) -> int:
        return _RANKS[self]


_RANKS = {severity: rank for rank, severity in enumerate(Severity)}


class Code(StrEnum):
    UNREADABLE = "unreadable"
    WRONG_RESULT = "wrong-result"
    NO_MATE = "no-mate"
    SHORTER_THAN_STATED = "shorter-than-stated"
    ILLEGAL_MOVE = "illegal-move"
    QUIET_MOVE = "quiet-move"
    MISSES_MATE = "misses-mate"
    OVERLOOKED_DEFENCE = "overlooked-defence"
    RESULT_CHANGES = "result-changes"
    MISSED_MATE = "missed-mate"
    SHORTER_THAN_PRINTED = "shorter-than-printed"
    SECOND_KEY = "second-key"
    SLOWER_KEY = "slower-key"
    CLAIMS_DISAGREE = "claims-disagree"
    MARKED_MISTAKE = "marked-mistake"
    WIN_GIVEN_AWAY = "win-given-away"
    RULES_DIFFER = "rules-differ"
    RULES_UNSETTLED = "rules-unsettled"
    PAST_MOVE_LIMIT = "past-move-limit"
    NOT_BY_CHECKS = "not-by-checks"
    SLOWER_MOVE = "slower-move"
    WEAKER_DEFENCE = "weaker-defence"
    REPETITION = "repetition"
    DUAL = "dual"
    ILLEGAL_VARIATION = "illegal-variation"
    WRONG_COMMENT = "wrong-comment"
    REFUTING_VARIATION = "refuting-variation"
    COMMENT_RULES = "comment-rules"
    FALSE_MARK = "false-mark"


_SEVERITIES = {
    Code.UNREADABLE: Severity.ERROR,
    Code.WRONG_RESULT: Severity.ERROR,
    Code.NO_MATE: Severity.ERROR,
    Code.SHORTER_THAN_STATED: Severity.ERROR,
    Code.ILLEGAL_MOVE: Severity.ERROR,
    Code.QUIET_MOVE: Severity.ERROR,
    Code.MISSES_MATE: Severity.ERROR,
    Code.OVERLOOKED_DEFENCE: Severity.ERROR,
    Code.RESULT_CHANGES: Severity.ERROR,
    Code.MISSED_MATE: Severity.ERROR,
    Code.ILLEGAL_VARIATION: Severity.ERROR,
    Code.WRONG_COMMENT: Severity.ERROR,
    Code.REFUTING_VARIATION: Severity.ERROR,
    Code.SHORTER_THAN_PRINTED: Severity.FLAW,
    Code.SECOND_KEY: Severity.FLAW,
}
_WITH_A_PATH = frozenset(
    {
        Code.ILLEGAL_VARIATION,
        Code.WRONG_COMMENT,
        Code.REFUTING_VARIATION,
        Code.COMMENT_RULES,
        Code.FALSE_MARK,
    }
)


@dataclass(frozen=True, slots=True)
class Finding:
    code: Code
    #: The move in question, counted from 1. It is 0 for the diagram itself.
    ply: int = 0
    move: Move | None = None
    #: The evidence, played after the first `line_from` plies of the main line, or of `path`.
    line: tuple[Move, ...] = ()
    line_from: int = 0
    #: The mate in question, in moves from where `line` starts, or from the diagram if it is missed.
    length: int | None = None
    #: What is proved of the position where `line` starts, if that is what contradicts the claim.
    outcome: Outcome | None = None
    #: The answer to `move` that holds out past the mate.
    defence: Move | None = None
    #: A move in the place of `move` that is proved to keep the claimed result.
    instead: Move | None = None
    #: For a move that cannot be played: as the file has it, and why not.
    text: str = ""
    reason: str = ""
    #: For a slower key: whether the author plainly meant one of the two solutions to fail.
    is_flaw: bool = False
    #: In a variation: the moves from the diagram, with the one in question if that is legal.
    path: tuple[Move, ...] = ()
    #: What a comment may mean, for the side to move in the diagram.
    stated: tuple[Value, ...] = ()

    @property
    def has_path(self) -> bool:
        """Whether it is about a variation or a comment, and leaves the solution as it is."""
        return self.code in _WITH_A_PATH

    @property
    def severity(self) -> Severity:
        return Severity.FLAW if self.is_flaw else _SEVERITIES.get(self.code, Severity.NOTE)

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {
            "code": str(self.code),
            "severity": str(self.severity),
            "ply": self.ply,
            "move": self.move.iccs if self.move else self.text or None,
            "line": [move.iccs for move in self.line],
            "line_from": self.line_from,
        }
        if self.has_path:
            data["path"] = [*(move.iccs for move in self.path[: self.ply - 1]), data["move"]]
        if self.stated:
            data["stated"] = list(map(str, self.stated))
        if self.length is not None:
            data["length"] = self.length
        if self.outcome:
            data |= {"fen": self.outcome.position.fen(), **self.outcome.to_json()}
        if self.defence:
            data["defence"] = self.defence.iccs
        if self.instead:
            data["instead"] = self.instead.iccs
        if self.reason:
            data |= {"reason": self.reason, "reason_code": code_of(self.reason)}
        return data


def worst_first(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """Of one severity: the diagram's, the main line's in order, duals, and then the variations'."""

    def place(finding: Finding) -> tuple[int, bool, bool, int]:
        return finding.severity.rank, finding.has_path, finding.code is Code.DUAL, finding.ply

    return tuple(sorted(findings, key=place))

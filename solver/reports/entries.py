"""The result for one record, as the JSON object that is printed, stored and reported."""

from enum import StrEnum
from typing import Any, TypeAlias

from solver.proof import Mode, Solution
from solver.rules import Position

FORMAT = "xq-check"
VERSION = 1

Entry: TypeAlias = dict[str, Any]


class Verdict(StrEnum):
    """In order of precedence: a record gets the first that applies."""

    INVALID = "invalid"
    SKIPPED = "skipped"
    SHORTER = "shorter"
    REFUTED = "refuted"
    BAD_LINE = "bad-line"
    COOKED = "cooked"
    SOUND = "sound"
    UNDECIDED = "undecided"


FLAWS = frozenset({Verdict.SHORTER, Verdict.REFUTED, Verdict.BAD_LINE, Verdict.COOKED})


def new_entry(verdict: Verdict, solution: Solution | None, **findings: object) -> Entry:
    """Every key but those of the heading. Without `solution` there is not even a position."""
    if solution is None:
        nothing = Solution(position=Position.empty(), mode=Mode.ANY)
        solved = nothing.to_json() | {"fen": None, "mode": None}
    else:
        solved = solution.to_json()
    return {
        "verdict": str(verdict),
        **solved,
        "verified": False,
        "claim": None,
        "claims_draw": False,
        "printed": [],
        "faults": [],
        "duals": [],
        "duals_in": None,
        "patterns": [],
        "finished": True,
        "budget": None,
        **findings,
    }


def heading(source: str, number: int, title: str) -> Entry:
    """The keys that say which record this is. They are read afresh on every run."""
    return {
        "format": FORMAT,
        "version": VERSION,
        "source": source,
        "record": number,
        "title": title,
        "digest": None,
        "warnings": [],
        "duplicate_of": None,
    }

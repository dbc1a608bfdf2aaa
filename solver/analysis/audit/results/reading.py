"""A stored result as an entry again, whichever release of xq wrote it.

Only the keys that say which record it is, its verdict and its position are required. Any other may
be missing or new, so that adding a key never makes a file unreadable.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache, partial, reduce
from typing import Any, TypeVar, get_type_hints

from msgspec import convert

from solver.analysis.audit.results.advice import Opinion, Suspicion
from solver.analysis.audit.results.claims import Statement, Stipulation
from solver.analysis.audit.results.entries import Dual, Duplicate, Entry, Heading, Repair, Verdict
from solver.analysis.audit.results.findings import Code, Finding, Severity
from solver.analysis.audit.results.judged_moves import Ply, Variation
from solver.analysis.audit.results.migration import from_first_release
from solver.analysis.audit.results.validity import require_consistent
from solver.analysis.common.edits import Edit
from solver.analysis.mend.results import Mend
from solver.proof import Outcome, Solution, Value
from solver.rules import Move, Position
from solver.rules.bounds import Bounds
from solver.rules.rule_sets import BOTH, Rules
from solver.search import Budget

_T = TypeVar("_T")
_Object = dict[str, Any]
_MOST_RECORDS = 1 << 62


def heading_from_json(data: object) -> Heading:
    """Raises `ValueError` if `data` does not say which record it is about."""
    stored = convert(data, _Object)
    source, number = convert(stored.get("source"), str), convert(stored.get("record"), int)
    heading = _read(Heading, stored, source=source, record=number, scan=None)
    if not 0 < number < _MOST_RECORDS or not (heading.digest or "").isascii():
        raise ValueError("no record has this number or digest")
    return heading


def entry_from_json(data: object) -> Entry:
    """Raises `ValueError` for anything that no audit could have found."""
    # What a missing key means, where that is not the default of its field.
    stored = {"finished": False, "prover": 1, "mode": "any"} | convert(data, _Object)
    later = {"claim": Stipulation(), "solution": None, "outcome": None, "findings": ()}
    later |= {"chinese_outcome": None}
    entry = _read(Entry, stored, heading=heading_from_json(stored), notices=(), **later)
    if entry.verdict is Verdict.INVALID:
        return replace(entry, findings=(Finding(Code.UNREADABLE),))
    if entry.verdict is Verdict.SKIPPED and stored.get("fen") is None:
        return entry
    entry = replace(entry, solution=_solution(stored))
    if "claimed" in stored:
        entry = replace(
            entry,
            claim=_read(Stipulation, stored["claimed"]),
            outcome=_outcome(stored, stored.get("line" if stored.get("mate") else "outcome_line")),
            chinese_outcome=_chinese_outcome(stored),
            findings=_each(_finding, stored.get("findings", ())),
        )
    else:
        entry = from_first_release(entry, stored)
    require_consistent(entry)
    return entry


def _read(kind: type[_T], data: object, **given: object) -> _T:
    """Each field that is not `given` comes from the key of its name, and must be of its type."""
    stored = convert(data, _Object)
    for name, hint in _hints(kind).items():
        if name not in given and stored.get(name) is not None:
            reader = _READERS.get(hint)
            given[name] = reader(stored[name]) if reader else convert(stored[name], hint)
    try:
        return kind(**given)
    except TypeError:
        raise ValueError("a required key is missing") from None


def _each(read: Callable[[Any], _T], data: object) -> tuple[_T, ...]:
    return tuple(map(read, convert(data, list)))


def _move(data: object) -> Move:
    return _move_named(convert(data, str))


def _position(stored: _Object) -> Position:
    return Position.from_fen(convert(stored.get("fen"), str))


def _solution(stored: _Object) -> Solution:
    solution = _read(Solution, stored, position=_position(stored), certificate=None)
    exhausted = stored.get("result") == "no-mate" and not solution.no_mate_at_all
    return replace(solution, max_mate=solution.no_mate_within if exhausted else None)


def _bounds(stored: _Object) -> Bounds:
    length = stored.get("mate" if stored.get("at_least") == Value.WIN else "mated")
    # Before results named their rules, a side held by the WXF's, and a win stood under both.
    is_held = Value.DRAW in (stored.get("at_least"), stored.get("at_most"))
    rules = convert(stored.get("rules") or [], frozenset[Rules])
    rules = rules or (frozenset({Rules.WXF}) if is_held else BOTH)
    return _read(Bounds, stored | {"length": length}, rules=rules)


def _outcome(stored: _Object, line: object = None) -> Outcome:
    given = {"position": _position(stored), "certificates": (), **_bounds(stored).fields()}
    return _read(Outcome, stored | {"line": line}, **given)


def _ply(data: object) -> Ply:
    stored = convert(data, _Object)
    return _read(Ply, stored, bounds=_bounds(stored))


def _variation(data: object) -> Variation:
    stored = convert(data, _Object)
    outcomes = convert(stored.get("outcomes"), list[str])
    values = tuple(None if outcome == "unknown" else Value(outcome) for outcome in outcomes)
    return _read(Variation, stored, outcomes=values)


def _chinese_outcome(stored: _Object) -> Outcome | None:
    own = convert(stored.get("chinese_outcome"), _Object | None)
    return _outcome(own | {"fen": stored.get("fen")}, own.get("line")) if own else None


def _finding(data: object) -> Finding:
    stored = convert(data, _Object)
    if stored.get("code") in (Code.ILLEGAL_MOVE, Code.ILLEGAL_VARIATION):
        path = convert(stored.get("path", []), list[str])[:-1]
        stored = stored | {"move": None, "text": stored.get("move"), "path": path}
    is_flaw = (stored.get("code"), stored.get("severity")) == (Code.SLOWER_KEY, Severity.FLAW)
    outcome = _outcome(stored) if "fen" in stored else None
    return _read(Finding, stored, outcome=outcome, is_flaw=is_flaw)


def _repair(data: object) -> Repair:
    stored = convert(data, _Object)
    repair = _read(Repair, stored, position=_position(stored))
    reduce(Position.play, repair.line, repair.position)
    return repair


def _edit(data: object) -> Edit:
    stored = convert(data, dict[str, str | None])
    return Edit.from_json({key: stored.get(key) for key in ("colour", "piece", "from", "to")})


def _budget(data: object) -> Budget:
    stored = convert(data, _Object)
    seconds = convert(stored.get("seconds"), float | None)
    nodes = convert(stored.get("nodes"), int | None)
    return Budget(seconds=seconds, nodes=nodes, memory_mb=convert(stored.get("memory"), int))


_hints: Callable[[type], dict[str, Any]] = cache(get_type_hints)
_move_named = lru_cache(4096)(Move.of)
#: For the types that are not stored as msgspec would store them.
_READERS: dict[object, Callable[[Any], object]] = {
    Move: _move,
    Move | None: _move,
    tuple[Move, ...]: lambda data: tuple(map(_move_named, convert(data, list[str]))),
    tuple[Edit, ...]: lambda data: _each(_edit, data),
    tuple[Dual, ...]: lambda data: _each(partial(_read, Dual), data),
    tuple[Statement, ...]: lambda data: _each(partial(_read, Statement), data),
    tuple[Ply, ...]: lambda data: _each(_ply, data),
    tuple[Variation, ...]: lambda data: _each(_variation, data),
    tuple[Suspicion, ...]: lambda data: _each(partial(_read, Suspicion), data),
    Opinion | None: partial(_read, Opinion),
    Duplicate | None: partial(_read, Duplicate),
    Repair | None: _repair,
    Mend | None: Mend.from_json,
    Budget | None: _budget,
}

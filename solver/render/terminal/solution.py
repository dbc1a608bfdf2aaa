"""A solution in words, saying what was proved and no more."""

from collections.abc import Iterable, Iterator

from solver.formats import Notation, write_line, write_move
from solver.proof import Mode, Result, Solution
from solver.rules import Status
from solver.rules.lines import position_after
from solver.text.phrasing import columns, numbered_turns

WIDTH = 78


def verdict(solution: Solution) -> str:
    """The bounds, as a phrase: `mate in 31, the shortest by checks; no mate ... within 6`."""
    checks = solution.mode is Mode.CHECKS
    kind = "mate by checks" if checks else "mate of any kind"
    floor = f"no {kind} within {solution.no_mate_within}"
    if solution.mate is not None:
        if solution.shortest:
            return f"mate in {solution.mate}" + (", the shortest by checks" if checks else "")
        if not checks and _shortest_by_checks(solution):
            found = f"mate in {solution.mate}, the shortest by checks"
        else:
            found = f"mate in at most {solution.mate}" + (" by checks" if checks else "")
        return f"{found}; {floor}" if solution.no_mate_within else found
    if not solution.position.has_legal_move():
        lost = "checkmated" if solution.position.is_check() else "stalemated"
        return f"no mate: {solution.position.side.title()} is already {lost}"
    if solution.no_mate_at_all:
        return f"no {kind}, however long"
    if solution.result is Result.NO_MATE:
        return floor
    return "unknown: the search ended first" + (f"; {floor}" if solution.no_mate_within else "")


def _shortest_by_checks(solution: Solution) -> bool:
    """Whether no mate by checks is shorter, and every line of the proof is known to check."""
    assert solution.mate is not None
    return solution.all_checks and solution.no_checks_mate_within >= solution.mate - 1


def keys_phrase(solution: Solution, notation: Notation) -> str:
    keys = " ".join(write_move(solution.position, key, notation) for key in solution.keys)
    if not solution.all_keys:
        return f"{keys} (there may be others)"
    if len(solution.keys) == 1:
        return f"{keys} (the only one)"
    return f"{keys} ({len(solution.keys)} keys{': cooked' if solution.shortest else ''})"


def summary_line(solution: Solution, notation: Notation) -> str:
    """One line, for a record among many."""
    keys = f"; key {keys_phrase(solution, notation)}" if solution.keys else ""
    return verdict(solution) + keys


def details(solution: Solution, notation: Notation) -> Iterator[str]:
    """The keys and the line of a mate."""
    yield f"Key:  {keys_phrase(solution, notation)}"
    turns = numbered_turns(write_line(solution.position, solution.line, notation))
    end = position_after(solution.position, solution.line)
    ending = "checkmate" if end.status() is Status.CHECKMATE else "stalemate, which wins"
    yield from flowed([*turns, f"({ending})"], "Line: ", "      ")


def flowed(parts: Iterable[str], first: str, rest: str) -> Iterator[str]:
    """Fill lines with `parts`, which are not broken, after the given margins."""
    line, margin = "", first
    for part in parts:
        if line and columns(f"{margin}{line}  {part}") > WIDTH:
            yield margin + line
            line, margin = "", rest
        line = f"{line}  {part}" if line else part
    yield margin + line

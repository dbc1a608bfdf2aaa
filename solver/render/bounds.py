"""What a search has proved, in words. Every report takes them from here."""

from solver.proof import Mode, Result, Solution
from solver.rules.names import side_name
from solver.text import Message, joined


def verdict(solution: Solution) -> str:
    """A phrase, as a `Message`: `mate in 31, the shortest by checks; no mate ... within 6`."""
    position = solution.position
    if solution.mate is not None:
        found = _mate_found(solution, solution.mate)
        return found if solution.shortest else _with_floor(found, solution)
    if not position.has_legal_move():
        if position.is_check():
            return Message("no mate: {side} is already checkmated", side=side_name(position.side))
        return Message("no mate: {side} is already stalemated", side=side_name(position.side))
    if solution.no_mate_at_all:
        return no_mate_at_all(solution.mode)
    if solution.result is Result.NO_MATE:
        return no_mate_within(solution.no_mate_within, solution.mode)
    return _with_floor(Message("unknown: the search ended first"), solution)


def mate_within(moves: int, mode: Mode, exact: bool) -> Message:
    """`exact` says that no mate in `mode` is shorter."""
    if mode is Mode.CHECKS and exact:
        return Message("mate in {moves}, the shortest by checks", moves=moves)
    if mode is Mode.CHECKS:
        return Message("mate in at most {moves} by checks", moves=moves)
    if exact:
        return Message("mate in {moves}", moves=moves)
    return Message("mate in at most {moves}", moves=moves)


def no_mate_within(moves: int, mode: Mode) -> Message:
    if mode is Mode.CHECKS:
        return Message("no mate by checks within {moves}", moves=moves)
    return Message("no mate of any kind within {moves}", moves=moves)


def no_mate_at_all(mode: Mode) -> Message:
    if mode is Mode.CHECKS:
        return Message("no mate by checks, however long")
    return Message("no mate of any kind, however long")


def _mate_found(solution: Solution, moves: int) -> Message:
    shortest_by_checks = solution.all_checks and solution.no_checks_mate_within >= moves - 1
    if shortest_by_checks and not solution.shortest:
        return mate_within(moves, Mode.CHECKS, exact=True)
    return mate_within(moves, solution.mode, solution.shortest)


def _with_floor(phrase: Message, solution: Solution) -> str:
    if not solution.no_mate_within:
        return phrase
    return joined([phrase, no_mate_within(solution.no_mate_within, solution.mode)])

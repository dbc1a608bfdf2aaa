"""The line that shows a win by rule, for which a table has no lengths to go by."""

from solver.rules import Move, Position
from solver.rules.bounds import Value
from solver.rules.chasing import Protection
from solver.rules.repetition import Why, rule_on
from solver.tables.tablebase import Tablebase

_MOST_PLIES, _MOST_POSITIONS = 60, 200


def line_to_perpetual_check(tablebase: Tablebase, position: Position) -> list[Move]:
    """Moves that keep the win, until the loser's checks repeat. Empty if none is found."""
    value = tablebase.probe(position)
    if value is None or value.by != "rule":
        return []
    loser = position.side if value.value is Value.LOSS else position.side.opponent
    tried: set[Position] = set()

    def is_perpetual(passed: list[Position], line: list[Move], end: Position) -> bool:
        if end not in passed:
            return False
        ruling = rule_on(end, line[passed.index(end) :], Protection.STRICT)
        return ruling.loser is loser and ruling.why is Why.PERPETUAL_CHECK

    def freedom(after: Position) -> int:
        """The loser checks if it can, and the winner leaves it few moves but checks."""
        if after.side is not loser:
            return not after.is_check()
        return sum(not each.is_check() for each in _steps(tablebase, after).values())

    def search(passed: list[Position], line: list[Move]) -> list[Move]:
        tried.add(passed[-1])
        steps = _steps(tablebase, passed[-1])
        for move, after in steps.items():
            if is_perpetual(passed, [*line, move], after):
                return [*line, move]
        if len(line) == _MOST_PLIES:
            return []
        for move, after in sorted(steps.items(), key=lambda step: freedom(step[1])):
            may_try = after not in tried and len(tried) < _MOST_POSITIONS
            if may_try and (found := search([*passed, after], [*line, move])):
                return found
        return []

    return search([position], [])


def _steps(tablebase: Tablebase, position: Position) -> dict[Move, Position]:
    """The moves that keep the position's value, which is a win or a loss, and no mate."""
    own, values = tablebase.probe(position), tablebase.move_values(position)
    return {move: position.play_unchecked(move) for move, value in values.items() if value == own}

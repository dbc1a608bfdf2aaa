"""What a side may be asked to prove, short of a mate in so many."""

from enum import StrEnum
from typing import NamedTuple

from solver.rules.bounds import Value
from solver.rules.pieces import Colour
from solver.rules.position import Position
from solver.rules.rule_sets import Rules


class Goal(StrEnum):
    """The values name bitbases. The order gives the numbers in their files and in the kernel."""

    HOLDS = "holds"
    WINS = "wins"
    HOLDS_CHINESE = "holds-chinese"
    WINS_CHINESE = "wins-chinese"

    @staticmethod
    def of(rules: Rules, *, to_win: bool) -> "Goal":
        return list(Goal)[to_win + 2 * (rules is Rules.CHINESE)]

    @property
    def number(self) -> int:
        return list(Goal).index(self)

    @property
    def to_win(self) -> bool:
        return self in (Goal.WINS, Goal.WINS_CHINESE)

    @property
    def rules(self) -> Rules:
        return Rules.WXF if self in (Goal.HOLDS, Goal.WINS) else Rules.CHINESE


class Question(NamedTuple):
    """Whether `side` reaches a goal. It need not be the side to move."""

    position: Position
    side: Colour
    goal: Goal


def questions_for(position: Position, result: Value, rules: Rules) -> list[Question]:
    """Those that together prove this result for the side to move."""
    if result is Value.DRAW:
        return [Question(position, side, Goal.of(rules, to_win=False)) for side in Colour]
    winner = position.side if result is Value.WIN else position.side.opponent
    return [Question(position, winner, Goal.of(rules, to_win=True))]

"""The two sets of rules on repetition."""

from enum import StrEnum

from solver.text import Message


class Rules(StrEnum):
    #: Those of the World Xiangqi Federation, also called the Asian rules.
    WXF = "wxf"
    #: The Chinese national rules, 象棋竞赛规则.
    CHINESE = "chinese"

    @property
    def other(self) -> "Rules":
        return Rules.CHINESE if self is Rules.WXF else Rules.WXF

    @property
    def move_limit(self) -> int:
        """A draw may be claimed after so many moves by each side without a capture."""
        return 50 if self is Rules.WXF else 60


BOTH = frozenset(Rules)
_NAMES = {
    frozenset({Rules.WXF}): Message("the WXF rules"),
    frozenset({Rules.CHINESE}): Message("the Chinese rules"),
    BOTH: Message("the WXF and the Chinese rules"),
}


def rules_name(*sets: Rules) -> Message:
    """`the WXF rules`, 世界象棋规则."""
    return _NAMES[frozenset(sets)]


def listed(sets: frozenset[Rules]) -> list[str]:
    """For JSON."""
    return [str(rules) for rules in Rules if rules in sets]

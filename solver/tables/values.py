"""How a cell spells the value of a position.

Cells run from worst to best for the side to move: mated in 0, 1, 2 ..., six codes without a mate
in the middle, ... mate in 2, 1. The highest code marks a position that is illegal. Lengths are
exact, and where a cell has none, neither side can force mate.
"""

from functools import cache, partial

from solver.rules.bounds import Bounds, Value
from solver.rules.rule_sets import Rules

#: Guards alone neither check nor threaten.
BARE_DRAW = Bounds(Value.DRAW, Value.DRAW)
# A win by rule is by perpetual check, which both sets of rules forbid. A side holds by the WXF's.
_by_wxf = partial(Bounds, rules=frozenset({Rules.WXF}))
_WITHOUT_MATE = (
    Bounds(Value.LOSS, Value.LOSS),
    _by_wxf(Value.LOSS, Value.DRAW),
    _by_wxf(Value.DRAW, Value.DRAW),
    _by_wxf(Value.LOSS, Value.WIN),
    _by_wxf(Value.DRAW, Value.WIN),
    Bounds(Value.WIN, Value.WIN),
)


@cache
def value_of_cell(cell: int, cell_bytes: int) -> Bounds | None:
    """None for an illegal position."""
    illegal = (1 << 8 * cell_bytes) - 1
    lost_by_rule = illegal // 2 - 2
    if cell == illegal:
        return None
    if cell < lost_by_rule:
        return Bounds.mated_in(cell)
    if cell < lost_by_rule + len(_WITHOUT_MATE):
        return _WITHOUT_MATE[cell - lost_by_rule]
    return Bounds.mate_in(illegal - cell)

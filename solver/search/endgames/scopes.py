"""Making the scope of a bitbase. The claimant is Red."""

from collections.abc import Sequence
from functools import reduce
from operator import or_

from solver.rules.goals import Goal
from solver.rules.material import Material
from solver.tables.bitbases.scope import Man, Scope, Zone, reach

#: From these a piece reaches every point that it can in a game.
_STARTS = {
    **{"K": (85,), "A": (76,), "B": (67,), "P": (54, 56, 58, 60, 62)},
    **{"k": (4,), "a": (13,), "b": (22,), "p": (27, 29, 31, 33, 35)},
}


def scope_with(
    zones: Sequence[tuple[str, Zone]], goal: Goal, *, takes_guards: bool = True
) -> Scope:
    """From each piece's letter and zone. It may be taken if an enemy can come there."""
    red, black = (
        reduce(or_, (zone for letter, zone in zones if letter.isupper() == is_red))
        for is_red in (True, False)
    )
    spared = "Kk" if takes_guards else "Kkab"
    men = (
        Man(letter, zone, letter not in spared and bool(zone & red & black))
        for letter, zone in zones
    )
    return Scope.of(men, goal)


def whole_scope(material: Material, goal: Goal) -> Scope:
    """Every position of a material and of those below it."""
    men = (
        Man(
            letter,
            reduce(or_, (reach(letter, at) for at in _STARTS.get(letter, (0,)))),
            letter not in "Kk",
        )
        for letter in material.red + material.black.lower()
    )
    return Scope.of(men, goal)

"""The bitbases that give a material's results under the Chinese rules, beside its table."""

from collections.abc import Iterable

from solver.analysis.tables.selection import WantedTable
from solver.rules.goals import Goal
from solver.rules.material import Material
from solver.search.endgames import machine
from solver.search.endgames.bitbase_building import build_bitbase, is_built
from solver.search.endgames.bitbase_costs import bitbase_cost
from solver.search.endgames.building import missing_kernel
from solver.search.endgames.scopes import whole_scope
from solver.search.endgames.steps import Room
from solver.tables import Tablebase
from solver.tables.bitbases.index import MOST_ATTACKERS
from solver.tables.bitbases.scope import Scope
from solver.tables.parts import attacking_pieces
from solver.text import Message


class WantedBitbase:
    def __init__(self, tablebase: Tablebase, scope: Scope) -> None:
        self._tablebase, self._scope = tablebase, scope
        self.name, self.cost = scope.bitbase.name, bitbase_cost(scope)
        self.positions = self.cost.positions

    @property
    def is_built(self) -> bool:
        return is_built(self._tablebase, self._scope)

    def refusal(self) -> Message | None:
        if self.is_built:
            return None
        room = Room(machine.memory_bytes(), machine.free_disk_bytes(self._tablebase.folder.path))
        most = max(attacking_pieces(Material(side, "")) for side in self._scope.bitbase.material)
        if most > MOST_ATTACKERS or not room.fits(self.cost):
            return Message("{table} is too large to build here", code="too-large", table=self.name)
        return missing_kernel()

    def build(self, threads: int) -> None:
        build_bitbase(self._tablebase, self._scope, threads)


def chinese_bitbases(tablebase: Tablebase, tables: Iterable[WantedTable]) -> list[WantedBitbase]:
    """Each side's holds, and its wins unless it has only guards."""
    materials = [Material.parse(table.name) for table in tables]
    claimants = dict.fromkeys(each for own in materials for each in (own, own.swapped()))
    return [
        WantedBitbase(tablebase, whole_scope(claimant, goal))
        for claimant in claimants
        for goal in (Goal.HOLDS_CHINESE, Goal.WINS_CHINESE)
        if not goal.to_win or attacking_pieces(Material(claimant.red, ""))
    ]

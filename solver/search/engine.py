"""The interface that both back ends implement."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from solver.proof import Mode
from solver.proof.certificate import ProofNode
from solver.rules import Move, Position

#: The longest mate that can be asked about.
MAX_MATE = 1000
#: As a lower bound: no mate of any length. As an upper bound: no mate known.
NEVER = 1023


class Limit(NamedTuple):
    """When one query must give up."""

    nodes: int
    seconds: float
    stop: Callable[[], bool] | None


class Answer(NamedTuple):
    """No mate within `lo` moves, and a mate within `hi`.

    A query for `n` moves is answered yes by `hi <= n`, no by `lo >= n`, and otherwise ran out.
    With the attacker to move, `move` mates within `hi`. With the defender to move, the lengths
    count the attacker's moves still to come, and `move` holds out beyond `lo`.
    """

    lo: int
    hi: int
    move: Move | None


class Engine(Protocol):
    """Queries that share one table. Every position must be valid, with the same attacker."""

    name: str

    @property
    def nodes(self) -> int:
        """All the work done so far."""

    def attack(self, position: Position, moves_left: int, mode: Mode, limit: Limit) -> Answer:
        """Exhaustive search with the attacker to move."""

    def defend(self, position: Position, moves_left: int, mode: Mode, limit: Limit) -> Answer:
        """Exhaustive search with the defender to move."""

    def hunt(self, position: Position, moves_left: int, mode: Mode, limit: Limit) -> Answer:
        """Selective search for any mate within `moves_left`. Its bounds are proved all the same."""

    def keys(
        self, position: Position, moves_left: int, mode: Mode, limit: Limit
    ) -> tuple[list[Move], bool]:
        """First moves that mate within `moves_left`, and whether that is all of them."""

    def certificate(
        self, position: Position, moves_left: int, mode: Mode, limit: Limit
    ) -> tuple[int, tuple[ProofNode, ...]] | None:
        """The height and the nodes of a proof of a mate already found; `None` if out of budget."""

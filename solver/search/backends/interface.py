"""The interface that both back ends implement."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, Protocol, cast

from solver.proof import Certificate, Claim, ClaimCertificate, Mode
from solver.proof.certificate import Node, ProofNode
from solver.proof.packed import kept
from solver.rules import InputError, Move, Position
from solver.search.budget import OutOfBudgetError
from solver.search.meter import Meter
from solver.text import Message

#: Unpacked blocks that the kernel keeps in each process: of tables, and as much of bitbases.
BLOCK_CACHE_MB = 64
#: The longest mate that can be asked about.
MAX_MATE = 1000
#: As a lower bound: no mate of any length. As an upper bound: no mate known.
NEVER = 1023


class MateBounds(NamedTuple):
    """No mate within `lo` moves, and a mate within `hi`.

    A query for `n` moves is answered yes by `hi <= n`, no by `lo >= n`, and otherwise ran out.
    With the attacker to move, `move` mates within `hi`. With the defender to move, the lengths
    count the attacker's moves still to come, and `move` holds out beyond `lo`.
    """

    lo: int
    hi: int
    move: Move | None

    def mates(self, moves_left: int) -> bool:
        """Yes or no. Raises `OutOfBudgetError` if it is neither."""
        if self.lo < moves_left < self.hi:
            raise OutOfBudgetError
        return self.hi <= moves_left

    def mating_move(self, moves_left: int) -> Move:
        """The move of an answer that can only be yes."""
        return self._move_if(self.mates(moves_left))

    def refuting_move(self, moves_left: int) -> Move:
        """The move of an answer that can only be no."""
        return self._move_if(not self.mates(moves_left))

    def _move_if(self, as_proved: bool) -> Move:
        if not as_proved or self.move is None:
            raise RuntimeError("internal error: the search contradicts what it proved before")
        return self.move


class WrittenMate(NamedTuple):
    """A certificate's height and longest line. Its nodes are made only for those who want them."""

    height: int
    line: tuple[Move, ...]
    all_checks: bool
    nodes: Callable[[], Iterable[Node]]

    def certificate(self, position: Position, mode: Mode) -> Certificate | ClaimCertificate:
        """Of version 1, unless it rests on a table."""
        nodes = kept(self.nodes())
        if all(isinstance(node, ProofNode) for node in nodes):
            return Certificate(position.fen(), mode, self.height, cast(Sequence[ProofNode], nodes))
        return ClaimCertificate(
            claim=Claim.MATE, side=position.side, fen=position.fen(), nodes=nodes, mate=self.height
        )


def check_length(moves: int, least: int) -> None:
    if not least <= moves <= MAX_MATE:
        raise InputError(
            Message(
                "a mate length must be {least} to {most}, not {value}",
                code="bad-length",
                least=least,
                most=MAX_MATE,
                value=moves,
            )
        )


class Backend(Protocol):
    """Queries that share one table. Every position must be valid, with the same attacker.

    A back end is opened for one mode, and every mate that it reports is a mate in that mode. A
    query's `moves` are the attacking moves that it tries, and its lower bound is about those. So a
    back end for any move may be asked to try checks alone; one for checks refuses the converse.

    A query gives up when its `meter` is spent, and charges it for its nodes.

    `among`, unless empty, holds the legal first moves to which the attacker is kept.
    """

    name: str

    def use_tables(self) -> None:
        """From now on, take exact values from the endgame tables that there are, or come to be."""

    def bar(self, position: Position) -> None:
        """Before any query: count `position` as no mate, so that no mate passes through it.

        A query about `position` itself needs `among`. No table is read, as its mates go anywhere.
        """

    def attack(
        self, position: Position, left: int, moves: Mode, meter: Meter, among: Sequence[Move] = ()
    ) -> MateBounds:
        """Exhaustive search for a mate within `left`, with the attacker to move."""

    def defend(self, position: Position, left: int, moves: Mode, meter: Meter) -> MateBounds:
        """Exhaustive search with the defender to move."""

    def dfpn(
        self, position: Position, left: int, moves: Mode, meter: Meter, among: Sequence[Move] = ()
    ) -> MateBounds:
        """Selective search for any mate within `left`. Its bounds are proved all the same."""

    def best_line(
        self, position: Position, length: int, moves: Mode, meter: Meter, among: Sequence[Move] = ()
    ) -> tuple[Move, ...]:
        """Best play by both sides, where the shortest mate has `length`. Empty at the limit."""

    def keys(
        self, position: Position, left: int, moves: Mode, meter: Meter, among: Sequence[Move] = ()
    ) -> tuple[list[Move], bool]:
        """First moves that mate within `left`, and whether that is all of them."""

    def proof(
        self, position: Position, left: int, meter: Meter, among: Sequence[Move] = ()
    ) -> WrittenMate | None:
        """Write out a mate already found; `None` if that takes too long or too much memory.

        Where the whole is too large, table nodes stand in for what the tables hold.
        """

    def refutation(
        self, position: Position, left: int | None, meter: Meter, keys: Sequence[Move] = ()
    ) -> bytes | None:
        """Write out why there is no mate within `left`, but by `keys`, or else none at all.

        That must be proved already. `None` at a limit, and without the kernel.
        """

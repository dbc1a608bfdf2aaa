"""Who wins a position, as far as that is proved, as plain data."""

from dataclasses import dataclass, replace
from typing import Any

from solver.proof.certificate import ClaimCertificate
from solver.rules import Move, Position
from solver.rules.bounds import Bounds
from solver.rules.bounds import Value as Value  # `solver.proof` offers it.
from solver.rules.lines import passes_move_limit
from solver.rules.rule_sets import Rules


@dataclass(frozen=True, slots=True, kw_only=True)
class Outcome(Bounds):
    """The `Bounds` of `position`, with a line that shows them and the work that they took.

    The outcome of a move has the position before it, and a `line` that begins with it.
    """

    position: Position
    #: One variation: down to the mate, or until a position repeats. Best play when `exact`.
    line: tuple[Move, ...] = ()
    #: The evidence, if it was asked for: one certificate for a win or a loss, two for a draw.
    certificates: tuple[ClaimCertificate, ...] = ()
    #: The materials of the endgame tables that the result rests on.
    tables: tuple[str, ...] = ()
    #: Whether a win has no length because it ends in a bitbase. It is then most likely a mate.
    by_bitbase: bool = False
    #: Whether a win by rule rests on forbidden kills or chases, and not on checks alone.
    by_threats: bool = False
    #: The material of a table that is not built, and that would settle an open position.
    missing_table: str | None = None
    #: The command that builds it. Without one: a command for a table further on, which may help.
    build_command: str | None = None
    #: What that table would take, by estimate: on one core, and on disk.
    build_seconds: float | None = None
    build_bytes: int | None = None
    backend: str = ""
    nodes: int = 0
    seconds: float = 0.0

    def to_json(self) -> dict[str, Any]:
        ways = {"by_bitbase": self.by_bitbase, "by_threats": self.by_threats}
        return Bounds.to_json(self) | {key: True for key, applies in ways.items() if applies}

    def passes_move_limit(self, rules: Rules) -> bool:
        """Whether the line of a win goes on past the limit on moves without a capture."""
        return self.by is not None and passes_move_limit(self.position, self.line, rules)

    def also(self, other: "Outcome") -> "Outcome":
        """With the rules of `other` too, if that proves at least as much."""
        rules = self.rules | other.rules
        return replace(self, rules=rules) if other.says_as_much_as(self) else self

    def before(self, position: Position, move: Move) -> "Outcome":
        """The outcome of `move` in `position`, given that this is the outcome after it."""
        line, bounds = (move, *self.line), self.before_move().fields()
        return replace(self, position=position, line=line, certificates=(), **bounds)

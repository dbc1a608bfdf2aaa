"""A position's outcome together with that of every legal move, as plain data."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from solver.proof.outcome import Outcome
from solver.rules import Move
from solver.rules.bounds import Value
from solver.rules.rule_sets import Rules


@dataclass(frozen=True, slots=True)
class Analysis:
    outcome: Outcome
    #: Best first. Each is from the view of the side that plays it, and its line begins with it.
    moves: tuple[Outcome, ...]
    #: The work is over, and nothing more will be learnt.
    done: bool = False
    #: Those under which it was made.
    rules: Rules = Rules.WXF
    #: The position's outcome under the other set, if that was sought.
    under_other_rules: Outcome | None = None

    @staticmethod
    def of(
        outcome: Outcome, moves: Iterable[Outcome], rules: Rules = Rules.WXF, *, done: bool = False
    ) -> "Analysis":
        def order(move: Outcome) -> tuple[Any, ...]:
            return _worth(move), move.line[:1] == outcome.line[:1]

        by_name = sorted(moves, key=lambda move: move.line[0].iccs)
        return Analysis(outcome, tuple(sorted(by_name, key=order, reverse=True)), done, rules)

    @property
    def only_move(self) -> Move | None:
        """The move that wins or draws, if every other is proved to do worse."""
        value = self.outcome.value
        if value is None or value is Value.LOSS:
            return None
        rivals = [move for move in self.moves if move.at_most.score >= value.score]
        return rivals[0].line[0] if len(rivals) == 1 else None

    @property
    def differs_under_other_rules(self) -> Outcome | None:
        """The position's outcome there, if it is proved to be another."""
        other, value = self.under_other_rules, self.outcome.value
        return other if other and value and other.confirms(value) is False else None

    def results(self) -> list[dict[str, Any]]:
        """The position's outcome keys, then each move's with its `iccs`."""
        moves = [{"iccs": move.line[0].iccs} | move.to_json() for move in self.moves]
        return [self.outcome.to_json(), *moves]

    def to_json(self) -> dict[str, Any]:
        outcome, only_move = self.outcome, self.only_move
        own, *moves = self.results()
        return {
            "fen": outcome.position.fen(),
            **own,
            "line": [move.iccs for move in outcome.line],
            "only_move": only_move.iccs if only_move else None,
            "passes_move_limit": outcome.passes_move_limit(self.rules),
            "under_other_rules": self.under_other_rules and self.under_other_rules.to_json(),
            "moves": moves,
            "tables": list(outcome.tables),
            "missing_table": outcome.missing_table,
            "build_command": outcome.build_command,
            "build_seconds": outcome.build_seconds,
            "build_bytes": outcome.build_bytes,
            "backend": outcome.backend,
            "nodes": outcome.nodes,
            "seconds": round(outcome.seconds, 6),
        }


def _worth(move: Outcome) -> tuple[int, int, bool, int]:
    """What is sure comes before what may be. Quick wins are best, and slow losses."""
    bounds = move.at_least.score, move.at_most.score
    if move.value is Value.WIN:
        return *bounds, move.length is not None, -(move.length or 0)
    return *bounds, move.length is None, move.length or 0

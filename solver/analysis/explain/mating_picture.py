"""The final position of a line as plain data: why the defender has no move."""

from typing import Any

from solver.analysis.patterns.naming import Line
from solver.analysis.patterns.picture import Attack
from solver.analysis.patterns.play import Play
from solver.rules import Colour, Position
from solver.rules.pieces import PIECES
from solver.rules.squares import SQUARES


def mating_picture(position: Position, line: Line) -> dict[str, Any]:
    """Who checks, what takes away each flight, and the defences that a second piece spoils."""
    end = Play(position, line).end

    def square(at: int) -> str:
        return (SQUARES[at] if position.side is Colour.RED else SQUARES[at].flipped()).iccs

    def piece(at: int) -> dict[str, Any]:
        return {"square": square(at), "piece": str(PIECES[end.board[at]].kind)}

    def attacker(attack: Attack) -> dict[str, Any]:
        screen = attack.via if attack.letter == "C" else None
        return piece(attack.at) | {"screen": None if screen is None else square(screen)}

    flights = [
        {
            "square": square(at),
            "blocked_by": piece(at)["piece"] if at in end.blocked else None,
            "covered_by": [attacker(attack) for attack in end.covered.get(at, ())],
        }
        for at in sorted([*end.blocked, *end.covered], key=square)
    ]
    checkers = {check.at for check in end.checks}
    return {
        "status": "checkmate" if end.checks else "stalemate",
        "general": square(end.general),
        "checks": [attacker(check) for check in end.checks],
        "flights": flights,
        "pins": [
            piece(origin) | {"to": square(target), "by": attacker(attack)}
            for (origin, target), attack in end.spoilt.items()
            if attack.at not in checkers
        ],
    }

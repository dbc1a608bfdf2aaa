"""What an engine thinks. None of it is proved, and no verdict rests on it.

Scores are in hundredths of a soldier, for the side to move in the diagram.
"""

from typing import Any, NamedTuple

from solver.rules import Move


class Opinion(NamedTuple):
    engine: str
    score: int
    move: Move

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"move": self.move.iccs}


class Suspicion(NamedTuple):
    """A printed move that seems to change the result."""

    #: The main line, up to that move and with it.
    path: tuple[Move, ...]
    before: int
    after: int
    instead: Move

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {
            "path": [move.iccs for move in self.path],
            "instead": self.instead.iccs,
        }

"""What the searches of one `go` share."""

import math
from collections.abc import Callable

from solver.rules import Move
from solver.search.meter import Meter
from solver.search.solver import Solver
from solver.uci.commentary import Commentary
from solver.uci.requests import GoCommand
from solver.uci.searches.history import History
from solver.uci.searches.root_moves import RootMoves


class SearchState:
    def __init__(self, request: GoCommand, commentary: Commentary) -> None:
        self.request, self.commentary = request, commentary
        self.position = request.game.position
        self.history = History(request.game, request.rules)
        self.moves = RootMoves(request.allowed, self.history)
        self.solver = Solver(request.budget, rules=request.rules)
        self.meter = self.solver.meter
        #: The moves that have a line down to a mate, and need no more search.
        self.finished: list[Move] = []

    def start_clock(self, seconds: float | None, stopped: Callable[[], bool]) -> None:
        """The end of the time counts as a `stop`, so that no search takes its usual overtime."""
        clock = Meter(math.inf if seconds is None else seconds, stop=stopped)
        self.meter = Meter(clock.most_seconds, self.meter.nodes_left, clock.is_late, self.meter)

    def part(self, share: float, seconds: float = math.inf, nodes: float = math.inf) -> Meter:
        """A share of what is left, with ceilings that hold even when the budget has none."""
        if self.request.budget.seconds is None and self.request.budget.nodes is not None:
            seconds = math.inf  # So that a limit of nodes alone always gives the same answer.
        return self.meter.part(share, nodes, seconds)

    @property
    def nodes(self) -> int:
        return self.solver.meter.nodes

    @property
    def lines_wanted(self) -> int:
        return max(0, min(self.request.lines, len(self.request.allowed)) - len(self.finished))

    @property
    def is_settled(self) -> bool:
        return self.moves.is_settled(self.request.lines)

    def show_what_is_proved(self) -> None:
        if proved := [each for each in self.moves.best(self.request.lines) if each.value]:
            self.commentary.show(proved, self.nodes)

"""What the searches of one `go` share."""

from collections.abc import Callable

from solver.rules import Move
from solver.uci.commentary import Commentary
from solver.uci.requests import Request
from solver.uci.searches.history import History
from solver.uci.searches.purse import Purse
from solver.uci.searches.standings import Standings


class Deliberation:
    def __init__(
        self, request: Request, commentary: Commentary, stopped: Callable[[], bool]
    ) -> None:
        self.request, self.commentary = request, commentary
        self.position = request.game.position
        self.history = History(request.game)
        self.standings = Standings(request.allowed, self.history)
        self.purse = Purse(request.budget, stopped)
        #: The moves that have a line down to a mate, and need no more search.
        self.finished: list[Move] = []

    @property
    def lines_wanted(self) -> int:
        return max(0, min(self.request.lines, len(self.request.allowed)) - len(self.finished))

    @property
    def is_settled(self) -> bool:
        return self.standings.is_settled(self.request.lines)

    def show_what_is_proved(self, more_nodes: int = 0) -> None:
        if proved := [each for each in self.standings.best(self.request.lines) if each.value]:
            self.commentary.show(proved, self.purse.nodes + more_nodes)

"""When a `Solver` reads and writes the store. A short question does neither, and loads no code."""

import time
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Self
from weakref import WeakKeyDictionary

from solver.rules import Move, MoveLike, Position
from solver.rules.lines import legal_part, positions_along
from solver.search.backends.packing import points_for_kernel
from solver.search.budget import Activity, Budget
from solver.search.meter import Meter

if TYPE_CHECKING:
    from solver.search.store.state import State
    from solver.search.store.stored_search import StoredSearch

#: A question looks in the store after so many seconds, and a solver first writes after so many.
SECONDS_BEFORE_LOADING, SECONDS_BEFORE_SAVING = 0.1, 0.8
#: The least time between two saves, and how many times as long as the last one took.
_PAUSE, _PAUSE_FACTOR = 2.0, 15
#: At the end of a question, this share of the pause is enough.
_AT_THE_END = 0.1
_SECONDS_BETWEEN_REPORTS = 0.5


class _Kept:
    def __init__(self, search: "StoredSearch", saved_at: float) -> None:
        self.search, self.saved_at = search, saved_at
        self.pause, self.was_saved = _PAUSE, False


class Keeper:
    """For all the questions of one `Solver`. It lets go of a state when the solver does."""

    def __init__(self, budget: Budget, tables: bool) -> None:
        # A limit of nodes promises one answer, whatever has run before.
        self.is_on = budget.cache and budget.nodes is None
        self.budget, self._tables = budget, tables
        self.started = time.monotonic()
        #: The position of the first question, and its printed line.
        self.subject: tuple[Position, Sequence[MoveLike]] | None = None
        self._kept: WeakKeyDictionary[State, _Kept] | None = None

    def search_of(self, state: "State", seconds: float = 0) -> "StoredSearch":
        """From now on the state is saved. `seconds` is the work that it already holds."""
        from solver.search.store.stored_search import StoredSearch

        if self._kept is None:
            self._kept = WeakKeyDictionary()
        if state not in self._kept:
            search = StoredSearch(self.budget.memory_mb, self._tables)
            self._kept[state] = _Kept(search, time.monotonic() - seconds)
        return self._kept[state].search

    @property
    def is_resumed(self) -> bool:
        return any(kept.search.is_resumed for _, kept in self._items())

    def save(self, *, in_query: bool = False, share_of_pause: float = 1) -> None:
        """Save what is due. `in_query` says that the kernel is at work."""
        for state, kept in self._items():
            if state.was_false():
                kept.search.forget(is_false=kept.search.is_resumed)
            now = time.monotonic()
            pause = kept.pause * (share_of_pause if kept.was_saved else _AT_THE_END)
            is_due = now >= max(self.started + SECONDS_BEFORE_SAVING, kept.saved_at + pause)
            if is_due and (state.can_save_in_query or not in_query):
                kept.search.save(state)
                kept.saved_at, kept.was_saved = time.monotonic(), True
                kept.pause = max(_PAUSE, _PAUSE_FACTOR * (kept.saved_at - now))

    def start_afresh(self, *, is_false: bool = True) -> bool:
        """Clear all states, if one holds stored work. What `is_false` leaves the store too."""
        if not self.is_resumed:
            return False
        for state, kept in self._items():
            state.clear()
            kept.search.forget(is_false=is_false)
        return True

    def _items(self) -> list[tuple["State", _Kept]]:
        return list(self._kept.items()) if self._kept else []


class KeptQuestion:
    """For the length of one question. Call `pause` whenever the kernel is not at work.

    `states` are those that answer it, `lines` are the printed ones, with the main line first,
    and `activity` says where the work is going.
    """

    def __init__(
        self,
        keeper: Keeper,
        meter: Meter,
        position: Position,
        lines: Sequence[Sequence[MoveLike]],
        states: Callable[[], Sequence["State"]],
        activity: Callable[[], Activity | None],
    ) -> None:
        self._keeper, self._meter, self._position, self._lines = keeper, meter, position, lines
        self._make_states, self._activity = states, activity
        self._states: Sequence[State] = ()
        keeper.subject = keeper.subject or (position, lines[0])
        self._is_long = False
        self._boards: list[str] = []
        self._to_load: list[State] = []
        self._report_at = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, *_: object) -> None:
        """After Ctrl-C too. After a fault, the states are not to be trusted."""
        if self._is_long:
            keeper = self._keeper
            self._meter.on_poll(lambda: keeper.save(in_query=True))
            if kind is None or not issubclass(kind, Exception):
                keeper.save(share_of_pause=_AT_THE_END)

    def pause(self) -> bool:
        """Load, save and report what is due. True if the states hold work from the store."""
        if not self._is_long:
            if self._meter.seconds < SECONDS_BEFORE_LOADING:
                return False
            self._begin()
        search_of = self._keeper.search_of
        self._to_load = [
            state
            for state in self._to_load
            if not search_of(state).load(state, self._boards, self._meter)
        ]
        self._keeper.save()
        self._report()
        return self._keeper.is_resumed

    def add_line(self, line: Callable[[], Sequence[Move]]) -> None:
        """Let the positions along a line that was found lead to this search too."""
        if self._boards:
            self._name(_boards_along(self._position, line()))

    def _begin(self) -> None:
        self._is_long, self._states = True, self._make_states()
        self._meter.on_poll(self._poll)
        if self._keeper.is_on:
            position = self._position
            lines = [*zip(position.legal_moves()), *self._lines]
            along = (board for line in lines for board in _boards_along(position, line))
            self._boards = list(dict.fromkeys(along))
            self._to_load = list(self._states) if self._boards else []
            self._name(self._boards)

    def _name(self, boards: list[str]) -> None:
        for state in self._states:
            self._keeper.search_of(state, self._meter.seconds).boards.update(boards)

    def _poll(self) -> None:
        self._keeper.save(in_query=True)
        if all(state.can_save_in_query for state in self._states):
            self._report()

    def _report(self) -> None:
        keeper, now = self._keeper, time.monotonic()
        if keeper.budget.on_activity and keeper.subject and now >= self._report_at:
            self._report_at = now + _SECONDS_BETWEEN_REPORTS
            if activity := self._activity():
                activity = activity._replace(is_resumed=keeper.is_resumed)
                keeper.budget.on_activity(_seen_from(activity, *keeper.subject))


def _seen_from(activity: Activity, start: Position, printed: Sequence[MoveLike]) -> Activity:
    """A reader counts moves from the diagram. A question off its printed line shows none."""
    moves = legal_part(start, printed)
    for ply, position in enumerate(positions_along(start, moves)):
        if position == activity.position:
            return activity._replace(position=start, line=moves[:ply] + activity.line)
    return activity._replace(position=start, line=())


def _boards_along(position: Position, line: Iterable[MoveLike]) -> list[str]:
    """With the side to move as Red, so that a board that is turned round is found too."""
    positions = positions_along(position, legal_part(position, line))
    return [points_for_kernel(each, each.side) for each in positions]

"""Playing out an exchange, or a run of checks that ends in one (article 24.3)."""

from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from solver.rules import movegen
from solver.rules.chasing import can_be_chased
from solver.rules.chinese.forcing import captures, checks, mates_by_checks
from solver.rules.chinese.material import EVEN, Balance
from solver.rules.movegen import Step
from solver.rules.pieces import EMPTY

#: The most checks that either side gives in one line, and the most moves that the mover makes.
MOST_CHECKS, _MOST_MOVES = 3, 7
_MOST_POSITIONS = 20_000
_MOST_BOARDS_FOR_A_MATE = 300


class UnendedError(Exception):
    """There are too many lines to play out."""


class Line(NamedTuple):
    steps: tuple[Step, ...] = ()
    ends_in_mate: bool = False


class _State(NamedTuple):
    points: str
    balance: Balance
    checks_left: int
    counter_checks_left: int = MOST_CHECKS
    #: The point on which the opponent has just captured.
    contested: int | None = None
    #: Whether the mover may only go on with the exchange on that point.
    only_there: bool = False
    moves_made: int = 0


class Exchanges:
    """The lines in which the side `red` wins material. It never plays the `barred` moves.

    The opponent may take back, or take what a capture has uncovered. With `counterplay` it may
    also carry out its own threats, by any capture or check.
    """

    def __init__(self, red: bool, barred: Collection[Step] = (), counterplay: bool = False) -> None:
        self._red, self._barred, self._counterplay = red, barred, counterplay
        self._lines: dict[_State, Line | None] = {}
        self._captures = cache(captures)
        self._opponents_mates = mates_by_checks(not red, _MOST_BOARDS_FOR_A_MATE)

    def first_moves(self, points: str) -> list[Step]:
        return self._attacks(_State(points, EVEN, MOST_CHECKS))

    def gain_by(self, points: str, step: Step, most_checks: int = MOST_CHECKS) -> Line | None:
        """The main line, if this move wins material by force. Raises `UnendedError`."""
        return self._after(_State(points, EVEN, most_checks), step)

    def gains_after(self, points: str, reply: Step, balance: Balance = EVEN) -> bool:
        """Whether the opponent's move loses material."""
        return self._from(self._answered(_State(points, balance, MOST_CHECKS), reply)) is not None

    def is_even_despite_pin(self, points: str, capture: Step) -> bool:
        """Whether a capture wins a piece, and only an equal one that it uncovers is lost (26.5)."""
        after, balance = movegen.after(points, *capture), EVEN.after(points, capture, self._red)
        if not balance.is_gain or self._is_mated(after):
            return False
        return all(
            self.gains_after(after, reply, balance)
            or (reply[1] != capture[1] and balance.after(after, reply, self._red) == EVEN)
            for reply in self._answers(points, capture, after, 0)
        )

    def _from(self, state: _State) -> Line | None:
        points, red = state.points, self._red
        must_play_on = self._counterplay and movegen.in_check(points, red)
        is_too_deep = state.moves_made >= _MOST_MOVES
        if state.balance.is_gain and (is_too_deep or not must_play_on):
            return Line() if any(movegen.legal_steps(points, red)) else None
        if is_too_deep:
            return None
        if state not in self._lines:
            if len(self._lines) > _MOST_POSITIONS:
                raise UnendedError
            steps = _captures_first(points, red) if must_play_on else self._attacks(state)
            lines = (self._after(state, step) for step in steps)
            self._lines[state] = next(filter(None, lines), None)
        return self._lines[state]

    def _after(self, state: _State, step: Step) -> Line | None:
        points, checks_left = state.points, state.checks_left
        after, balance = movegen.after(points, *step), state.balance.after(points, step, self._red)
        gives_check = movegen.in_check(after, not self._red)
        if gives_check and not balance.is_gain:
            if not checks_left and points[step[1]] == EMPTY:
                return None
            checks_left = max(checks_left - 1, 0)
        elif not gives_check and (not balance.is_gain or self._is_mated(after)):
            return None
        answers = self._answers(points, step, after, state.counter_checks_left)
        played = state._replace(points=after, balance=balance, checks_left=checks_left)
        lines = []
        for answer in answers:
            rest = self._from(self._answered(played, answer))
            if rest is None:
                return None
            if rest.steps or answer[1] == step[1] or not balance.is_gain:
                lines.append(rest._replace(steps=(step, answer, *rest.steps)))

        def merit(line: Line) -> tuple[bool, bool, int]:
            return not line.ends_in_mate, line.steps[1][1] == step[1], len(line.steps)

        return max(lines, key=merit, default=Line((step,), gives_check and not answers))

    def _answered(self, state: _State, answer: Step) -> _State:
        points = state.points
        balance, is_capture = (
            state.balance.after(points, answer, self._red),
            points[answer[1]] != EMPTY,
        )
        is_forced = movegen.in_check(points, not self._red)
        # A piece that is given for soldiers is no gain, whatever might follow elsewhere.
        only_there = balance.is_piece_for_soldiers and not is_forced
        return _State(
            points=movegen.after(points, *answer),
            balance=balance,
            checks_left=0 if only_there else state.checks_left,
            counter_checks_left=state.counter_checks_left - (not is_capture and not is_forced),
            contested=answer[1] if is_capture else None,
            only_there=only_there,
            moves_made=state.moves_made + 1,
        )

    def _attacks(self, state: _State) -> list[Step]:
        points = state.points
        is_in_check = movegen.in_check(points, self._red)

        def may_take(step: Step) -> bool:
            if is_in_check or step[1] == state.contested:
                return True
            return not state.only_there and not _is_free_to_chase(points, step)

        taking = [step for step in self._captures(points, self._red) if step not in self._barred]
        checking = _quiet_checks(points, self._red) if state.checks_left else []
        return [*filter(may_take, taking), *checking]

    def _answers(self, points: str, step: Step, after: str, checks_left: int) -> list[Step]:
        opponent = not self._red
        if movegen.in_check(after, opponent):
            return _captures_first(after, opponent)
        standing = [] if self._counterplay else self._captures(points, opponent)
        taking = [
            (origin, target)
            for origin, target in self._captures(after, opponent)
            if target == step[1]
            or (can_be_chased(after[target], target) and (origin, target) not in standing)
        ]
        return taking + (
            _quiet_checks(after, opponent) if self._counterplay and checks_left else []
        )

    def _is_mated(self, points: str) -> bool:
        """At once; or with counterplay, by checks."""
        if self._counterplay:
            return bool(self._opponents_mates.succeeds(points))
        boards = (after for _, after in checks(points, not self._red))
        return any(not any(movegen.legal_steps(after, self._red)) for after in boards)


def uncovers_check(points: str, step: Step) -> bool:
    """Whether another piece than the one that moves gives check."""
    red = points[step[0]].isupper()
    as_guard = points[: step[0]] + ("A" if red else "a") + points[step[0] + 1 :]
    return movegen.in_check(movegen.after(as_guard, *step), not red)


def _is_free_to_chase(points: str, capture: Step) -> bool:
    """A general or a soldier is (26.1), unless the soldier uncovers check (26.7)."""
    taker = points[capture[0]]
    return taker in "Kk" or (taker in "Pp" and not uncovers_check(points, capture))


def _quiet_checks(points: str, red: bool) -> list[Step]:
    return [step for step, _ in checks(points, red) if points[step[1]] == EMPTY]


def _captures_first(points: str, red: bool) -> list[Step]:
    return sorted(movegen.legal_steps(points, red), key=lambda step: points[step[1]] == EMPTY)

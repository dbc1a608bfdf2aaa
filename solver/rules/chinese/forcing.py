"""What a side can force by moves that leave its opponent no time for anything else."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterable, Iterator

from solver.rules import movegen
from solver.rules.movegen import Step
from solver.rules.pieces import EMPTY

#: A forcing move, and the board after each reply that may meet it. With no reply, it succeeds.
Attack = tuple[Step, Iterable[str]]


class ForcingSearch:
    """Whether a line of `attacks` must end in one that succeeds. To go on for ever is to fail.

    This is a least fixed point, computed locally: each attack waits on one reply, and turns to the
    next only once that one is answered. What is learnt is kept for later questions.
    """

    def __init__(self, attacks: Callable[[str], Iterable[Attack]], most_boards: int) -> None:
        self._attacks, self._most_boards = attacks, most_boards
        #: The move in each board that succeeds. A board comes after all those that it leads to.
        self.moves: dict[str, Step] = {}
        self._failed: set[str] = set()

    def forget_if_full(self) -> None:
        if len(self.moves) + len(self._failed) > 2 * self._most_boards:
            self.moves, self._failed = {}, set()

    def succeeds(self, points: str) -> bool | None:
        """None if the search has not ended within its limit."""
        if points in self._failed:
            return False
        seen, queue = {points}, deque([points])
        waiting: dict[str, list[tuple[str, Step, Iterator[str]]]] = defaultdict(list)
        while queue and points not in self.moves:
            if len(seen) > self._most_boards:
                return None
            expanded = queue.popleft()
            attacks = [(expanded, step, iter(boards)) for step, boards in self._attacks(expanded)]
            while attacks:
                board, step, boards = attack = attacks.pop()
                if board in self.moves:
                    continue
                reply = next((each for each in boards if each not in self.moves), None)
                if reply is None:
                    self.moves[board] = step
                    attacks += waiting.pop(board, ())
                elif reply not in self._failed:
                    waiting[reply].append(attack)
                    if reply not in seen:
                        seen.add(reply)
                        # An attack that has answered one reply is likely to answer the next.
                        (queue.append if board == expanded else queue.appendleft)(reply)
        if points not in self.moves:
            self._failed |= seen - self.moves.keys()
        return points in self.moves


def mates_by_checks(red: bool, most_boards: int, barred: Collection[Step] = ()) -> ForcingSearch:
    """The search for one side's mates by unbroken checks, of any length."""

    def attacks(points: str) -> Iterator[Attack]:
        for step, after in checks(points, red):
            if step not in barred:
                yield step, replies(after, not red)

    return ForcingSearch(attacks, most_boards)


def checks(points: str, red: bool) -> Iterator[tuple[Step, str]]:
    """The legal moves that check, each with the board after it."""
    near = movegen.sensitive(points.index("k" if red else "K"))
    for step in movegen.legal_steps(points, red):
        if step[0] in near or step[1] in near:
            after = movegen.after(points, *step)
            if movegen.in_check(after, not red):
                yield step, after


def captures(points: str, red: bool) -> list[Step]:
    return [step for step in movegen.legal_steps(points, red) if points[step[1]] != EMPTY]


def replies(points: str, red: bool) -> Iterator[str]:
    """The board after each legal move. Those that are likeliest to end the checks come first."""

    def order(step: Step) -> tuple[bool, bool, Step]:
        return points[step[1]] == EMPTY, points[step[0]] not in "Kk", step

    for step in sorted(movegen.legal_steps(points, red), key=order):
        yield movegen.after(points, *step)

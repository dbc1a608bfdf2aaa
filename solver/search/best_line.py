"""Best play by both sides, for a mate whose length is exact."""

from contextlib import suppress

from solver.rules import Move
from solver.search.backends.interface import Backend
from solver.search.budget import OutOfBudgetError
from solver.search.clock import Clock
from solver.search.question import Question


def best_line(backend: Backend, clock: Clock, question: Question, length: int) -> tuple[Move, ...]:
    """The line, or nothing if the clock's overtime is too short for it.

    Any move that mates in time is best. A defence is best if it holds for one move less.
    """
    position, mode, line = question.position, question.mode, []
    with suppress(OutOfBudgetError):
        for left in range(length, 0, -1):
            among = question.among if left == length else ()
            attack = backend.attack(position, left, mode, clock.overtime(), among)
            line.append(attack.mating_move(left))
            if left == 1:
                return tuple(line)
            position = position.play_unchecked(line[-1])
            defence = backend.defend(position, left - 2, mode, clock.overtime())
            line.append(defence.refuting_move(left - 2))
            position = position.play_unchecked(line[-1])
    return ()

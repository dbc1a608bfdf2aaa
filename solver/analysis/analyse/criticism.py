"""What is wrong with a move that someone tries, and what is threatened."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from solver.analysis.common.checking import check_solution
from solver.proof import Mode, Outcome, Solution, Value
from solver.rules import Move, Position, Rules
from solver.search import Budget, solve
from solver.search.solver import Solver

_LONGEST_THREAT = 7
#: Up to this length it is cheap to look for a defence that does more than put the mate off.
_SHORT_MATE = 4


class Fault(Enum):
    MATED = auto()
    LOSES = auto()
    NO_WIN = auto()
    #: It wins, but not in the number of moves that another does.
    SLOWER = auto()
    #: It does not mate in that number of moves. Whether it wins at all is open.
    NO_MATE = auto()
    NO_MATE_BY_CHECKS = auto()


class Criticism(NamedTuple):
    fault: Fault
    #: What the other side plays after the move.
    answer: tuple[Move, ...]
    #: The length of the mate that is missed, if that is the fault.
    moves: int | None


def criticise(
    position: Position, move: Move, budget: Budget, rules: Rules, known: Outcome | None = None
) -> Iterator[Criticism]:
    """What is proved against `move`, each finding more telling than the last. Often nothing.

    `known` is the outcome of `position`, to save deciding it again.
    """
    after, solver = position.play(move), Solver(budget, rules=rules)
    known = known or solver.part(1 / 4).decide(position)
    if not after.has_legal_move():
        return
    played = solver.glance(after).before(position, move)
    if known.mate and played.value is None:
        modes = [Mode.CHECKS] if known.mate > _SHORT_MATE and after.is_check() else []
        for mode in (*modes, Mode.ANY):
            if defence := _defence(after, move, known.mate, mode, solver.part(1 / 3)):
                fault = Fault.NO_MATE if mode is Mode.ANY else Fault.NO_MATE_BY_CHECKS
                yield Criticism(fault, (defence,), known.mate)
    if not played.exact and (known.at_least is not Value.LOSS or played.value):
        played = solver.part(1 / 2).decide(after).before(position, move)
    if criticism := _compared(known, played):
        yield criticism


def threat_in(position: Position, budget: Budget) -> Solution | None:
    """The short mate that the other side would have if it were to move, checked."""
    if position.is_check() or not position.has_legal_move():
        return None
    passed = position.with_side(position.side.opponent)
    found = solve(passed, Mode.ANY, budget, max_mate=_LONGEST_THREAT, certify=True)
    return found if check_solution(found) else None


def _defence(after: Position, move: Move, mate: int, mode: Mode, solver: Solver) -> Move | None:
    """An answer to `move` that leaves no mate in time. Taking the piece is the plainest."""
    found = None
    captures = [reply for reply in after.legal_moves() if reply.target == move.target]
    with solver.asking(after.side.opponent, mode) as prover:
        for moves_left in (mate - 1, mate) if mate <= _SHORT_MATE else (mate - 1,):
            holding = (c for c in captures if not prover.mating_move(after.play(c), moves_left))
            defence = next(holding, None) or prover.refutation(after, moves_left)
            if defence is None:
                break
            found = defence
    return found


def _compared(known: Outcome, played: Outcome) -> Criticism | None:
    answer = played.line[1:]
    if not answer:
        return None
    if played.value is Value.LOSS and known.at_least is not Value.LOSS:
        return Criticism(Fault.MATED if played.mated else Fault.LOSES, answer, None)
    if played.at_most is not Value.WIN and known.at_least is Value.WIN:
        return Criticism(Fault.NO_WIN, answer, None)
    if known.mate and played.mate and played.exact and played.mate > known.mate:
        return Criticism(Fault.SLOWER, answer, known.mate)
    return None

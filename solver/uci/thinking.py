"""The search for one `go`, and its `info` lines."""

import math
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from solver.proof import Mode, Solution
from solver.rules import Move
from solver.search import OutOfBudgetError, Prover, solve
from solver.uci.requests import Request

#: The part of a budget for each of two looks at the opponent's mates, before and after the search
#: for one's own, and their ceilings in seconds, nodes and moves.
_DEFENCE_SHARE = 0.1
_FIRST_LOOK = 0.05, 20_000, 3
_SECOND_LOOK = 1.0, 10_000_000, 100
_DEFENCE_MB = 16
#: How long a `go mate N` without a time goes on shortening a mate that it has proved.
_SHORTENING_SECONDS = 1.0


class Thinking:
    """`line` is the best that is known so far, and is legal from the start."""

    def __init__(
        self, request: Request, say: Callable[[str], None], stopped: Callable[[], bool]
    ) -> None:
        self.line: tuple[Move, ...] = request.allowed[:1]
        self._request, self._say, self._stopped = request, say, stopped
        self._started = time.monotonic()
        self._deadline = math.inf
        self._nodes = 0
        self._survived = 0
        self._bounds: tuple[int, int | None] = 0, None
        self._reported = 0, "", ""

    def run(self) -> None:
        if not self._request.allowed or self._mate_in_one() or self._defend(*_FIRST_LOOK):
            return
        solution = self._attack()
        if self._report_mate(solution):
            return
        if not self._stopped() and self._defend(*_SECOND_LOOK):
            return
        self._info(max(1, 2 * solution.no_mate_within - 1))
        self._say(f"info string {_without_mate(solution)}")

    def _mate_in_one(self) -> bool:
        """Too cheap to depend on the budget, or on how soon `stop` comes."""
        for move in self._request.allowed:
            after = self._request.position.play_unchecked(move)
            if (self._request.mode is Mode.ANY or after.is_check()) and not after.has_legal_move():
                self.line = (move,)
                self._info(1, mate=1)
                return True
        return False

    def _attack(self) -> Solution:
        request, budget = self._request, self._request.budget
        share = 1 - 2 * _DEFENCE_SHARE
        budget = replace(
            budget,
            seconds=budget.seconds and budget.seconds * share,
            nodes=budget.nodes and int(budget.nodes * share),
            stop=lambda: self._stopped() or time.monotonic() > self._deadline,
        )
        solution = solve(
            request.position,
            request.mode,
            budget,
            max_mate=request.max_mate,
            on_progress=self._progress,
        )
        self._nodes += solution.nodes
        return solution

    def _progress(self, solution: Solution) -> None:
        bounds = solution.no_mate_within, solution.mate
        if bounds == self._bounds:
            return
        self._bounds = bounds
        if not self._report_mate(solution, solution.nodes):
            depth = max(1, 2 * solution.no_mate_within - 1)
            self._say(f"info depth {depth} {self._effort(solution.nodes)}")
        elif self._request.max_mate and self._request.budget.seconds is None:
            self._deadline = min(self._deadline, time.monotonic() + _SHORTENING_SECONDS)

    def _report_mate(self, solution: Solution, more_nodes: int = 0) -> bool:
        lines = [solution.line, *((key,) for key in solution.keys)]
        line = next((line for line in lines if line and line[0] in self._request.allowed), None)
        if solution.mate is None or line is None:
            return False
        self.line = line
        self._info(2 * solution.mate - 1, solution.mate, more_nodes)
        return True

    def _defend(self, seconds: float, nodes: int, moves: int) -> bool:
        """Choose a move that holds out longest. True if every move is proved to be mated."""
        request, whole = self._request, self._request.budget
        if whole.seconds is not None:
            seconds = min(seconds, whole.seconds * _DEFENCE_SHARE)
        if whole.nodes is not None:
            nodes = min(nodes, int(whole.nodes * _DEFENCE_SHARE))
        memory = min(whole.memory_mb, _DEFENCE_MB)
        budget = replace(whole, seconds=seconds, nodes=nodes, memory_mb=memory, stop=self._stopped)
        prover = Prover(request.position.side.opponent, request.mode, budget)
        mated = False
        with suppress(OutOfBudgetError):
            while not mated and self._survived < min(moves, request.max_mate or moves):
                defence = prover.refutation(request.position, self._survived + 1)
                self._survived += 1
                mated = defence is None
                if defence and defence in request.allowed:
                    self.line = (defence,)
        self._nodes += prover.nodes
        if mated:
            self._info(2 * self._survived, mate=-self._survived)
        return mated

    def _info(self, depth: int, mate: int | None = None, more_nodes: int = 0) -> None:
        score = "" if mate is None else f" score mate {mate}"
        moves = " ".join(move.iccs for move in self.line)
        if (depth, score, moves) != self._reported:
            self._reported = depth, score, moves
            self._say(f"info depth {depth}{score} {self._effort(more_nodes)} pv {moves}")

    def _effort(self, more_nodes: int) -> str:
        milliseconds = round(1000 * (time.monotonic() - self._started))
        return f"nodes {self._nodes + more_nodes} time {milliseconds}"


def _without_mate(solution: Solution) -> str:
    kind = "all-check mate" if solution.mode is Mode.CHECKS else "mate"
    if solution.mate is not None:
        return "the mates found begin with moves that are excluded"
    if solution.no_mate_at_all:
        return f"there is no {kind} of any length"
    if solution.no_mate_within:
        return f"there is no {kind} within {solution.no_mate_within}; longer ones are undecided"
    return "the search ended undecided"

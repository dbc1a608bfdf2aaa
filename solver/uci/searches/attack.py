"""The search for the engine's own mates."""

import math
import time
from dataclasses import replace

from solver.analysis.checking import check_solution
from solver.proof import Mode, Outcome, Result, Solution, Value
from solver.rules import Move
from solver.search import solve
from solver.uci.searches.deliberation import Deliberation
from solver.uci.searches.purse import Share

#: How long a mate is shortened while other lines wait, or in a `go mate N` without a time.
_SHORTENING_SECONDS = 1.0
#: The checker cannot be stopped, so it gets only a proof that it can finish in the time left, and
#: in a second. This many positions a second is slow for it.
_CHECKER_SPEED = 3000


class Attack:
    def __init__(self, shared: Deliberation) -> None:
        self._shared = shared
        #: The last answer, which is about the moves that were not finished by then.
        self.solution: Solution | None = None
        self._shorten_until = math.inf

    def find_mates_in_one(self) -> None:
        """Too cheap to depend on the budget, or on how soon `stop` comes."""
        shared = self._shared
        for move in shared.request.allowed:
            after = shared.position.play_unchecked(move)
            is_permitted = shared.request.mode is Mode.ANY or after.is_check()
            if is_permitted and not after.has_legal_move():
                mate = Outcome(
                    position=shared.position,
                    at_least=Value.WIN,
                    length=1,
                    exact=True,
                    line=(move,),
                )
                shared.standings.learn(mate)
                shared.finished.append(move)

    def find_mates(self, share: Share, *, is_last: bool) -> bool:
        """One after another, each without the first moves of those before. False if cut short.

        Only the last attack is content with a mate that may not be the shortest.
        """
        shared = self._shared
        spoilt: list[Move] = []
        while shared.lines_wanted:
            taken = shared.finished + spoilt
            moves = [move for move in shared.standings.may_win() if move not in taken]
            if not moves:
                break
            solution = self._solve(moves, share)
            if solution.result is Result.NO_MATE:
                break
            if solution.mate is None or shared.purse.is_empty():
                return False
            key = solution.line[0]
            if shared.standings.proved[key].length is None:
                spoilt.append(key)
            elif solution.shortest or is_last:
                shared.finished.append(key)
            else:
                return False
        return True

    def _solve(self, moves: list[Move], share: Share) -> Solution:
        shared = self._shared
        if shared.lines_wanted > 1:
            share = share._replace(part=share.part / 2)
        is_restricted = len(moves) < len(shared.position.legal_moves())
        self._shorten_until = math.inf
        solution = self.solution = solve(
            shared.position,
            shared.request.mode,
            replace(shared.purse.take(share), stop=self._must_stop),
            max_mate=shared.request.max_mate,
            certify=True,
            first_moves=moves if is_restricted else None,
            on_progress=self._report,
        )
        checkable = min(1.0, shared.purse.seconds_left()) * _CHECKER_SPEED
        if solution.certificate and len(solution.certificate.nodes) <= checkable:
            check_solution(solution)
        self._report(solution)
        shared.purse.nodes += solution.nodes
        return solution

    def _must_stop(self) -> bool:
        return self._shared.purse.seconds_left() == 0 or time.monotonic() > self._shorten_until

    def _report(self, solution: Solution) -> None:
        shared, request = self._shared, self._shared.request
        if solution.mate and solution.line:
            mate = Outcome(
                position=shared.position,
                at_least=Value.WIN,
                length=solution.mate,
                exact=solution.shortest,
                line=solution.line,
            )
            proofs = [solution.certificate] if solution.certificate else []
            has_no_clock = request.max_mate and request.budget.seconds is None
            if shared.standings.learn(mate, proofs):
                shared.show_what_is_proved(solution.nodes)
            if has_no_clock or shared.lines_wanted > 1:
                soon = time.monotonic() + _SHORTENING_SECONDS
                self._shorten_until = min(self._shorten_until, soon)
        if not shared.finished:
            nodes = shared.purse.nodes + solution.nodes
            shared.commentary.searched(solution.no_mate_within, nodes)

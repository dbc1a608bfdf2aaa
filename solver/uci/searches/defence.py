"""The search for the opponent's mates, so as to avoid them."""

from contextlib import suppress
from dataclasses import replace

from solver.proof import Outcome, Value
from solver.rules import Move
from solver.search import OutOfBudgetError, Prover
from solver.uci.searches.deliberation import Deliberation
from solver.uci.searches.purse import Share

_MEMORY_MB = 16


def defend(shared: Deliberation, share: Share, most_moves: int) -> None:
    """Find a move after which the opponent has no quick mate, or how long each one holds out."""
    request, budget = shared.request, shared.purse.take(share)
    budget = replace(budget, memory_mb=min(budget.memory_mb, _MEMORY_MB))
    prover = Prover(shared.position.side.opponent, request.mode, budget)
    with suppress(OutOfBudgetError):
        for length in range(1, min(most_moves, request.max_mate or most_moves) + 1):
            moves = shared.standings.ranked()
            if not any(_holds(shared, prover, move, length) for move in moves):
                break
    shared.purse.nodes += prover.nodes


def _holds(shared: Deliberation, prover: Prover, move: Move, length: int) -> bool:
    standings, after = shared.standings, shared.position.play_unchecked(move)
    while standings.survives[move] < length and not standings.is_lost(move):
        tried = standings.survives[move] + 1
        if reply := prover.mating_move(after, tried):
            loss = Outcome(
                position=shared.position,
                at_most=Value.LOSS,
                length=tried,
                exact=True,
                line=(move, reply),
            )
            standings.learn(loss)
            return False
        standings.survives[move] = tried
    return not standings.is_lost(move)

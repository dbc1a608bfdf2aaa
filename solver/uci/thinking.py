"""The order in which the searches of one `go` take their turns, and their shares of its budget."""

from collections.abc import Callable

from solver.proof import Mode, Outcome, Solution, Value
from solver.render import bounds
from solver.rules import Move
from solver.tables import open_tablebase
from solver.text import say
from solver.uci.commentary import Commentary
from solver.uci.requests import Request
from solver.uci.searches.attack import Attack
from solver.uci.searches.defence import defend
from solver.uci.searches.deliberation import Deliberation
from solver.uci.searches.outcomes import decide_moves, look_in_tables
from solver.uci.searches.purse import Share

_FIRST_DEFENCE = Share(0.1, most_seconds=0.05, most_nodes=20_000)
_FIRST_ATTACK = Share(0.05, most_seconds=0.25, most_nodes=1_000_000)
_FIRST_DECISION = Share(0.15, most_seconds=2.0, most_nodes=5_000_000)
_MAIN_ATTACK = Share(0.9)
_LAST_DEFENCE = Share(0.7, most_seconds=1.0, most_nodes=10_000_000)
_LAST_DECISION = Share(1.0, most_seconds=60.0)


def think(
    request: Request, commentary: Commentary, stopped: Callable[[], bool]
) -> tuple[Move, ...]:
    """The best line. It is empty only if no move may be played."""
    if not request.allowed:
        return ()
    shared = Deliberation(request, commentary, stopped)
    attack = Attack(shared)
    attack.find_mates_in_one()
    if shared.lines_wanted and request.mode is Mode.ANY:
        look_in_tables(shared)
    if shared.lines_wanted:
        _search(shared, attack)
    best = shared.standings.best(request.lines)
    commentary.show(best, shared.purse.nodes)
    for notice in open_tablebase().take_notices():
        commentary.remark(notice)
    if best[0].length is None:
        commentary.remark(_without_mate(best[0], attack.solution))
    return best[0].line


def _search(shared: Deliberation, attack: Attack) -> None:
    # A search for a mate of some length, or by checks, does not ask who wins otherwise.
    asks_who_wins = shared.request.mode is Mode.ANY and shared.request.max_mate is None
    attacked = False
    defend(shared, _FIRST_DEFENCE, most_moves=3)
    if asks_who_wins:
        attacked = attack.find_mates(_FIRST_ATTACK, is_last=False)
        if not shared.is_settled:
            decide_moves(shared, _FIRST_DECISION)
    if not attacked:
        attack.find_mates(_MAIN_ATTACK, is_last=True)
    if not shared.is_settled:
        defend(shared, _LAST_DEFENCE, most_moves=100)
    if asks_who_wins and not shared.is_settled:
        decide_moves(shared, _LAST_DECISION)


def _without_mate(best: Outcome, solution: Solution | None) -> str:
    """What a score cannot say. `solution` is the last answer of the search for a mate."""
    if best.value is Value.WIN:
        return say("this move wins by the repetition rules")
    if best.value is Value.LOSS:
        return say("every move loses, and this one by the repetition rules")
    if best.value is Value.DRAW:
        return say("this move draws")
    if solution is None:
        return say("none of these moves wins")
    if solution.mate is not None:
        return say("the mates that were found may repeat a position for the third time")
    return bounds.verdict(solution)

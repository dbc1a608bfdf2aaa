"""Who wins, in words. Every report takes them from here."""

from solver.proof import Outcome, Value
from solver.rules.names import side_name
from solver.rules.rule_sets import Rules, rules_name
from solver.text import say
from solver.text.amounts import duration_text, size_text
from solver.text.phrasing import paragraph


def result_text(outcome: Outcome) -> str:
    """For the side to move, as in a table of moves: `wins, mate in 14`, `draws`, `unknown`."""
    moves = outcome.length
    if outcome.value is Value.WIN:
        if moves is None:
            return say("wins") if outcome.by_bitbase else say("wins by rule")
        if outcome.exact:
            return say("wins, mate in {moves}", moves=moves)
        return say("wins, mate in at most {moves}", moves=moves)
    if outcome.value is Value.LOSS:
        if moves is None:
            return say("loses") if outcome.by_bitbase else say("loses by rule")
        if outcome.exact:
            return say("loses: mated in {moves}", moves=moves)
        return say("loses: mated in at most {moves}", moves=moves)
    if outcome.value is Value.DRAW:
        return say("draws")
    if outcome.at_least is Value.DRAW:
        return say("unknown: at least a draw")
    if outcome.at_most is Value.DRAW:
        return say("unknown: at best a draw")
    return say("unknown")


def outcome_text(outcome: Outcome) -> str:
    """Names the winner: `Red wins: mate in 14.` What is no mate also names its rules."""
    if outcome.length is not None or not outcome.says_anything:
        return _who_wins(outcome)
    rules = say("Proved under {rules}.", rules=rules_name(*outcome.rules))
    return paragraph(_who_wins(outcome), rules)


def move_limit_text(rules: Rules) -> str:
    return say(
        "The line goes more than {limit} moves without a capture. Lengths ignore that "
        "limit, and a game under it may be drawn first.",
        limit=rules.move_limit,
    )


def _who_wins(outcome: Outcome) -> str:
    mover = outcome.position.side
    if outcome.value is Value.DRAW:
        return say("A draw: neither side can force a win.")
    if outcome.value is None:
        if outcome.at_least is Value.LOSS and outcome.at_most is Value.WIN:
            return say("Unknown: nothing is proved for either side.")
        holder = side_name(mover if outcome.at_least is Value.DRAW else mover.opponent)
        return say("Unknown: {side} holds at least a draw, and may have more.", side=holder)
    winner = mover if outcome.value is Value.WIN else mover.opponent
    side, loser, moves = side_name(winner), side_name(winner.opponent), outcome.length
    if moves is None and outcome.by_threats:
        return say(
            "{side} wins by rule: {loser} must repeat forbidden checks or threats, or be mated.",
            side=side,
            loser=loser,
        )
    if moves is None and outcome.by_bitbase:
        return say("{side} wins. The proof does not say in how many moves.", side=side)
    if moves is None:
        return say(
            "{side} wins by rule: {loser} must give perpetual check, or be mated.",
            side=side,
            loser=loser,
        )
    if moves == 0 and outcome.position.is_check():
        return say("{side} has won: {loser} is checkmated.", side=side, loser=loser)
    if moves == 0:
        return say("{side} has won: {loser} is stalemated.", side=side, loser=loser)
    if outcome.exact:
        return say("{side} wins: mate in {moves}.", side=side, moves=moves)
    return say("{side} wins: mate in at most {moves}.", side=side, moves=moves)


def table_cost_text(outcome: Outcome) -> str:
    """Of the table that `build_command` builds, if there is one."""
    if outcome.build_seconds is None or outcome.build_bytes is None:
        return ""
    return say(
        "The table takes about {time} on one core, and {disk} of disk.",
        time=duration_text(outcome.build_seconds),
        disk=size_text(outcome.build_bytes),
    )

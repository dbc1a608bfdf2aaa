"""The clauses that an audit's sentences are made of: what is claimed, and what is proved."""

from solver.analysis.audit.results import Place, Repair, Statement
from solver.proof import Mode, Outcome, Solution, Value
from solver.rules import Colour
from solver.rules.names import piece_name, side_name
from solver.rules.rule_sets import rules_name
from solver.text import Message, localised, say

_PLACES = {
    Place.OPTION: Message("--claim", context="place"),
    Place.MATE: Message("the stated length", context="place"),
    Place.MODE: Message("the stated mode", context="place"),
    Place.RESULT: Message("the result", context="place"),
    Place.TITLE: Message("the title", context="place"),
    Place.TAGS: Message("a tag", context="place"),
    Place.COMMENT: Message("the opening comment", context="place"),
    Place.LINE: Message("the printed line", context="place"),
    Place.DIAGRAM: Message("the diagram", context="place"),
}


def result_named(value: Value, side: Colour) -> str:
    """`a win for Red`, where `value` is that of `side`."""
    if value is Value.DRAW:
        return say("a draw", context="claim")
    winner = side if value is Value.WIN else side.opponent
    return say("a win for {side}", side=side_name(winner))


def where_read(said: Statement) -> str:
    """`the title (红先和)`."""
    if not said.text:
        return localised(_PLACES[said.place])
    return say("{place} ({words})", place=_PLACES[said.place], words=said.text)


def mates(side: Colour, moves: int, mode: Mode, exact: bool) -> str:
    name = side_name(side)
    if mode is Mode.CHECKS and exact:
        return say("{side} mates by checks in {moves}", side=name, moves=moves)
    if mode is Mode.CHECKS:
        return say("{side} mates by checks in at most {moves}", side=name, moves=moves)
    if exact:
        return say("{side} mates in {moves}", side=name, moves=moves)
    return say("{side} mates in at most {moves}", side=name, moves=moves)


def mate_bounds(solution: Solution) -> str | None:
    """What is known of a mate from the diagram, if anything is."""
    side, bound = side_name(solution.position.side), solution.no_mate_within
    if solution.mate:
        return mates(solution.position.side, solution.mate, solution.mode, solution.shortest)
    if not solution.position.has_legal_move():
        return say("{side} is to move and has already lost", side=side)
    if solution.no_mate_at_all and solution.mode is Mode.CHECKS:
        return say("{side} has no mate by checks of any length", side=side)
    if solution.no_mate_at_all:
        return say("{side} has no mate of any length", side=side)
    if bound and solution.mode is Mode.CHECKS:
        return say("{side} has no mate by checks within {moves}", side=side, moves=bound)
    return say("{side} has no mate within {moves}", side=side, moves=bound) if bound else None


def who_wins(outcome: Outcome) -> str | None:
    """What is proved of a position, if anything is. What is no mate names its rules."""
    result = result_of(outcome)
    if result is None or outcome.length is not None:
        return result
    return say("under {rules}, {result}", rules=rules_name(*outcome.rules), result=result)


def result_of(outcome: Outcome) -> str | None:
    side = outcome.position.side
    if outcome.value is Value.DRAW:
        return say("it is a draw")
    if outcome.value is None:
        if outcome.at_least is not Value.DRAW and outcome.at_most is not Value.DRAW:
            return None
        holder = side if outcome.at_least is Value.DRAW else side.opponent
        return say("{side} holds at least a draw", side=side_name(holder))
    winner = side if outcome.value is Value.WIN else side.opponent
    if outcome.by_threats:
        return say(
            "{side} wins, since {other} must repeat forbidden checks or threats, or be mated",
            side=side_name(winner),
            other=side_name(winner.opponent),
        )
    if outcome.by_bitbase:
        return say("{side} wins", side=side_name(winner))
    if outcome.length is None:
        return say(
            "{side} wins, since {other} must give perpetual check or be mated",
            side=side_name(winner),
            other=side_name(winner.opponent),
        )
    if outcome.length == 0:
        return say("{side} is to move and has already lost", side=side_name(side))
    return mates(winner, outcome.length, Mode.ANY, outcome.exact)


def change(repair: Repair) -> str:
    """`the red horse on c7 belongs on c6`."""
    if not repair.edits:
        return say("{side} is to move", side=side_name(repair.position.side))
    first, *others = repair.edits
    piece = piece_name(first.piece)
    if others:
        return say(
            "the {piece} on {square} is a {other}",
            piece=piece,
            square=first.origin,
            other=piece_name(others[0].piece),
        )
    if first.origin is None:
        return say("a {piece} is missing from {square}", piece=piece, square=first.target)
    return say(
        "the {piece} on {square} belongs on {target}",
        piece=piece,
        square=first.origin,
        target=first.target,
    )

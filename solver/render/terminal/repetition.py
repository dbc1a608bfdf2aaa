"""The ruling on a repetition, in words."""

from collections.abc import Iterator

from solver.notation import Notation, write_line
from solver.render.terminal.chinese_rules import chinese_lines
from solver.render.terminal.layout import flowed
from solver.rules import Colour
from solver.rules.chasing import Protection
from solver.rules.game import Game, Repetition
from solver.rules.names import piece_name, side_name
from solver.rules.repetition import Conduct, Offence, Ruling, Why
from solver.rules.rule_sets import Rules, rules_name
from solver.text import Message, localised, say
from solver.text.phrasing import numbered_turns

_READINGS = {
    Protection.STRICT: Message(
        "If it must bear on the point before the capture too (the strict reading):"
    ),
    Protection.PLAIN: Message("If it only has to take back (the plain reading):"),
    Protection.FAIRY: Message(
        "If none protects a chariot, cannon or horse from a guard (Fairy-Stockfish's reading):"
    ),
}
_LOSSES = {
    Why.PERPETUAL_CHECK: Message("perpetual check"),
    Why.PERPETUAL_KILL: Message("perpetual threats of mate"),
    Why.PERPETUAL_CHASE: Message("perpetual chase"),
    Why.PERPETUAL_ATTACK: Message("an unbroken mixture of checks, kills or chases"),
}


def repetition_lines(game: Game, repetition: Repetition | None, notation: Notation) -> list[str]:
    if repetition is None:
        return [say("No position stands three times, so there is nothing to rule on.")]
    first_ply, ply, ruling = repetition.first_ply, repetition.ply, repetition.ruling
    if isinstance(ruling, Ruling):
        lines = list(_wxf_lines(repetition))
    else:
        lines = list(chinese_lines(game, repetition, ruling, verdict(repetition), notation))
    written = write_line(game.positions[0], game.moves[:ply], notation)
    return [
        *lines,
        say(
            "After ply {ply}, this position stands for the third time: {fen}",
            ply=ply,
            fen=game.positions[ply].fen(),
        ),
        *flowed(numbered_turns(written, first_ply), say("Cycle: "), "  "),
    ]


def move_limit_line(ply: int, rules: Rules) -> str:
    return say(
        "After ply {ply}, a draw may be claimed under {rules}: {moves} moves by each side have "
        "passed without a capture.",
        ply=ply,
        rules=rules_name(rules),
        moves=rules.move_limit,
    )


def verdict(repetition: Repetition) -> str:
    return _verdict(repetition.ruling.loser, repetition.ruling.why)


def offence_name(why: Why) -> str:
    """`perpetual check`. The ruling must have a loser."""
    return _LOSSES[why]


def _verdict(loser: Colour | None, why: Why) -> str:
    if loser is None:
        if why is Why.MUTUAL:
            return say("Draw: both sides offend alike.")
        return say("Draw: neither side breaks a rule.")
    side = side_name(loser)
    if why is Why.PERPETUAL_CHECK:
        return say("{side} must vary, or loses by perpetual check.", side=side)
    if why is Why.PERPETUAL_CHASE:
        return say("{side} must vary, or loses by perpetual chase.", side=side)
    return say("{side} must vary, or loses by {offence}.", side=side, offence=offence_name(why))


def _wxf_lines(repetition: Repetition) -> Iterator[str]:
    if not repetition.disputed:
        yield from _ruling_lines(repetition.readings[Protection.STRICT])
        return
    yield say("Disputed: the ruling depends on what counts as a protector.")
    for reading, ruling in repetition.readings.items():
        yield localised(_READINGS[reading])
        yield from (f"  {line}" for line in _ruling_lines(ruling))


def _ruling_lines(ruling: Ruling) -> list[str]:
    conducts = (_conduct(colour, ruling.conduct(colour)) for colour in Colour)
    indented = (f"  {line}" for lines in conducts for line in lines)
    return [_verdict(ruling.loser, ruling.why), *indented]


def _conduct(colour: Colour, conduct: Conduct) -> list[str]:
    side = side_name(colour)
    if conduct.offence is Offence.CHECK:
        return [say("{side} checks with every move.", side=side)]
    if conduct.offence is Offence.NONE:
        return [
            say("{side} neither checks with every move nor keeps chasing one piece.", side=side)
        ]
    return [
        say(
            "{side} chases the {piece} on {square} with every move.",
            side=side,
            piece=piece_name(piece),
            square=square,
        )
        for square, piece in conduct.chased
    ]

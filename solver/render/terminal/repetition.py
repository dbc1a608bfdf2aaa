"""The ruling on a repetition, in words."""

from solver.notation import Notation, write_line
from solver.render.terminal.layout import flowed
from solver.rules import Colour
from solver.rules.game import Game, Repetition
from solver.rules.names import piece_name, side_name
from solver.rules.repetition import Conduct, Offence, Ruling, Why
from solver.text import say
from solver.text.phrasing import numbered_turns


def repetition_lines(game: Game, repetition: Repetition | None, notation: Notation) -> list[str]:
    if repetition is None:
        return [say("No position stands three times, so there is nothing to rule on.")]
    first_ply, ply = repetition.first_ply, repetition.ply
    lines = _ruling_lines(repetition.ruling)
    if repetition.disputed:
        lines = [
            say("Disputed: the ruling depends on what counts as a protector."),
            say("If it must bear on the point before the capture too (the strict reading):"),
            *(f"  {line}" for line in lines),
            say("If it only has to take back (the plain reading):"),
            *(f"  {line}" for line in _ruling_lines(repetition.plain_ruling)),
        ]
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


def _ruling_lines(ruling: Ruling) -> list[str]:
    conducts = (_conduct(colour, ruling.conduct(colour)) for colour in Colour)
    return [verdict(ruling), *(f"  {line}" for lines in conducts for line in lines)]


def verdict(ruling: Ruling) -> str:
    if ruling.loser is None:
        if ruling.why is Why.MUTUAL:
            return say("Draw: both sides offend alike.")
        return say("Draw: neither side breaks a rule.")
    side = side_name(ruling.loser)
    if ruling.why is Why.PERPETUAL_CHECK:
        return say("{side} must vary, or loses by perpetual check.", side=side)
    return say("{side} must vary, or loses by perpetual chase.", side=side)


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

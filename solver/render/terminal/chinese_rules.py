"""A ruling under the Chinese rules in words: its article, and the name of each move."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from solver.notation import Notation, write_line, write_move
from solver.render.terminal.layout import padded
from solver.rules import Position
from solver.rules.game import Game, Repetition
from solver.rules.names import piece_name, side_name
from solver.text import Message, localised, say
from solver.text.phrasing import columns

if TYPE_CHECKING:
    from solver.rules.chinese.natures import NamedMove
    from solver.rules.chinese.ruling import ChineseRuling

_NATURES = {
    "check": Message("check (将)"),
    "kill": Message("kill (杀)"),
    "chase": Message("chase (捉)"),
    "idle": Message("idle (闲)"),
}
_ARTICLES = {
    "25.1": Message("a side that alone checks with every move must vary"),
    "25.2": Message("each side makes an idle move, so both are allowed"),
    "25.3": Message("one side makes no idle move, and the other does"),
    "26.8": Message(
        "neither side makes an idle move, and one must vary only if its moves alone all check, "
        "kill, or chase a chariot or an unprotected piece unaided"
    ),
}
_DOUBTS = {
    "lone-defender": Message(
        "a lone attacking piece may threaten a guard from a drawing post, which the book does not "
        "define (26.2)"
    ),
    "counterplay": Message("it wins material only if the opponent's own threats are left aside"),
    "unended": Message("its threats are too many to follow to their ends"),
}


def chinese_lines(
    game: Game, repetition: Repetition, ruling: "ChineseRuling", verdict: str, notation: Notation
) -> Iterator[str]:
    """A move that comes again in the same position is named once."""
    if repetition.disputed:
        yield say("Disputed: the ruling turns on a term that the book leaves open. Most likely:")
    yield verdict
    rule = _ARTICLES[ruling.article]
    yield "  " + say("Article {article}: {rule}.", article=ruling.article, rule=rule)
    lap = slice(repetition.first_ply, repetition.ply)
    played = dict.fromkeys(zip(game.positions[lap], game.moves[lap], ruling.moves, strict=True))
    labels = [
        f"{localised(side_name(position.side))} {write_move(position, move, notation)}"
        for position, move, _ in played
    ]
    width = max(map(columns, labels))
    for label, (position, move, named) in zip(labels, played, strict=True):
        again = position.play_unchecked(move).with_side(position.side)
        yield f"  {padded(label, width)}  {_name(named, again, notation)}"
        if doubt := _doubt(named, ruling) if repetition.disputed else None:
            yield f"  {' ' * width}  " + say("In doubt: {doubt}.", doubt=doubt)


def _name(named: "NamedMove", again: Position, notation: Notation) -> str:
    """`again` is the position after it, with the same side to move."""
    nature, line = _NATURES[named.nature], " ".join(write_line(again, named.line, notation))
    if named.nature == "kill":
        return say("{nature}: threatens to mate by {line}", nature=nature, line=line)
    if named.nature == "chase" and named.victim and (piece := again.piece_at(named.victim)):
        return say(
            "{nature}: threatens the {piece} on {square}, by {line}",
            nature=nature,
            piece=piece_name(piece),
            square=named.victim,
            line=line,
        )
    return localised(nature)


def _doubt(named: "NamedMove", ruling: "ChineseRuling") -> str | None:
    if named.doubt:
        return _DOUBTS[named.doubt]
    if named.weight_is_open and ruling.article == "26.8":
        return Message("it may count as a joint chase, or as one by a single piece")
    return None

"""What explanations, books and new puzzles all say, in the current language."""

from collections.abc import Sequence

from solver.analysis.patterns.catalogue import pattern_name
from solver.formats import Notation, write_line
from solver.proof import Mode
from solver.rules import Colour, Move, Position
from solver.rules.names import side_name
from solver.text import Message, current_language, localised, say
from solver.text.phrasing import numbered_turns

_LEAST_MATE_SCORE = 9_500


def stipulation(attacker: Colour, mate: int, mode: Mode) -> Message:
    """What a puzzle asks for: `Red mates in 3`."""
    side = side_name(attacker)
    if mode is Mode.CHECKS:
        return Message("{side} mates in {mate}, all checks", side=side, mate=mate)
    return Message("{side} mates in {mate}", side=side, mate=mate)


def pattern_label(pattern: str) -> str:
    """A pattern's name. An English one has the Chinese after it."""
    name = localised(pattern_name(pattern))
    return name if current_language().is_chinese else f"{name} ({pattern})"


def turns(
    position: Position, line: Sequence[Move], notation: Notation, first_ply: int = 0
) -> list[str]:
    """A line as numbered pairs of moves, from `first_ply` (from 0) on."""
    return numbered_turns(write_line(position, line, notation), first_ply)


def score_text(score: int, side: Colour) -> str:
    """An engine's score for `side`, told in soldiers for whoever is ahead."""
    ahead = side_name(side if score > 0 else side.opponent)
    if abs(score) >= _LEAST_MATE_SCORE:
        return say("a mate for {side}", side=ahead)
    if round(score, -1) == 0:
        return say("level", context="score")
    return say("+{soldiers:.1f} for {side}", soldiers=abs(score) / 100, side=ahead)

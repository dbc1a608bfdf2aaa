"""Ruling on the repetition in a record's moves, and counting the moves without a capture."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from solver.formats import Record
from solver.rules import Colour, InputError
from solver.rules.chasing import Protection
from solver.rules.game import Game, Repetition
from solver.rules.lines import ply_at_move_limit
from solver.rules.repetition import Ruling, result_name
from solver.rules.rule_sets import Rules
from solver.text import Message

if TYPE_CHECKING:
    from solver.rules.chinese.ruling import ChineseRuling

_NO_RULING = {"ruling": None, "why": None, "ply": None, "first_ply": None, "disputed": False}
_NO_DETAILS: dict[Rules, dict[str, Any]] = {
    Rules.WXF: {"chased": [], "plain": None, "fairy": None},
    Rules.CHINESE: {"article": None, "natures": [], "threats": []},
}


@dataclass(frozen=True, slots=True)
class Judgement:
    game: Game
    rules: Rules
    #: At the first moment when a position stands for the third time, if there is one.
    repetition: Repetition | None
    #: After so many plies a draw may first be claimed, for want of a capture.
    move_limit_ply: int | None

    def to_json(self) -> dict[str, Any]:
        limit = {"moves": self.rules.move_limit, "ply": self.move_limit_ply}
        always: dict[str, Any] = {"rules": [str(self.rules)], "move_limit": limit}
        found = self.repetition
        if found is None:
            return always | _NO_RULING | _NO_DETAILS[self.rules]
        always |= {"ply": found.ply, "first_ply": found.first_ply, "disputed": found.disputed}
        if not isinstance(found.ruling, Ruling):
            second = self.game.positions.index(self.game.positions[found.ply], found.first_ply + 1)
            return always | _chinese_json(found.ruling, second - found.first_ply)
        readings = {str(name): _wxf_json(ruling) for name, ruling in found.readings.items()}
        return always | readings.pop(Protection.STRICT) | readings


def judge(record: Record, rules: Rules = Rules.WXF) -> Judgement:
    """Raises `InputError` if an illegal move comes before any third occurrence."""
    game = Game.of(record.position, record.main_line())
    repetition = game.first_repetition(rules)
    if repetition is None and record.bad_move:
        raise InputError(
            Message(
                "the moves cannot be judged past ply {ply}: {cause}",
                code="illegal-move",
                ply=record.bad_move.ply,
                cause=record.bad_move.reason,
            )
        )
    limit_ply = ply_at_move_limit(record.position, game.moves, rules, record.counters.halfmoves)
    return Judgement(game, rules, repetition, limit_ply)


def _wxf_json(ruling: Ruling) -> dict[str, Any]:
    chased = [
        {"square": square.iccs, "piece": str(piece.kind), "colour": str(piece.colour)}
        for colour in Colour
        for square, piece in ruling.conduct(colour).chased
    ]
    return {"ruling": result_name(ruling.loser), "why": str(ruling.why), "chased": chased}


def _chinese_json(ruling: "ChineseRuling", first_lap: int) -> dict[str, Any]:
    moves = ruling.moves[:first_lap]
    threats = [
        {
            "line": [move.iccs for move in named.line],
            "victim": named.victim and named.victim.iccs,
            "heavy": named.is_heavy,
            "doubt": named.doubt and str(named.doubt),
        }
        for named in moves
    ]
    return {
        "ruling": result_name(ruling.loser),
        "why": str(ruling.why),
        "article": ruling.article,
        "natures": [str(named.nature) for named in moves],
        "threats": threats,
    }

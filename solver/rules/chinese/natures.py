"""The name of a move: check 将, kill 杀, chase 捉 or idle 闲. It gets the first that fits."""

from enum import StrEnum
from typing import NamedTuple

from solver.rules import movegen
from solver.rules.chinese.exchanges import UnendedError
from solver.rules.chinese.forcing import ForcingSearch, checks, mates_by_checks, replies
from solver.rules.chinese.threats import Firmness, Threat, fair_offers, threats
from solver.rules.movegen import Step
from solver.rules.moves import Move
from solver.rules.pieces import EMPTY, Colour
from solver.rules.position import Position
from solver.rules.squares import SQUARES, Square

_MOST_BOARDS_FOR_A_MATE = 5000


class Nature(StrEnum):
    CHECK = "check"
    KILL = "kill"
    CHASE = "chase"
    IDLE = "idle"


class Doubt(StrEnum):
    """Why a referee might call a kill or a chase idle, or an idle move one of those."""

    #: The only attacking piece threatens a guard. The book excuses that from a drawing post, which
    #: it does not define (26.2).
    LONE_DEFENDER = "lone-defender"
    #: A run of checks wins material only if the opponent's own threats are left aside.
    COUNTERPLAY = "counterplay"
    #: There are too many lines to follow to their ends.
    UNENDED = "unended"


class NamedMove(NamedTuple):
    nature: Nature
    #: The mate behind a kill, or the gain behind a chase, played as if the mover moved again.
    line: tuple[Move, ...] = ()
    victim: Square | None = None
    #: Whether it weighs most when both sides offend (26.8).
    is_heavy: bool = False
    doubt: Doubt | None = None
    #: Whether a referee might weigh this chase otherwise.
    weight_is_open: bool = False


def name_move(earlier: Position, last: Move, move: Move) -> NamedMove:
    """The name of `move`, which is played after `last` in `earlier`."""
    before = earlier.play_unchecked(last)
    after, red = before.play_unchecked(move), before.side is Colour.RED
    if after.is_check():
        return NamedMove(Nature.CHECK, is_heavy=True)
    if before.is_check() and move.origin == before.general(before.side):
        return NamedMove(Nature.IDLE)  # 26.1.2
    try:
        kill = _kill(earlier.points, before.points, after.points, red)
        if kill.nature is Nature.KILL:
            return kill
        chase = _chase(earlier, last, move)
    except UnendedError:
        return NamedMove(Nature.IDLE, doubt=Doubt.UNENDED)
    return (
        chase if chase.nature is Nature.CHASE else chase._replace(doubt=chase.doubt or kill.doubt)
    )


def _kill(earlier: str, before: str, after: str, red: bool) -> NamedMove:
    """The threat must be new. A reply to check may also add a way to one that stood (26.3)."""
    mates = mates_by_checks(red, _MOST_BOARDS_FOR_A_MATE, fair_offers(after, red))
    if not (threatens := mates.succeeds(after)):
        return NamedMove(Nature.IDLE, doubt=Doubt.UNENDED if threatens is None else None)
    old_mates, first = mates_by_checks(red, _MOST_BOARDS_FOR_A_MATE), mates.moves[after]
    was_in_check = movegen.in_check(before, red)
    stood = old_mates.succeeds(earlier if was_in_check else before)
    if stood and was_in_check:
        ways = _ways_to_mate(mates, after, red) - _ways_to_mate(old_mates, earlier, red)
        stood, first = not ways, min(ways, default=first)
    if stood:
        return NamedMove(Nature.IDLE)
    line = _as_moves(_mating_line(mates, after, first, red))
    return NamedMove(
        Nature.KILL, line, is_heavy=True, doubt=Doubt.UNENDED if stood is None else None
    )


def _ways_to_mate(mates: ForcingSearch, points: str, red: bool) -> set[Step]:
    return {
        step
        for step, after in checks(points, red)
        if all(map(mates.succeeds, replies(after, not red)))
    }


def _mating_line(mates: ForcingSearch, points: str, step: Step, red: bool) -> list[Step]:
    """Against the defence that was answered last."""
    order = {board: number for number, board in enumerate(mates.moves)}
    line = [step]
    while True:
        checked = movegen.after(points, *line[-1])
        defences = {
            movegen.after(checked, *defence): defence
            for defence in movegen.legal_steps(checked, not red)
        }
        if not defences:
            return line
        points = max(defences, key=order.__getitem__)
        line += defences[points], mates.moves[points]


def _chase(earlier: Position, last: Move, move: Move) -> NamedMove:
    before = earlier.play_unchecked(last)
    after, red = before.play_unchecked(move), before.side is Colour.RED
    now = threats(after.points, red)
    old = _threats_but_for_check(before) if now else []
    names = []
    for threat in now:
        stood = _firmness_before(threat, move, now, old)
        if stood >= threat.firmness or (stood and _was_just_exposed(threat, earlier, last, move)):
            continue
        name = _name_of(threat, is_new=not stood)
        is_sure = not stood and threat.firmness is Firmness.SURE_GAIN
        if not is_sure and any(each.firmness is Firmness.SURE_GAIN for each in old):
            name = name._replace(is_heavy=False)  # It adds little to the gain that stood.
        names.append(name)

    def merit(name: NamedMove) -> tuple[bool, bool, bool, bool, int]:
        is_chase = name.nature is Nature.CHASE
        return is_chase, not name.doubt, name.is_heavy, not name.weight_is_open, -len(name.line)

    return max(names, key=merit, default=NamedMove(Nature.IDLE))


def _threats_but_for_check(position: Position) -> list[Threat]:
    """In check hardly a capture is legal, which would make the old threats look new."""
    for square in position.checkers():
        position = position.with_piece(square, EMPTY)
    if position.is_check() or position.is_check(position.side.opponent):
        return []
    return threats(position.points, position.side is Colour.RED)


def _firmness_before(threat: Threat, move: Move, now: list[Threat], old: list[Threat]) -> int:
    """Of the same gain, or 0. A second taker is news, but checks before the capture are not."""
    if threat.is_direct:
        taker = move.origin.offset if threat.taker == move.target.offset else threat.taker
        same = [each for each in old if each.line[0] == (taker, threat.victim)]
        return max((each.firmness for each in same), default=0)
    known = {each.victim for each in old if each.firmness >= threat.firmness}
    known |= {each.victim for each in now if each.is_direct}
    if known and not threat.stands_without(known):
        return threat.firmness
    weaker = [each for each in old if each.victim == threat.victim and each.victim not in known]
    return max((each.firmness for each in weaker), default=0)


def _was_just_exposed(threat: Threat, earlier: Position, last: Move, move: Move) -> bool:
    """Whether its owner's last move left the victim to a gain in which `move` has no part."""
    before = earlier.play_unchecked(last)
    red, victim = before.side is Colour.RED, threat.victim
    if before.is_check() or last.target.offset == victim:
        return False
    if any(each.victim == victim for each in threats(earlier.points, red)):
        return False
    without = before.with_piece(move.origin, EMPTY)
    if without.defects():
        return False
    return any(each.line[0] == threat.line[0] for each in _threats_but_for_check(without))


def _name_of(threat: Threat, is_new: bool) -> NamedMove:
    points, victim = threat.points, SQUARES[threat.victim]
    letter = points[threat.victim]
    attacking_pieces = sum(map(points.count, "RNCP" if letter.islower() else "rncp"))
    if letter in "ABab" and attacking_pieces == 1:
        return NamedMove(Nature.IDLE, _as_moves(threat.line), victim, doubt=Doubt.LONE_DEFENDER)
    is_parried = not threat.is_direct and threat.firmness < Firmness.SURE_GAIN
    doubt = Doubt.COUNTERPLAY if is_parried else None
    is_sure = is_new and threat.firmness is Firmness.SURE_GAIN
    of_a_chariot = letter in "Rr" or (threat.wins_a_chariot and is_sure)
    of_an_unprotected_piece = not threat.is_joint and not threat.has_protector
    is_heavy = threat.firmness > Firmness.EVEN and (of_a_chariot or of_an_unprotected_piece)
    is_plain = is_new and threat.is_direct and not threat.is_joint and (is_sure or letter in "Rr")
    line = _as_moves(threat.line)
    return NamedMove(Nature.CHASE, line, victim, is_heavy, doubt, is_heavy and not is_plain)


def _as_moves(steps: list[Step] | tuple[Step, ...]) -> tuple[Move, ...]:
    return tuple(Move(SQUARES[origin], SQUARES[target]) for origin, target in steps)

"""Making the drill of a position that the tables hold. The page's `opponent.js` plays alike."""

from collections.abc import Iterator

from solver.analysis.common.difficulty import DrillGrade
from solver.analysis.drills.drill import Drill, Task
from solver.analysis.patterns.naming import Line
from solver.rules import Colour, Move, Position
from solver.rules.bounds import Bounds, Value
from solver.rules.chasing import is_idle
from solver.rules.lines import positions_along
from solver.rules.material import Material
from solver.tables import open_tablebase
from solver.tables.index import is_bare
from solver.tables.parts import stored_as

#: The moves that a draw's line has: as many as fit under a diagram, or the author's up to a limit.
_MOVES_HELD, _MOST_PRINTED = 6, 15


def drill_of(position: Position, printed: Line = ()) -> Drill | None:
    """None unless the tables give a mate, or a draw with something to play.

    Wherever the `printed` moves are as good as any, they are taken.
    """
    value = open_tablebase().probe(position)
    if value is None or is_bare(position) or not position.has_legal_move():
        return None
    if value.by == "mate":
        task, line = Task.WIN, tuple(_mating_line(position, printed))
        student = position.side if value.mate else position.side.opponent
    elif value.value is Value.DRAW:
        task, student = Task.HOLD, _defender(position)
        line = tuple(_holding_line(position, student, printed))
    else:
        return None
    turns = {
        index: (_keeping(before, task), len(before.legal_moves()))
        for index, before in enumerate(list(positions_along(position, line))[:-1])
        if before.side is student
    }
    first = min(turns)
    only_moves = tuple(index for index, (kept, legal) in turns.items() if len(kept) == 1 < legal)
    narrow = sum(2 * len(kept) <= legal for kept, legal in turns.values())
    return Drill(
        position=position,
        student=student,
        task=task,
        line=line,
        mate=value.length,
        keys=tuple(sorted(turns[first][0], key=lambda move: move != line[first])),
        only_moves=only_moves,
        difficulty=DrillGrade(value.length or 0, len(only_moves), 0 if value.length else narrow),
    )


def _values(position: Position) -> dict[Move, Bounds]:
    values = open_tablebase().move_values(position)
    return {move: value or Bounds() for move, value in values.items()}


def _keeping(position: Position, task: Task) -> list[Move]:
    return [move for move, value in _values(position).items() if task.is_kept_by(value)]


def _defender(position: Position) -> Colour:
    """Who has a draw to hold: the side to move if it can go wrong at once, or else the weaker."""
    material, side = Material.of(position), position.side
    own = material if side is Colour.RED else material.swapped()
    is_stronger = stored_as(own.swapped()) != own.swapped()
    can_go_wrong = len(_keeping(position, Task.HOLD)) < len(position.legal_moves())
    return side.opponent if is_stronger and not can_go_wrong else side


def _mating_line(position: Position, printed: Line) -> Iterator[Move]:
    while values := _values(position):
        best = open_tablebase().probe(position)
        choices = [move for move, value in values.items() if value == best]
        move = printed[0] if printed and printed[0] in choices else choices[0]
        yield move
        position, printed = position.play_unchecked(move), _rest(printed, move)


def _holding_line(position: Position, student: Colour, printed: Line) -> Iterator[Move]:
    """It ends on a move of the student's."""
    seen, held = {position}, 0
    while True:
        is_students = position.side is student
        choices = _keeping(position, Task.HOLD)
        if printed and printed[0] in choices and position.play_unchecked(printed[0]) not in seen:
            move = printed[0]
        elif is_students:
            move = max(choices, key=lambda each: _safety(position, each))
        else:
            move = min(choices, key=lambda each: _ease(position.play_unchecked(each), seen))
        yield move
        position, printed = position.play_unchecked(move), _rest(printed, move)
        seen.add(position)
        held += is_students
        is_long_enough = held >= (_MOST_PRINTED if printed else _MOVES_HELD)
        if is_students and (is_long_enough or not _attackers(position, student.opponent)):
            return


def _rest(printed: Line, played: Move) -> Line:
    return printed[1:] if printed[:1] == (played,) else ()


def _attackers(position: Position, side: Colour) -> int:
    return sum(map(position.points.count, "RCNP" if side is Colour.RED else "rcnp"))


def _safety(position: Position, move: Move) -> tuple[int, bool]:
    """Best of all is to take an attacker. A check or a chase could not be kept up."""
    left = _attackers(position.play_unchecked(move), position.side.opponent)
    return -left, is_idle(position.points, (move.origin.offset, move.target.offset))


def _ease(position: Position, seen: set[Position]) -> tuple[bool, bool, float]:
    """For the student, who is to move: the most testing attack leaves the least."""
    kept, attacker = _keeping(position, Task.HOLD), position.side.opponent
    left = min(_attackers(position.play_unchecked(move), attacker) for move in kept)
    wins_a_piece = left < _attackers(position, attacker)
    return wins_a_piece, position in seen, len(kept) / len(position.legal_moves())

"""Composing graded endgame drills for one material."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count, islice
from random import Random

from solver.analysis.common.twins import Twins
from solver.analysis.compose.composer import has_spent_soldier, is_playable
from solver.analysis.compose.material import PieceSet
from solver.analysis.compose.placing import placed
from solver.analysis.compose.run import Composed
from solver.analysis.compose.tables import built_table
from solver.analysis.drills.drill import Drill, Task
from solver.analysis.drills.making import drill_of
from solver.analysis.genre import SHORT_MATE
from solver.formats import BadRecord, Record
from solver.rules import Colour, InputError, Position
from solver.rules.bounds import Value
from solver.rules.lines import positions_along
from solver.search import Budget
from solver.search.meter import Meter
from solver.tables import open_tablebase
from solver.text import Message

#: So many drills are made for each that is wanted, so that there are easy and hard ones to choose.
_MADE_FOR_EACH = 4
#: After so many placements in a row without a drill, the material is taken to have no more.
_MOST_FRUITLESS = 20_000


def compose_drills(
    material: str,
    wins: int = 0,
    draws: int = 0,
    budget: Budget | None = None,
    *,
    seed: int = 0,
    avoid: Iterable[Record | BadRecord | Position] = (),
    jobs: int = 1,
) -> Composed[Drill]:
    """Wins for Red, who has the first pieces of `material`, and then draws for Black to hold.

    Each kind runs from easy to hard. `budget` is for all of them, and for building the table.
    """
    pieces, budget = PieceSet.parse(material), budget or Budget(seconds=None)
    if not pieces.is_exact or min(wins, draws) < 0 or wins + draws < 1:
        raise InputError(_USAGE)
    result, meter, twins = Composed[Drill](), Meter.of(budget), Twins.of(avoid)
    result.shortfall = built_table(pieces, meter, budget.memory_mb, jobs) or ""
    wanted = {} if result.shortfall else {Task.WIN: wins, Task.HOLD: draws}
    for task, number in wanted.items():
        # The wins leave the draws their share of the budget.
        part = meter.part(wins / (wins + draws) if task is Task.WIN else 1)
        found = _new_drills(pieces, task, Random(f"{seed} {task}"), twins, part, result)
        chosen = _graded(list(islice(found, _MADE_FOR_EACH * number)), number)
        for drill in chosen:
            # It suits a book in any language and gives nothing away.
            result.puzzles.append(
                replace(drill, title=f"{pieces.name}-{seed}-{len(result.puzzles) + 1}")
            )
        if len(chosen) < number:
            result.shortfall = _OUT_OF_BUDGET if part.is_spent() else _TOO_FEW[task]
    result.nodes, result.seconds = meter.nodes, meter.seconds
    return result


_USAGE = Message(
    "--wins and --draws need a count, and the --material of both sides, such as KNPvKAAB",
    code="usage",
)
_OUT_OF_BUDGET = Message("the budget ran out: give a larger --time", code="out-of-budget")
_TOO_FEW = {
    Task.WIN: Message("no more wins of this material were found", code="none-found"),
    Task.HOLD: Message(
        "no more draws of this material were found in which Black can go wrong", code="none-found"
    ),
}


def _new_drills(
    pieces: PieceSet, task: Task, rng: Random, twins: Twins, meter: Meter, result: Composed[Drill]
) -> Iterator[Drill]:
    last_found = 0
    for attempt in count(1):
        if attempt - last_found > _MOST_FRUITLESS or meter.is_spent():
            return
        meter.charge(1)
        result.attempts += 1
        board = placed(Position.empty().points, "kK" + pieces.required, rng)
        position = Position(board, Colour.RED if task is Task.WIN else Colour.BLACK)
        if not (_is_natural(position, pieces) and _teaches(position, task)):
            continue
        drill = drill_of(position)
        if drill is None or _is_mate_by_checks(drill):
            continue
        if twins.holds(position, drill.line, by_moves=False):
            result.twins += 1
            continue
        twins.add(position, drill.line)
        last_found = attempt
        yield drill


def _is_natural(position: Position, pieces: PieceSet) -> bool:
    """All the pieces are there, and nobody is in check."""
    board = position.points
    if "k" not in board or "K" not in board or pieces.missing(board) or has_spent_soldier(board):
        return False
    return is_playable(board, red_to_move=True) and is_playable(board, red_to_move=False)


def _teaches(position: Position, task: Task) -> bool:
    """A win is no short mate, a draw can be lost at once, and neither is done by a capture."""
    value = open_tablebase().probe(position)
    if value is None:
        return False
    if not ((value.mate or 0) > SHORT_MATE if task is Task.WIN else value.value is Value.DRAW):
        return False
    values = open_tablebase().move_values(position)
    kept = [move for move, each in values.items() if each and task.is_kept_by(each)]
    if any(position.piece_at(move.target) for move in kept):
        return False
    return task is Task.WIN or len(kept) < len(values)


def _is_mate_by_checks(drill: Drill) -> bool:
    """Then it would be read as a mate puzzle."""
    after_attacks = list(positions_along(drill.position, drill.line))[1::2]
    return drill.task is Task.WIN and all(after.is_check() for after in after_attacks)


def _graded(made: list[Drill], number: int) -> list[Drill]:
    """So many of them, evenly spread from the easiest to the hardest."""
    made.sort(key=lambda drill: (drill.difficulty.score, drill.mate or 0))
    if len(made) <= number:
        return made
    if number == 1:
        return [made[len(made) // 2]]
    return [made[place * (len(made) - 1) // (number - 1)] for place in range(number)]

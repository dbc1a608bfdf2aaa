"""A puzzle or a drill as the data that the page's script plays from."""

from typing import Any

from solver.analysis.book.contents import Item, PageStage
from solver.analysis.common.plain import plain
from solver.analysis.drills.drill import Drill
from solver.notation import Notation, write_move
from solver.render.book.tables import halves_of
from solver.render.tasks import task_of
from solver.render.words import pattern_label
from solver.rules import Colour, Move, Position
from solver.rules.names import side_name
from solver.text import localised
from solver.text.phrasing import with_commas
from solver.text.safe import one_line

#: In place of a reply: the move is no check where it must be.
_BARRED = "!"


def patterns(puzzle: Item) -> str:
    return with_commas([pattern_label(pattern) for pattern in puzzle.patterns])


def stars(puzzle: Item) -> str:
    return ("★" * puzzle.difficulty.level).ljust(5, "☆")


def playable(puzzle: Item, notation: Notation) -> dict[str, Any]:
    position = puzzle.position
    common = {
        "title": one_line(puzzle.title),
        "task": task_of(puzzle),
        "grade": f"{stars(puzzle)} {localised(puzzle.difficulty.name)}",
        "points": position.points,
        "inCheck": position.is_check(),
        "blackFirst": position.side is Colour.BLACK,
        "flip": puzzle.student is Colour.BLACK,
        "defender": localised(side_name(puzzle.student.opponent)),
    }
    if isinstance(puzzle, Drill):
        halves = [half.name for half in halves_of(puzzle)]
        return common | {"goal": puzzle.task, "line": plain(puzzle.line), "halves": halves}
    return common | {
        "patterns": patterns(puzzle),
        "mate": puzzle.mate,
        "stages": [_stage(stage, notation) for stage in puzzle.stages],
        "first": _first_moves(puzzle.stages[0], notation),
    }


def _stage(stage: PageStage, notation: Notation) -> dict[str, Any]:
    """`right` is a list, since order matters. `wrong` is one string, since it is most of a book."""
    right = []
    for move, continuation in stage.right.items():
        after = stage.position.play_unchecked(move)
        entry: dict[str, object] = {"ply": _ply(stage.position, move, notation)}
        if continuation:
            entry |= {
                "reply": _ply(after, continuation.reply, notation),
                "next": continuation.stage,
            }
        else:
            entry |= {"end": str(after.status())}
        right.append(entry)
    return {"right": right, "wrong": " ".join(_wrong(stage, move) for move in stage.wrong)}


def _ply(position: Position, move: Move, notation: Notation) -> dict[str, object]:
    checks = position.play_unchecked(move).is_check()
    return {"move": move.iccs, "text": write_move(position, move, notation), "checks": checks}


def _wrong(stage: PageStage, move: Move) -> str:
    """The move run together with its reply, if one is known, each with `+` if it checks."""
    if move in stage.barred:
        return move.iccs + _BARRED
    written, position = "", stage.position
    for ply in filter(None, (move, stage.wrong[move])):
        position = position.play_unchecked(ply)
        written += f"{ply}+" if position.is_check() else ply.iccs
    return written


def _first_moves(stage: PageStage, notation: Notation) -> dict[str, list[str]]:
    """For each wrong first move: the sentence that answers it, the move, and its refutation."""
    return {
        move.iccs: [
            "slower" if move in stage.slower else "refuted",
            write_move(stage.position, move, notation),
            write_move(stage.position.play_unchecked(move), reply, notation),
        ]
        for move, reply in stage.wrong.items()
        if reply
    }

"""`xq attackers`: who can capture on a point, and who cannot quite."""

from typing import Annotated

import typer

from solver.cli import options
from solver.cli.diagrams import Diagrams, Flip
from solver.formats import ReadOptions
from solver.render.terminal.position import attack_lines, attack_marks
from solver.rules import Colour, Piece, Square


def command(
    source: options.Source,
    square: Annotated[
        str, typer.Argument(metavar="SQUARE", help="`h9`, or `row,col` from the top left: `0,7`.")
    ],
    by: Annotated[
        Colour | None, typer.Option("--by", case_sensitive=False, help="Only this side's pieces.")
    ] = None,
    notation: options.MoveNotation = None,
    characters: options.Characters = False,
    flip: Flip = False,
    as_json: options.Json = False,
    number: options.RecordNumber = None,
    side: options.Side = None,
    strict: options.Strict = False,
    format: options.Format = None,
    encoding: options.Encoding = None,
) -> None:
    """List the pieces that could capture on a point, and say what stops the others.

    A pinned piece counts, and it does not matter who is to move. The board marks the point
    `[.]`, its attackers `(C)`, and the pieces that are blocked `{R}`.

    ```
    xq attackers start h9 --by red
    xq attackers puzzles/teaching/b6.txt 1,3 --json
    ```
    """
    target = Square.of(square)
    notation = options.chosen_notation(notation)
    diagrams = Diagrams(as_json=as_json, characters=characters, flip=flip)
    reading = ReadOptions(side=side, strict=strict, format=format, encoding=encoding)
    for record in diagrams.records(source, reading, number):
        position = record.position
        if not as_json:
            lines = attack_lines(position, target, by, notation)
            diagrams.draw(record, attack_marks(position, target, by), lines)
            continue
        attackers = [
            _piece(origin, piece) | {"pinned": pinned}
            for origin, piece, pinned in position.attackers(target, by)
        ]
        blocked = [
            _piece(origin, piece) | {"reason": str(reason), "by": [s.iccs for s in in_the_way]}
            for origin, piece, reason, in_the_way in position.blocked(target, by)
        ]
        diagrams.answer(record, square=target.iccs, attackers=attackers, blocked=blocked)
    diagrams.outcome.exit()


def _piece(square: Square, piece: Piece) -> dict[str, object]:
    return {
        "square": square.iccs,
        "pos": [square.row, square.col],
        "piece": str(piece.kind),
        "colour": str(piece.colour),
    }

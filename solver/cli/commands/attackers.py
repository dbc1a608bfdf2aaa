"""`xq attackers`: who can capture on a point, and who cannot quite."""

from typing import Annotated

import typer

from solver.cli import options
from solver.cli.diagrams import Diagrams, Flip
from solver.formats import ReadOptions
from solver.render.terminal.attacks import attack_lines, attack_marks
from solver.rules import Colour, Square
from solver.services.position import attacks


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
    characters = options.chosen_characters(characters)
    diagrams = Diagrams(as_json=as_json, characters=characters, flip=flip)
    reading = ReadOptions(side=side, strict=strict, format=format, encoding=encoding)
    for record in diagrams.records(source, reading, number):
        position = record.position
        if as_json:
            diagrams.answer(record, **attacks(position, target, by).to_json())
        else:
            lines = attack_lines(position, target, by, notation)
            diagrams.draw(record, attack_marks(position, target, by), lines)
    diagrams.status.exit()

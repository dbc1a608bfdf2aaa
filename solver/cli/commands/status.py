"""`xq status`: check, checkmate or stalemate."""

from solver.cli import options
from solver.cli.diagrams import Diagrams, Flip
from solver.cli.output import warning_fields
from solver.formats import ReadOptions
from solver.render.terminal.position import ANSWER, SUBJECT, status_lines
from solver.services.position import standing


def command(
    source: options.Source,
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
    """Say whether the side to move is in check, checkmated or stalemated.

    The board marks a checked general `[g]` and each checking piece `(H)`.

    ```
    xq status puzzles/teaching/b4.txt
    xq status "3k5/2P6/9/9/9/9/9/9/9/4K4 b" --json
    ```
    """
    notation = options.chosen_notation(notation)
    characters = options.chosen_characters(characters)
    diagrams = Diagrams(as_json=as_json, characters=characters, flip=flip)
    reading = ReadOptions(side=side, strict=strict, format=format, encoding=encoding)
    for record in diagrams.records(source, reading, number):
        position = record.position
        found = standing(position)
        if as_json:
            diagrams.answer(record, **found.to_json(), **warning_fields(record.warnings))
            continue
        marks = dict.fromkeys(found.checkers, ANSWER)
        if found.checkers and (general := position.general(position.side)):
            marks[general] = SUBJECT
        diagrams.draw(record, marks, status_lines(position, notation))
    diagrams.status.exit()

"""`xq judge`: rule on a repetition."""

from solver.analysis.judge import judge
from solver.cli import options
from solver.cli.output import ExitStatus, print_json
from solver.cli.sources import Reading, good_records, record_fields, report_bad
from solver.notation.moves import chosen_notation
from solver.render.terminal.repetition import move_limit_line, repetition_lines
from solver.rules import InputError, Rules
from solver.runtime.inputs import failed, selected
from solver.text import say
from solver.text.safe import one_line


def command(
    *,
    source: options.Source,
    rules: options.RulesOnRepetition = None,
    notation: options.MoveNotation = None,
    as_json: options.Json = False,
    reading: Reading,
) -> None:
    """Play each record's moves, and rule on a repetition.

    The ruling falls when a position first stands for the third time. The side with the worse
    offence must vary or lose. Under `--rules chinese` each move is named: check, kill, chase or
    idle. It also says when a draw may be claimed for want of a capture.

    ```
    xq judge game.pgn
    xq judge game.pgn --rules chinese
    xq judge "3k5/9/c8/9/9/9/1R7/9/9/4K4 w moves b3a3 a7b7 a3b3 b7a7 b3a3 a7b7 a3b3 b7a7"
    ```
    """
    status, notation = ExitStatus(), chosen_notation(notation)
    records = selected(source, reading.options, reading.number, play=False)
    for record in good_records(records, status, as_json):
        try:
            found = judge(record, rules or Rules.WXF)
        except InputError as error:
            report_bad(failed(record, str(error)), status, as_json)
            continue
        if as_json:
            print_json(record_fields(record) | found.to_json())
            continue
        if record.number > 1 or record.title:
            print(say("Record {number}", number=record.number), one_line(record.title))
        lines = repetition_lines(found.game, found.repetition, notation)
        if found.move_limit_ply is not None:
            lines.append(move_limit_line(found.move_limit_ply, found.rules))
        print(*lines, "", sep="\n", flush=True)
    status.exit()

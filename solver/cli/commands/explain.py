"""`xq explain`: why the key works, and why other moves fail."""

from collections.abc import Mapping
from typing import Annotated

import typer

from solver.analysis.explain import Explanation, explain
from solver.cli import options
from solver.cli.diagrams import Flip
from solver.cli.output import Code, Outcome, announce_backend, print_json, use_colour
from solver.cli.sources import failed, good_records, report_bad
from solver.cli.teaching import Lang, LangNotation
from solver.formats import ReadOptions, Record, read_move
from solver.proof import Mode, Result
from solver.render.terminal.board import draw_board
from solver.render.terminal.explanation import Story, explanation_text
from solver.render.words import Language, Words
from solver.rules import InputError, Position, Square
from solver.search import Budget
from solver.search.backends.interface import MAX_MATE
from solver.text.safe import one_line


def command(
    source: options.Source,
    move: Annotated[
        str | None,
        typer.Option("--move", metavar="MOVE", help="Judge this first move, in any notation."),
    ] = None,
    checks: options.Checks = False,
    any_move: options.AnyMove = False,
    max_mate: Annotated[
        int | None,
        typer.Option("--mate", metavar="N", min=1, max=MAX_MATE, help="Look no further than N."),
    ] = None,
    full: Annotated[bool, typer.Option("--full", help="List every defence and dual.")] = False,
    language: Lang = Language.ENGLISH,
    notation: LangNotation = None,
    characters: options.Characters = False,
    flip: Flip = False,
    as_json: options.Json = False,
    seconds: options.Seconds = 10.0,
    nodes: options.Nodes = None,
    memory: options.Memory = 256,
    number: options.RecordNumber = None,
    side: options.Side = None,
    strict: options.Strict = False,
    format: options.Format = None,
    encoding: options.Encoding = None,
) -> None:
    """Explain a mate: the key and its threat, the defences, the tries, and the pattern.

    A try is a first move that fails to just one defence. What the budget leaves unproved is
    called unknown. Exits 0 when done, 1 if there is no mate, and 3 if the budget ran out.

    ```
    xq explain puzzles/quiet-key.txt
    xq explain "5k3/4a4/3a5/1C5R1/6N2/9/9/9/9/4K4 w" --move h6h9
    xq explain puzzles/quiet-key.txt --lang zh
    ```
    """
    mode = options.chosen_mode(checks, any_move)
    budget = Budget(seconds=seconds, nodes=nodes, memory_mb=memory)
    reading = ReadOptions(side=side, strict=strict, format=format, encoding=encoding)
    words = Words(language, notation or language.notation)
    characters = characters or language is Language.CHINESE

    def draw(position: Position, marks: Mapping[Square, str]) -> str:
        return draw_board(
            position, colour=use_colour(), characters=characters, flip=flip, marks=marks
        )

    outcome, gap = Outcome(), ""
    for record in good_records(source, reading, number, outcome, as_json):
        try:
            asked = None if move is None else read_move(record.position, move)
        except InputError as error:
            report_bad(failed(record, f"--move: {error}"), outcome, as_json)
            continue
        announce_backend()
        found = explain(
            record.position, mode or record.mode or Mode.ANY, budget, move=asked, max_mate=max_mate
        )
        outcome.add(_code(found))
        if as_json:
            print_json({"record": record.number, "title": record.title} | found.to_json())
        else:
            story = Story(found.to_json(), words)
            text = explanation_text(story, draw, full=full, bold=use_colour())
            print(f"{gap}{_heading(record, words)}{text}", flush=True)
            gap = "\n"
    outcome.exit()


def _code(found: Explanation) -> Code:
    if found.solution.result is Result.NO_MATE:
        return Code.NEGATIVE
    return Code.UNDECIDED if found.unknown else Code.DONE


def _heading(record: Record, words: Words) -> str:
    number = words.say(f"Record {record.number}", f"第 {record.number} 局")
    lines = [": ".join(filter(None, [number * (record.number > 1), one_line(record.title)]))]
    if record.side_note:
        side = words.side(record.position.side)
        note = f"{side} to move ({record.side_note})."
        lines.append(words.say(note, f"未注明先行方，按{side}先行。"))
    return "".join(f"{line}\n\n" for line in lines if line)

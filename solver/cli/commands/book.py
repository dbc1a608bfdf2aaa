"""`xq book`: sound puzzles as one page, to play or to print."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from solver.analysis.book.contents import Book, Item, LeftOut, choice_json
from solver.analysis.book.plan import BookPlan, Order
from solver.analysis.book.run import Choice, book
from solver.analysis.genre import Genre
from solver.cli import options
from solver.cli.lengths import read_lengths, read_quota
from solver.cli.limits import Limits
from solver.cli.output import (
    Code,
    ExitStatus,
    announce_backend,
    complain,
    print_json,
    warn,
    warn_about,
)
from solver.cli.progress import progress_bar
from solver.cli.sources import Reading, record_fields, report_bad, report_warnings
from solver.formats import BadRecord, Record
from solver.formats.extensions import format_of_output
from solver.render.book.files import book_page, book_pdf
from solver.render.book.text import NO_FAULT, left_out_text, verdict_name, written_text
from solver.rules.errors import quoted
from solver.runtime.workers import all_cores
from solver.storage.files import write_whole
from solver.text import say
from solver.text.safe import one_line

_choice_option = partial(typer.Option, rich_help_panel="Choosing puzzles")


def command(
    *,
    sources: options.Sources,
    out: Annotated[
        Path, typer.Option("--out", "-o", metavar="FILE", help="The page to write, or a PDF.")
    ],
    title: Annotated[str, typer.Option("--title", help="The book's title.")] = "",
    titles: Annotated[
        bool,
        typer.Option(
            "--titles/--no-titles",
            help="Whether puzzles keep their titles, which may give the idea away.",
        ),
    ] = True,
    notation: options.MoveNotation = None,
    characters: options.CharactersOrLetters = True,
    lengths: Annotated[
        str | None,
        _choice_option("--mate", metavar="LENGTHS", help="Only these lengths: 3, 1-4 or 1,2,5."),
    ] = None,
    quotas: Annotated[
        list[str] | None,
        _choice_option(
            "--quota",
            metavar="LENGTHS:COUNT",
            help="So many of each length, easiest first and without repeats: 1-3:10 is ten each of "
            "mates in 1, 2 and 3. Repeat for more.",
        ),
    ] = None,
    tails: Annotated[
        bool,
        _choice_option(
            "--tails", help="Take the last moves of longer puzzles, where those are sound."
        ),
    ] = False,
    two_keys: Annotated[
        bool, _choice_option("--two-keys", help="Admit puzzles that have two keys.")
    ] = False,
    patterns: options.Patterns = None,
    grades: Annotated[
        list[str] | None,
        _choice_option(
            "--difficulty",
            metavar="GRADE",
            help="Only this grade: beginner, easy, medium, hard, expert, or 1 to 5. "
            "Repeat for more.",
        ),
    ] = None,
    limit: Annotated[
        int | None, _choice_option("--limit", min=1, help="Stop at this many puzzles.")
    ] = None,
    order: Annotated[
        Order | None,
        typer.Option(
            "--sort",
            help="The order of the puzzles. By default the source's, "
            "or by difficulty with `--quota`.",
        ),
    ] = None,
    genre: Annotated[
        Genre | None,
        _choice_option(
            "--genre",
            help="Take every record for a puzzle, with one mate to find, "
            "or for an ending, to be won or held.",
        ),
    ] = None,
    checks: options.Checks = False,
    any_move: options.AnyMove = False,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
    limits: Limits,
    reading: Reading,
) -> None:
    """Publish puzzles as one page that plays offline, and prints as a worksheet with answers.

    Sound mates go in, and endings become drills to win or to hold; others get a warning.
    If none is left, nothing is written and the exit code is 1, or 3 if the budget was too small.

    ```
    xq book puzzles/quiet-key.txt -o book.html
    xq book collection/ --pattern "elbow horse" --limit 12 --sort difficulty -o horses.html
    xq book library.jsonl --quota 1-4:50 --tails --no-titles -o term.html
    xq book endings.pgn --genre ending -o drills.html
    xq book lesson.pgn --lang zh --title 第三课 -o lesson.html
    ```
    """
    plan = BookPlan(
        rules=limits.rules,
        genre=genre,
        mode=options.chosen_mode(checks, any_move),
        lengths=() if lengths is None else read_lengths(lengths),
        quotas={mate: count for text in quotas or () for mate, count in read_quota(text).items()},
        patterns=patterns or (),
        difficulties=grades or (),
        tails=tails,
        two_keys=two_keys,
        titles=titles,
        limit=limit,
        order=order,
    )
    inputs, status = reading.inputs(sources, {"-o": out}), ExitStatus()
    as_pdf = format_of_output(out, ("html", "htm", "pdf"), default="html") == "pdf"
    announce_backend()

    def report(record: Record | BadRecord, choice: Choice) -> None:
        if isinstance(choice, BadRecord):
            report_bad(choice, status, as_json)
            return
        assert isinstance(record, Record)
        report_warnings(record)
        if isinstance(choice, Item):
            bar.advance()
        elif choice.verdict not in NO_FAULT:
            warn(_why_left_out(record, choice))
        if as_json:
            print_json(record_fields(record) | choice_json(choice))

    with progress_bar(say("In the book"), limit or sum(plan.quotas.values()) or None) as bar:
        chosen = book(
            inputs.records(), plan, limits.budget(), jobs=jobs or all_cores(), on_record=report
        )
    if chosen.puzzles:
        write = partial(book_pdf, on_warning=partial(warn_about, out)) if as_pdf else book_page
        page = write(chosen, title=title, notation=notation, characters=characters)
        write_whole(out, page.encode("utf-8", "replace") if isinstance(page, str) else page)
        if not as_json:
            print(written_text(chosen, one_line(str(out))))
    _report_shortfall(chosen, plan, out, status)
    status.exit()


def _why_left_out(record: Record, choice: LeftOut) -> str:
    return say(
        "{source}: record {number}{title} is left out ({verdict}): {reason}",
        source=record.source,
        number=record.number,
        title=f" {quoted(record.title)}" if record.title else "",
        verdict=verdict_name(choice.verdict),
        reason=choice.reason,
    )


def _report_shortfall(chosen: Book, plan: BookPlan, out: Path, status: ExitStatus) -> None:
    if chosen.puzzles and not chosen.lacking:
        return
    in_the_way = set(chosen.left_out) - {"skipped", *NO_FAULT}
    status.add(Code.UNDECIDED if in_the_way == {"undecided"} else Code.NEGATIVE)
    if not chosen.puzzles:
        complain(
            say(
                "no puzzle is left for the book (left out: {reasons}), so {path} was not written",
                reasons=left_out_text(chosen) or "0",
                path=out,
            )
        )
        return
    for mate, lacking in chosen.lacking.items():
        wanted = plan.quotas[mate]
        warn(
            say(
                "only {found} of the {wanted} mates in {mate} were found",
                found=wanted - lacking,
                wanted=wanted,
                mate=mate,
            )
        )
    if not plan.tails:
        warn(say("--tails would take the last moves of longer puzzles too"))

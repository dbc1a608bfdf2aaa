"""What is said of a book once its puzzles are chosen."""

from collections import Counter

from solver.analysis.book.contents import Book, BookPuzzle
from solver.analysis.drills.drill import Drill, Task
from solver.text import Message, localised, say
from solver.text.phrasing import with_commas

_VERDICTS = {
    "invalid": Message("invalid", context="left out"),
    "skipped": Message("skipped", context="left out"),
    "shorter": Message("shorter", context="left out"),
    "refuted": Message("refuted", context="left out"),
    "bad-line": Message("bad-line", context="left out"),
    "cooked": Message("cooked", context="left out"),
    "undecided": Message("undecided", context="left out"),
    "draw": Message("draw", context="left out"),
    "too-large": Message("too-large", context="left out"),
    "unwanted": Message("unwanted", context="left out"),
    "no-tail": Message("no-tail", context="left out"),
    "repeat": Message("repeat", context="left out"),
}
#: Records that are left out for these reasons have nothing wrong with them, and get no warning.
NO_FAULT = {
    "unwanted": Message(
        "not of the length, pattern or difficulty asked for, or its quota was full"
    ),
    "no-tail": Message("too long, and its last moves make no sound puzzle of the kind asked for"),
    "repeat": Message("the same as a puzzle in the book, or all but the same"),
}


def verdict_name(verdict: str) -> str:
    return localised(_VERDICTS[verdict])


def left_out_text(book: Book) -> str:
    """`2 cooked, 1 shorter`."""
    return with_commas(
        [
            say("{number} {verdict}", number=number, verdict=verdict_name(verdict))
            for verdict, number in book.left_out.most_common()
        ]
    )


def written_text(book: Book, path: str) -> str:
    puzzles = say("{count:,} puzzle", plural="{count:,} puzzles", count=len(book.puzzles))
    if book.left_out:
        opening = say(
            "Wrote {path}: {puzzles} (left out: {reasons}).",
            path=path,
            puzzles=puzzles,
            reasons=left_out_text(book),
        )
    else:
        opening = say("Wrote {path}: {puzzles}.", path=path, puzzles=puzzles)
    return "\n  ".join([opening, *_contents(book), *_harmless_reasons(book)])


def _contents(book: Book) -> list[str]:
    mates = [puzzle for puzzle in book.puzzles if isinstance(puzzle, BookPuzzle)]
    lengths = sorted(Counter(puzzle.mate for puzzle in mates).items())
    counts = [say("{number} in {mate}", number=number, mate=mate) for mate, number in lengths]
    lines = [say("Mates: {counts}.", counts=with_commas(counts))] if len(counts) > 1 else []
    if tasks := Counter(puzzle.task for puzzle in book.puzzles if isinstance(puzzle, Drill)):
        wins, draws = tasks[Task.WIN], tasks[Task.HOLD]
        lines.append(say("Endings: {wins} to win, {draws} to hold.", wins=wins, draws=draws))
    if tails := sum(1 for puzzle in mates if puzzle.from_ply):
        lines.append(say("The last moves of a longer puzzle: {number}.", number=tails))
    return lines


def _harmless_reasons(book: Book) -> list[str]:
    return [
        say("{verdict}: {meaning}.", verdict=verdict_name(verdict), meaning=meaning)
        for verdict, meaning in NO_FAULT.items()
        if book.left_out[verdict]
    ]

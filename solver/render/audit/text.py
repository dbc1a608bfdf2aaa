"""An audit for the terminal."""

from collections.abc import Iterator

from solver.analysis.audit.results import Code, Entry, Severity, Verdict
from solver.notation import Notation
from solver.render.audit import judged
from solver.render.audit.errata import Erratum, claim_read, errata, remarks
from solver.render.audit.labels import SEVERITIES, VERDICTS, place_of
from solver.render.audit.remedies import for_invalid, what_next
from solver.render.audit.sentences import headline, standing
from solver.render.audit.telling import Telling
from solver.render.audit.totals import COLUMNS, Totals, column_names
from solver.render.terminal.board import draw_board
from solver.render.terminal.layout import flowed, padded
from solver.text import current_language, localised, say
from solver.text.phrasing import columns
from solver.text.safe import one_line

_STYLES: dict[str, int] = {
    Severity.ERROR: 31,
    Severity.FLAW: 35,
    Severity.NOTE: 36,
    **dict.fromkeys((Verdict.INVALID, Verdict.REFUTED, Verdict.BAD_LINE), 31),
    **dict.fromkeys((Verdict.SHORTER, Verdict.COOKED), 35),
    Verdict.SOUND: 32,
    **dict.fromkeys((Verdict.HOLDS, Verdict.UNDECIDED), 33),
    Verdict.SKIPPED: 2,
}
_BAR = 20
#: Beyond this many folders, the table leaves out those with nothing to correct.
_ALL_FOLDERS = 30
_MARGIN = "  "


def totals_text(totals: Totals, colour: bool) -> Iterator[str]:
    yield totals.headline()
    most = max(totals.verdicts.values(), default=1)
    names = {verdict: localised(VERDICTS[verdict][0]) for verdict in totals.present()}
    width = max(map(columns, names.values()), default=0)
    for verdict, name in names.items():
        count = totals.verdicts[verdict]
        bar = _painted(verdict, ("█" * (_BAR * count // most) or "▏").ljust(_BAR), colour)
        number = f"{count:,}".rjust(len(f"{most:,}"))
        yield f"  {padded(name, width)}  {number}  {bar}  {localised(VERDICTS[verdict][1])}"
    yield from totals.remarks()
    if totals.duplicates:
        yield say(
            "Among them: {count:,} duplicate.",
            plural="Among them: {count:,} duplicates.",
            count=totals.duplicates,
        )
    if len(totals.by_folder()) > 1:
        yield ""
        yield from _by_folder(totals)


def entry_text(entry: Entry, notation: Notation, colour: bool) -> str:
    """A heading, and under it each finding with its remedy and its evidence."""
    verdict = _painted(entry.verdict, localised(VERDICTS[entry.verdict][0]), colour)
    heading = f"{verdict}  {place_of(entry.heading)}  {one_line(entry.heading.title)}".rstrip()
    return "\n".join([heading, *(_MARGIN + line for line in _details(entry, notation, colour))])


def diagram_text(entry: Entry, colour: bool, characters: bool) -> str | None:
    """The board at the worst finding, with the book's move in brackets."""
    found = errata(entry, Notation.ICCS)
    position = found[0].position if found else entry.position
    if position is None or entry.verdict is Verdict.SKIPPED:
        return None
    marks = dict.fromkeys(found[0].printed_move or (), "[]") if found else {}
    return draw_board(position, colour=colour, characters=characters, marks=marks)


def _details(entry: Entry, notation: Notation, colour: bool) -> Iterator[str]:
    if entry.solution is None or entry.verdict is Verdict.SKIPPED:
        yield headline(entry, notation)
        if entry.misprint:
            yield for_invalid(entry, notation)
        return
    telling = Telling(entry, notation)
    if not entry.is_flawed:
        yield standing(telling)
    for erratum in errata(entry, notation):
        yield from _erratum_text(telling, erratum, colour)
    if entry.verdict is Verdict.BAD_LINE and telling.outcome.value:
        yield standing(telling)
    if entry.verdict is not Verdict.SOUND and (claim := claim_read(entry)):
        yield say("Claim: {claim}", claim=claim)
    yield from _lines(telling)
    yield from judged.known_of_line(telling)
    for guess in judged.guesses(telling):
        yield say("{label}: {guess}", label=_slanted(judged.guess_label(), colour), guess=guess)
    if entry.is_open or entry.error:
        yield say("Position: {fen}", fen=telling.position.fen())
        used, command = what_next(entry)
        yield from filter(
            None, [used, command and say("To go further: {command}", command=command)]
        )
    if repair := entry.misprint or entry.mend:
        yield say("With that change: {fen}", fen=repair.position.fen())
    yield from remarks(entry, notation)


def _erratum_text(telling: Telling, erratum: Erratum, colour: bool) -> Iterator[str]:
    label = localised(SEVERITIES[erratum.severity])
    margin = " " * (columns(label) + 2)
    yield f"{_painted(erratum.severity, label, colour)}  {erratum.sentence}"
    if erratum.severity is Severity.NOTE or erratum.code is Code.MISSED_MATE:
        return
    if erratum.remedy:
        yield margin + erratum.remedy
    if erratum.fork is not None:
        turns = telling.turns(erratum.lead_in, erratum.fork)
        yield from flowed(turns, margin + _label(say("Variation:")), margin + "  ")
    if erratum.line:
        turns = telling.turns(erratum.lead_in + erratum.line, len(erratum.lead_in))
        yield from flowed(turns, margin + _label(say("Proof:")), margin + "  ")
    yield margin + say("Position: {fen}", fen=erratum.position.fen())


def _lines(telling: Telling) -> Iterator[str]:
    """The solution, unless a finding has it already, and the printed line if that is at fault."""
    entry = telling.entry
    proved = entry.corrected or telling.solution.line
    if proved and all(finding.line != proved for finding in entry.findings):
        yield from flowed(telling.turns(proved), _label(say("Solution:")), "  ")
    if judged.has_marked_line(entry):
        yield from flowed(judged.marked_turns(telling), _label(say("Printed:")), "  ")
        yield judged.legend()
    elif entry.printed and entry.printed != proved and entry.of_main_line().is_flawed:
        yield from flowed(telling.turns(entry.printed), _label(say("Printed:")), "  ")


def _by_folder(totals: Totals) -> Iterator[str]:
    """The name comes last, where its width on the screen cannot upset the columns."""
    names, folders = column_names(), totals.by_folder()
    widths = [max(columns(name), 6) for name in names]

    def row(cells: list[str], name: str) -> str:
        aligned = (
            " " * (width - columns(cell)) + cell for cell, width in zip(cells, widths, strict=True)
        )
        return f"{'  '.join(aligned)}  {one_line(name)}".rstrip()

    yield row(names, totals.shared_path())
    clean = 0
    for folder, counts in folders.items():
        if len(folders) > _ALL_FOLDERS and not counts[Severity.ERROR] + counts[Severity.FLAW]:
            clean += 1
            continue
        yield row(
            [f"{counts[key]:,}" if counts[key] else "." for key in (*COLUMNS, "records")], folder
        )
    if clean:
        yield say(
            "and {count:,} folder with no error or flaw",
            plural="and {count:,} folders with no error or flaw",
            count=clean,
        )


def _label(words: str) -> str:
    """A full-width colon has its own space."""
    return words if current_language().is_chinese else f"{words} "


def _slanted(text: str, colour: bool) -> str:
    return f"\x1b[3;34m{text}\x1b[0m" if colour else text


def _painted(kind: Verdict | Severity, text: str, colour: bool) -> str:
    return f"\x1b[1;{_STYLES[kind]}m{text}\x1b[0m" if colour else text

"""One record in the report's page: a line that opens on its findings and their diagrams."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.analysis.audit.results import Entry, Repair, Verdict
from solver.analysis.mend.results import Mend
from solver.notation import Notation, write_line
from solver.render.audit import judged
from solver.render.audit.errata import Erratum, errata, footnotes, legends, repairs
from solver.render.audit.labels import SEVERITIES, VERDICTS
from solver.render.audit.remedies import for_invalid, what_next
from solver.render.audit.scans import crop_address, crop_caption
from solver.render.audit.searching import Measures
from solver.render.audit.sentences import headline, standing
from solver.render.audit.telling import Telling
from solver.render.html.templates import template
from solver.rules import Move, Position
from solver.text import say
from solver.text.phrasing import paragraph


class _Card(NamedTuple):
    """A board, and the words beside it. `line` is for the script, and `kind` for the styles."""

    sentence: str
    line: dict[str, object]
    kind: str = ""
    badge: str = ""
    remedy: str = ""
    #: Of an open record: what the search used, and the command that would go further.
    used: str = ""
    command: str = ""
    caption: str = ""
    #: What is proved of the printed line.
    known: Sequence[str] = ()
    #: Each arrow's kind, and its words.
    legends: Sequence[tuple[str, str]] = ()


def row_html(entry: Entry, notation: Notation, path: str, measured: Measures) -> str:
    """`path` is the record's file, without what all files share."""
    severity, verdict, cards = entry.severity, entry.verdict, []
    kind = severity if severity and (entry.is_flawed or not entry.is_open) else verdict
    moves: dict[str, object] = {"guesses": (), "variations": ()}
    if verdict not in (Verdict.INVALID, Verdict.SKIPPED):
        telling = Telling(entry, notation)
        cards += [_finding(telling, erratum) for erratum in errata(entry, notation)]
        if not entry.is_flawed:
            cards.insert(0, _standing(telling))
        elif judged.has_marked_line(entry):
            cards.append(_standing(telling))
        moves = {
            "guesses": list(judged.guesses(telling)),
            "guess_label": judged.guess_label(),
            "variations": list(judged.marked_variations(telling)) if entry.variations else (),
            "results": judged.result_names(telling),
        }
    cards += [_repaired(repair, caption, notation) for repair, caption in repairs(entry)]
    scan = entry.heading.scan
    return template("render/audit/row.html").render(
        kind=kind,
        verdict=verdict,
        badge=SEVERITIES[severity] if severity is kind else VERDICTS[verdict][0],
        title=entry.heading.title,
        place=f"{path} #{entry.heading.record}".strip(),
        measures=measured.texts(),
        headline=headline(entry, notation),
        remedy=for_invalid(entry, notation) if verdict is Verdict.INVALID else "",
        cards=cards,
        crop=scan and {"address": crop_address(scan), "caption": crop_caption(scan)},
        remarks=footnotes(entry, notation),
        is_suspected=bool(entry.suspicions),
        **moves,
    )


def _standing(telling: Telling) -> _Card:
    """The diagram with its solution, or else with the printed line."""
    entry = telling.entry
    proved = telling.solution.line or telling.outcome.line
    is_right = entry.verdict is Verdict.SOUND and entry.duals_in != "line" and entry.printed
    is_marked = judged.has_marked_line(entry)
    moves = entry.printed if is_right or is_marked or not proved else entry.corrected or proved
    used, command = what_next(entry) if entry.is_open else ("", "")
    caption = say("The printed line.") if moves == entry.printed else say("The proved line.")
    line = _line(telling.position, moves, telling.notation)
    if is_marked:
        line["texts"] = "|".join(judged.marked_moves(telling))
        caption = paragraph(caption, judged.legend())
    card = _Card(standing(telling), line, used=used, command=command)
    return card._replace(caption=caption if moves else "", known=[*judged.known_of_line(telling)])


def _finding(telling: Telling, erratum: Erratum) -> _Card:
    arrows, words, at = [], [], len(erratum.lead_in)
    for legend in legends(telling, erratum):
        kind = "hint" if legend.is_printed else "threat"
        arrows.append({"move": legend.move.iccs, "kind": kind})
        words.append((kind, legend.words))
    line = _line(telling.position, erratum.lead_in + erratum.line, telling.notation)
    line |= {"ply": at, "arrows": {at: arrows}}
    badge = SEVERITIES[erratum.severity]
    return _Card(erratum.sentence, line, erratum.severity, badge, erratum.remedy, legends=words)


def _repaired(repair: Repair | Mend, caption: str, notation: Notation) -> _Card:
    squares = {square for edit in repair.edits for square in (edit.origin, edit.target) if square}
    marks = [{"square": square.iccs, "kind": "good"} for square in sorted(squares)]
    line = _line(repair.position, repair.line, notation) | {"marks": {0: marks}}
    return _Card(caption, line, "repair")


def _line(position: Position, moves: Sequence[Move], notation: Notation) -> dict[str, object]:
    line: dict[str, object] = {"fen": position.fen(), "moves": " ".join(map(str, moves))}
    if notation is not Notation.ICCS:
        line["texts"] = "|".join(write_line(position, moves, notation))
    return line

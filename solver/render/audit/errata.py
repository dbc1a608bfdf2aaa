"""An entry as an editor reads it, whatever it is then printed on."""

from collections.abc import Iterator
from typing import NamedTuple

from solver.analysis.audit.results import Code, Duplicate, Entry, Finding, Repair, Severity
from solver.analysis.genre import Genre
from solver.analysis.mend.results import Mend
from solver.notation import Notation
from solver.render.audit import clauses, judged
from solver.render.audit.labels import place_of
from solver.render.audit.remedies import remedy
from solver.render.audit.scans import on_the_reading
from solver.render.audit.sentences import sentence
from solver.render.audit.telling import Telling
from solver.render.outcome import move_limit_text
from solver.render.words import pattern_label
from solver.rules import Move, Position, Rules
from solver.rules.lines import position_after
from solver.text import localised, say
from solver.text.phrasing import all_of, with_commas
from solver.text.safe import one_line

#: Of duals and of second keys, so many get a diagram each. The others are only named.
_ALIKE_SHOWN = 3
_KEYS = (Code.SECOND_KEY, Code.SLOWER_KEY)


class Erratum(NamedTuple):
    code: Code
    severity: Severity
    sentence: str
    remedy: str
    #: The diagram at the move in question, and the moves that lead there from the record's own.
    position: Position
    lead_in: tuple[Move, ...]
    #: The move that the book prints in `position`, if it gets there.
    printed_move: Move | None
    #: The moves that xq sets against it, or against each other.
    found_moves: tuple[Move, ...]
    #: The evidence, from `position` on.
    line: tuple[Move, ...]
    #: In a variation: the first ply of `lead_in`, from 0, that is not the main line's.
    fork: int | None = None


class Legend(NamedTuple):
    """An arrow on a diagram, and the words that say whose move it is."""

    move: Move
    is_printed: bool
    words: str


def errata(entry: Entry, notation: Notation) -> list[Erratum]:
    """The worst first. An invalid record has none, since it has no diagram."""
    if entry.solution is None:
        return []
    telling = Telling(entry, notation)
    hidden = _beyond_the_first(entry, Code.DUAL) + _beyond_the_first(entry, *_KEYS)
    return [_erratum(telling, finding) for finding in entry.findings if finding not in hidden]


def legends(telling: Telling, erratum: Erratum) -> Iterator[Legend]:
    if move := erratum.printed_move:
        words = say("In the book: {move}", move=telling.move(move, erratum.lead_in))
        yield Legend(move, True, words)
    for move in erratum.found_moves:
        words = say("Found by xq: {move}", move=telling.move(move, erratum.lead_in))
        yield Legend(move, False, words)


def repairs(entry: Entry) -> Iterator[tuple[Repair | Mend, str]]:
    """The changed diagrams that a report offers, each with its caption."""
    if entry.misprint:
        yield entry.misprint, say("The diagram as it was probably meant.")
    if entry.mend:
        yield entry.mend, say("The mended diagram.")


def footnotes(entry: Entry, notation: Notation) -> Iterator[str]:
    """The claim, and then the remarks."""
    if claim := claim_read(entry):
        yield say("Claim: {claim}", claim=claim)
    yield from remarks(entry, notation)


def remarks(entry: Entry, notation: Notation = Notation.ICCS) -> Iterator[str]:
    """What else there is to say, none of which needs a diagram."""
    if keys := _beyond_the_first(entry, *_KEYS):
        written = [Telling(entry, notation).first_of_evidence(key) for key in keys]
        yield say("Further keys: {keys}", keys=with_commas(written))
    if later := [dual.ply for dual in _beyond_the_first(entry, Code.DUAL)]:
        yield judged.more_duals(later)
    if entry.solution:
        yield from judged.study_duals(Telling(entry, notation))
    yield from filter(None, [judged.coverage(entry)])
    if entry.solution and entry.solution.mate and not entry.verified:
        yield say("This mate is from an earlier run, and there was no time to check it again.")
    if entry.full_proof is False:
        yield say("That no other mate is as fast rests on the search: its proof is not checked.")
    codes = {finding.code for finding in entry.findings}
    if entry.chinese_outcome and Code.WRONG_RESULT in codes:
        yield say("Also, {known}.", known=clauses.who_wins(entry.chinese_outcome))
    if entry.passes_move_limit and Code.PAST_MOVE_LIMIT not in codes:
        yield move_limit_text(entry.chosen_rules or Rules.WXF)
    if first := entry.heading.duplicate_of:
        yield _duplicate(first)
    if entry.genre is Genre.ENDING and entry.findings:
        yield say("Judged as an ending: it teaches a result, and may have several ways to it.")
    if entry.patterns:
        yield say("Patterns: {names}", names=with_commas(list(map(pattern_label, entry.patterns))))
    yield from on_the_reading(entry)
    told = [finding.reason for finding in entry.findings if finding.reason]
    for warning in entry.heading.warnings:
        if not any(reason in warning for reason in told):
            yield say("Warning: {warning}", warning=one_line(localised(warning)))


def claim_read(entry: Entry) -> str:
    """Where the claim was read. Empty if nothing is claimed, or if that is in dispute."""
    claim = entry.claim
    if claim.outcome is None or entry.position is None:
        return ""
    if claim.length:
        what = say("mate in {moves}", moves=claim.length)
    else:
        what = clauses.result_named(claim.outcome, entry.position.side)
    places = [
        clauses.where_read(said)
        for said in claim.statements
        if (said.length if claim.length else said.outcome)
    ]
    return one_line(say("{claim}, from {places}", claim=what, places=all_of(places)))


def _beyond_the_first(entry: Entry, *codes: Code) -> list[Finding]:
    return [finding for finding in entry.findings if finding.code in codes][_ALIKE_SHOWN:]


def _erratum(telling: Telling, finding: Finding) -> Erratum:
    printed, evidence = telling.line_of(finding), telling.evidence(finding)
    at = finding.ply if finding.code is Code.OVERLOOKED_DEFENCE else max(finding.ply - 1, 0)
    lead_in, line = evidence[:at], evidence[at:]
    books = printed[at] if at < len(printed) and lead_in == printed[:at] else None
    found = [] if finding.has_path else [finding.instead or next(iter(line), None)]
    if finding.code in _KEYS:
        found.append(telling.entry.key)
    elif finding.code is Code.DUAL:
        found.append(finding.move)
    return Erratum(
        finding.code,
        finding.severity,
        sentence(telling, finding),
        remedy(telling, finding),
        position_after(telling.position, lead_in),
        lead_in,
        books if line else None,
        tuple(dict.fromkeys(move for move in found if move and move != books)),
        line,
        fork if finding.has_path and (fork := telling.shared_plies(lead_in)) < at else None,
    )


def _duplicate(first: Duplicate) -> str:
    place = place_of(first)
    if first.mirrored and first.colour_swapped:
        return say("Duplicate of {place}, mirrored, with the colours swapped.", place=place)
    if first.mirrored:
        return say("Duplicate of {place}, mirrored.", place=place)
    if first.colour_swapped:
        return say("Duplicate of {place}, with the colours swapped.", place=place)
    return say("Duplicate of {place}.", place=place)

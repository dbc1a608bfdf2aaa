"""An audit's errata as PDF: the totals, then each finding beside its diagram."""

from collections.abc import Callable, Iterable, Sequence
from typing import BinaryIO, NamedTuple

from solver.analysis.audit.results import Code, Entry, Severity, Verdict
from solver.notation import Notation
from solver.render.audit import judged
from solver.render.audit.errata import Erratum, errata, footnotes, legends, repairs
from solver.render.audit.labels import SEVERITIES, VERDICTS
from solver.render.audit.remedies import for_invalid
from solver.render.audit.scans import crop_caption
from solver.render.audit.sentences import headline
from solver.render.audit.telling import Telling
from solver.render.audit.totals import Totals
from solver.render.diagram import INK, Arrow, Diagram, Style
from solver.render.paper import document as paper
from solver.render.paper.document import LEFT, PLAIN, RIGHT, SMALL, STRONG, TOP, Line, height_of
from solver.rules import Position
from solver.text import say

_DIAGRAM, _GAP = 46.0, 5.0
_DIAGRAM_HEIGHT = paper.diagram_height(_DIAGRAM)
_BESIDE = LEFT + _DIAGRAM + _GAP
_WIDTH = RIGHT - LEFT
_BLUE, _ORANGE, _VIOLET = "#1663c7", "#c25e00", "#6a4fa3"
_COLOURS = {Severity.ERROR: "#b00000", Severity.FLAW: "#9a5b00", Severity.NOTE: "#35588a"}


class _Block(NamedTuple):
    """What stays together on a page: lines, and perhaps a diagram beside them."""

    lines: list[Line]
    position: Position | None = None
    arrows: Sequence[Arrow] = ()
    #: In place of a diagram: a JPEG file.
    crop: bytes = b""

    @property
    def height(self) -> float:
        return max(height_of(self.lines), _DIAGRAM_HEIGHT if self.position or self.crop else 0)


def write_pdf(
    entries: Iterable[Entry],
    totals: Totals,
    stream: BinaryIO,
    notation: Notation,
    on_warning: Callable[[str], object] | None = None,
) -> None:
    """`entries` are printed as they come. One of which there is nothing to say is only counted."""
    document, shared = _Errata(totals, notation), len(totals.shared_path())
    for entry in entries:
        if entry.has_remarks or entry.verdict is Verdict.INVALID:
            document.add_entry(entry, f"{entry.heading.source[shared:]} #{entry.heading.record}")
    stream.write(document.finished(on_warning))


class _Errata(paper.Document):
    def __init__(self, totals: Totals, notation: Notation) -> None:
        super().__init__(say("Errata"))
        self._notation = notation
        self.new_page()
        lines = self.wrapped(totals.headline(), _WIDTH, Style(11, bold=True))
        for remark in (totals.shared_path(), *totals.remarks()):
            lines += self.wrapped(remark, _WIDTH, SMALL)
        self._y = self.write_lines(LEFT, TOP, lines) + 2
        for verdict in totals.present():
            name, meaning = VERDICTS[verdict]
            self.write(LEFT + 14, self._y, f"{totals.verdicts[verdict]:,}", PLAIN, anchor=1)
            self.write(_BESIDE, self._y, meaning, Style(colour=SMALL.colour))
            self._y = self.write_lines(LEFT + 18, self._y, [Line(name, PLAIN)])

    def add_entry(self, entry: Entry, place: str) -> None:
        name = f"{place}  {self.fitted(entry.heading.title, 2 * _WIDTH, STRONG)}".strip()
        heading, blocks = self.wrapped(name, _WIDTH, STRONG), self._blocks(entry)
        self._y += 3
        if not self._make_room(2 + height_of(heading) + blocks[0].height):
            self.rule(LEFT, RIGHT, self._y)
        if entry.is_flawed:
            self.bookmark(name, self._y)
        self._y = self.write_lines(LEFT, self._y + 2, heading) + 1
        for block in blocks:
            self._add(block)

    def _blocks(self, entry: Entry) -> list[_Block]:
        blocks = []
        if entry.verdict is Verdict.INVALID or (entry.is_open and not entry.is_flawed):
            lines = self.wrapped(headline(entry, self._notation), _WIDTH, PLAIN)
            if entry.solution is None:
                lines += self.wrapped(for_invalid(entry, self._notation), _WIDTH, PLAIN)
            blocks.append(_Block(lines))
        blocks += [self._finding(entry, erratum) for erratum in errata(entry, self._notation)]
        if entry.solution and (lines := self._unsettled(Telling(entry, self._notation))):
            blocks.append(_Block(lines))
        for repair, caption in repairs(entry):
            lines = self._beside(caption, PLAIN) + self._beside(repair.position.fen(), SMALL)
            blocks.append(_Block(lines, repair.position))
        if scan := entry.heading.scan:
            blocks.insert(1, _Block(self._beside(crop_caption(scan), SMALL), crop=scan.crop))
        blocks = blocks or [_Block([])]
        # They join the last block, so that no page begins with a stray remark.
        width = RIGHT - _BESIDE if blocks[-1].position or blocks[-1].crop else _WIDTH
        for note in footnotes(entry, self._notation):
            blocks[-1].lines.extend(self.wrapped(note, width, SMALL))
        return blocks

    def _unsettled(self, telling: Telling) -> list[Line]:
        lines = []
        if judged.has_marked_line(telling.entry):
            lines += self.wrapped(judged.marked_turns(telling), _WIDTH, Style(8))
            lines += self.wrapped(judged.legend(), _WIDTH, SMALL)
        for known in judged.known_of_line(telling):
            lines += self.wrapped(known, _WIDTH, PLAIN)
        for guess in judged.guesses(telling):
            words = say("{label}: {guess}", label=judged.guess_label(), guess=guess)
            lines += self.wrapped(words, _WIDTH, Style(8, _VIOLET))
        return lines

    def _finding(self, entry: Entry, erratum: Erratum) -> _Block:
        """A book may have thousands of notes, so only the one on a missed win gets a diagram."""
        severity, telling = erratum.severity, Telling(entry, self._notation)
        label = [Line(SEVERITIES[severity], Style(9, _COLOURS[severity], bold=True))]
        if severity is Severity.NOTE and erratum.code is not Code.WIN_GIVEN_AWAY:
            return _Block(label + self.wrapped(erratum.sentence, _WIDTH, PLAIN))
        lines = label + self._beside(erratum.sentence, PLAIN) + self._beside(erratum.remedy, PLAIN)
        arrows = []
        for legend in legends(telling, erratum):
            colour = _BLUE if legend.is_printed else _ORANGE
            arrows.append(Arrow(legend.move, colour))
            lines.append(Line(f"→ {legend.words}", Style(8, colour)))
        if erratum.lead_in:
            moves = "  ".join(telling.turns(erratum.lead_in))
            lines += self._beside(say("The diagram is after {moves}", moves=moves), SMALL)
        if erratum.line:
            turns = telling.turns(erratum.lead_in + erratum.line, len(erratum.lead_in))
            lines += self._beside([say("Proof:"), *turns], Style(8))
        return _Block(lines, erratum.position, arrows)

    def _beside(self, words: str | Sequence[str], style: Style) -> list[Line]:
        return self.wrapped(words, RIGHT - _BESIDE, style)

    def _add(self, block: _Block) -> None:
        self._make_room(block.height)
        left, end = LEFT, 0.0
        if block.position:
            diagram = Diagram(
                block.position, self._notation, INK, names_points=True, arrows=block.arrows
            )
            self.draw((LEFT, self._y), _DIAGRAM, diagram)
        if block.crop:
            self.pdf.image(block.crop, LEFT, self._y, h=_DIAGRAM_HEIGHT)
        if block.position or block.crop:
            left, end = _BESIDE, self._y + _DIAGRAM_HEIGHT
        for line in block.lines:
            if self._make_room(line.height):
                end = 0
            self._y = self.write_lines(left, self._y, [line])
        self._y = max(self._y, end) + 1

    def _make_room(self, height: float) -> bool:
        """Turn the page if this would not fit on it, and say whether it was turned."""
        if self._y == TOP or self._y + height <= paper.BOTTOM:
            return False
        self.new_page()
        self._y = TOP
        return True

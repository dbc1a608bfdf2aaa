"""What `xq check` prints, and the reports that it writes afterwards."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from importlib import import_module
from pathlib import Path

from solver.analysis.audit.results import Entry, Verdict
from solver.analysis.audit.results.ordering import FLAWED_RANK, LAST_RANK
from solver.analysis.audit.run.collection import Audit
from solver.analysis.audit.run.rounds import Judged
from solver.cli.options import chosen_characters
from solver.cli.output import Code, ExitStatus, complain, use_colour, warn, warn_about
from solver.formats.extensions import format_of_output
from solver.notation import Notation
from solver.render.audit.totals import Totals
from solver.storage.files import whole_file
from solver.text import Message, say
from solver.text.safe import one_line

#: For each kind of report: the module and the function that write it.
_WRITERS = {
    "html": ("solver.render.audit.page", "write_html"),
    "csv": ("solver.render.audit.sheet", "write_csv"),
    "pdf": ("solver.render.audit.pdf", "write_pdf"),
}
#: Other programs go by these extensions, so a file that has one must be of that format.
_TELLING = ("html", "htm", "csv", "pdf", "png", "svg", "xls", "xlsx", "doc", "docx", "pgn", "xqf")


class Show(StrEnum):
    FLAWS = "flaws"
    REMARKS = "remarks"
    ALL = "all"


def planned_reports(
    *, out: Path | None, html: Path | None, csv: Path | None, pdf: Path | None
) -> list[tuple[Path, str]]:
    """Each report's file and kind. Raises `InputError` for a name that promises another format."""
    allowed = [
        (out, ("jsonl",)),
        (html, ("html", "htm", "pdf")),
        (csv, ("csv",)),
        (pdf, ("pdf",)),
    ]
    reports = []
    for path, extensions in allowed:
        if path is None:
            continue
        is_telling = path.suffix[1:].lower() in _TELLING
        extension = format_of_output(path, extensions) if is_telling else extensions[0]
        if path is not out:
            reports.append((path, "html" if extension == "htm" else extension))
    return reports


@dataclass(kw_only=True)
class CheckOutput:
    """JSON is printed as it comes. Text waits for the end, since it opens with the totals."""

    as_json: bool
    notation: Notation
    show: Show
    patterns: frozenset[str]
    status: ExitStatus = field(default_factory=ExitStatus)
    _totals: Totals = field(default_factory=Totals)
    _notices: set[str] = field(default_factory=set)
    _left_out: int = 0

    def add(self, judged: Judged) -> None:
        entry = judged.entry
        for notice in entry.notices:
            if notice not in self._notices:
                self._notices.add(notice)
                warn(notice)
        if entry.verdict is Verdict.INVALID:
            self.status.add(Code.BAD_INPUT)
            if self.as_json or not self.wants(entry):
                complain(entry.error)
        elif entry.error:
            warn(_about(entry, entry.error))
        if not self.wants(entry):
            self._left_out += 1
            return
        self._totals.add(entry)
        if entry.is_flawed:
            self.status.add(Code.NEGATIVE)
        elif entry.verdict is Verdict.UNDECIDED:
            self.status.add(Code.UNDECIDED)
        if self.as_json:
            for warning in entry.heading.warnings:
                warn(_about(entry, warning))
            sys.stdout.write(f"{judged.line}\n")
            sys.stdout.flush()

    def summarise(self, audit: Audit) -> None:
        if self.as_json:
            self.tell(self._totals.brief())
        else:
            self._print_errata(audit)
        if count := self._left_out:
            self.tell(
                say(
                    "Left out by --pattern: {count:,} record.",
                    plural="Left out by --pattern: {count:,} records.",
                    count=count,
                )
            )
        if count := audit.rounds.reused:
            self.tell(
                say(
                    "Kept from an earlier run: {count:,} result.",
                    plural="Kept from an earlier run: {count:,} results.",
                    count=count,
                )
            )

    def tell(self, sentence: str) -> None:
        print(one_line(sentence), file=sys.stderr if self.as_json else sys.stdout, flush=True)

    def write_report(self, audit: Audit, path: Path, kind: str) -> None:
        module, function = _WRITERS[kind]
        write = getattr(import_module(module), function)
        if kind == "pdf":
            write = partial(write, on_warning=partial(warn_about, path))
        entries = filter(self.wants, audit.database.in_report_order())
        with whole_file(path) as stream:
            write(entries, self._totals, stream, self.notation)
        self.tell(say("Wrote {path}.", path=path))

    def wants(self, entry: Entry) -> bool:
        return not self.patterns or not self.patterns.isdisjoint(entry.patterns)

    def _print_errata(self, audit: Audit) -> None:
        from solver.render.audit.text import diagram_text, entry_text, totals_text

        colour, count = use_colour(), 0
        print(*totals_text(self._totals, colour), sep="\n")
        for entry in self._listed(audit):
            print(f"\n{entry_text(entry, self.notation, colour)}")
            count += 1
            # A board takes twenty lines, so it is drawn only for a record that is checked alone.
            is_alone = self._totals.verdicts.total() == 1
            if is_alone and (board := diagram_text(entry, colour, chosen_characters(False))):
                print(f"\n{board}")
        # By now the totals have scrolled out of sight.
        if count > 1:
            print(f"\n{self._totals.brief()}")

    def _listed(self, audit: Audit) -> Iterator[Entry]:
        lists_all = self.show is not Show.REMARKS or bool(self.patterns)
        lists_all = lists_all or self._totals.verdicts.total() == 1
        last_rank = FLAWED_RANK if self.show is Show.FLAWS else LAST_RANK
        for entry in audit.database.in_report_order(last_rank):
            if self.wants(entry) and (lists_all or entry.has_remarks):
                yield entry


def _about(entry: Entry, remark: str) -> Message:
    heading = entry.heading
    return Message(
        "{source}: record {number}: {remark}",
        source=heading.source,
        number=heading.record,
        remark=remark,
    )

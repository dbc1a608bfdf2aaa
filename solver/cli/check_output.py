"""What `xq check` prints while it runs, and the reports that it writes afterwards."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from solver.analysis.audit import fixing
from solver.analysis.audit.run import Audit
from solver.cli.output import Code, Outcome, complain, use_colour, warn
from solver.formats import BadRecord, Notation, Record, write_records
from solver.formats.writing import format_of_path
from solver.render.audit import findings as audit_text
from solver.render.audit import page as audit_html
from solver.render.audit import sheet as audit_csv
from solver.render.audit.summary import Tally, summary_lines
from solver.reports.entries import FLAWS, Entry, Verdict
from solver.storage.files import whole_file
from solver.text.phrasing import counted
from solver.text.safe import one_line

_CODES: dict[str, Code] = {
    Verdict.INVALID: Code.BAD_INPUT,
    Verdict.UNDECIDED: Code.UNDECIDED,
    **dict.fromkeys(FLAWS, Code.NEGATIVE),
}


class Show(StrEnum):
    FLAWS = "flaws"
    REMARKS = "remarks"
    ALL = "all"


@dataclass(kw_only=True)
class CheckOutput:
    as_json: bool
    notation: Notation
    show: Show
    patterns: frozenset[str]
    outcome: Outcome = field(default_factory=Outcome)
    _tally: Tally = field(default_factory=Tally)
    _left_out: int = 0
    _colour: bool = field(default_factory=use_colour)

    def add(self, entry: Entry, line: str) -> None:
        wanted = self._wanted(entry)
        if entry["verdict"] == Verdict.INVALID:
            self.outcome.add(Code.BAD_INPUT)
            if self.as_json or not wanted:
                complain(entry["error"])
        elif "error" in entry:
            warn(f"{entry['source']}: record {entry['record']}: {entry['error']}")
        if not wanted:
            self._left_out += 1
            return
        self._tally.add(entry)
        self.outcome.add(_CODES.get(entry["verdict"], Code.DONE))
        if self.as_json:
            for warning in entry["warnings"]:
                warn(f"{entry['source']}: record {entry['record']}: {warning}")
            sys.stdout.write(f"{line}\n")
            sys.stdout.flush()
        elif self._listed(entry):
            print(audit_text.entry_text(entry, self.notation, self._colour), flush=True)

    def summarise(self, reused: int) -> None:
        if self.as_json:
            self.say(self._tally.brief())
        else:
            print(*summary_lines(self._tally, self._colour), sep="\n")
        if self._left_out:
            self.say(f"Left out by --pattern: {counted(self._left_out, 'record')}.")
        if reused:
            self.say(f"Kept from an earlier run: {counted(reused, 'result')}.")

    def say(self, sentence: str) -> None:
        print(one_line(sentence), file=sys.stderr if self.as_json else sys.stdout, flush=True)

    def write_html(self, audit: Audit, path: Path) -> None:
        with whole_file(path) as stream:
            entries = self._entries(audit)
            audit_html.write_html(entries, self._tally, stream, self.notation)
        self.say(f"Wrote {path}.")

    def write_csv(self, audit: Audit, path: Path) -> None:
        with whole_file(path) as stream:
            audit_csv.write_csv(self._entries(audit), stream, self.notation)
        self.say(f"Wrote {path}.")

    def write_fixed(self, audit: Audit, path: Path) -> None:
        proved = unchanged = 0

        def records() -> Iterator[Record | BadRecord]:
            nonlocal proved, unchanged
            for record, entry in audit.originals():
                if not self._wanted(entry):
                    continue
                if isinstance(record, Record) and audit_text.is_flawed(entry):
                    finding = audit_text.evidence(entry, self.notation)[0]
                    fixing.add_note(record.root, f"xq check: {finding}")
                corrected = isinstance(record, Record) and fixing.correct(record, entry)
                proved += corrected
                unchanged += not corrected
                yield record

        with whole_file(path) as stream:
            losses = write_records(records(), stream, format_of_path(path), notation=self.notation)
        for loss in losses:
            warn(f"{path}: {loss}")
        if invalid := self._tally.verdicts[Verdict.INVALID]:
            warn(f"{path}: {counted(invalid, 'invalid record')} could not be copied")
        self.say(
            f"Wrote {path}: {counted(proved, 'record')} with the proved length and solution, "
            f"and {unchanged:,} without one."
        )

    def _entries(self, audit: Audit) -> Iterator[Entry]:
        return filter(self._wanted, audit.entries())

    def _wanted(self, entry: Entry) -> bool:
        return not self.patterns or not self.patterns.isdisjoint(entry["patterns"])

    def _listed(self, entry: Entry) -> bool:
        if self.show is Show.ALL or audit_text.is_flawed(entry):
            return True
        return self.show is Show.REMARKS and (bool(self.patterns) or audit_text.has_remarks(entry))

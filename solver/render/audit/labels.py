"""What verdicts, severities and records are called."""

from solver.analysis.audit.results import Duplicate, Heading, Severity, Verdict
from solver.text import Message, say
from solver.text.safe import one_line

#: In the order of a report's totals: each verdict's name, and its meaning.
VERDICTS = {
    Verdict.INVALID: (
        Message("invalid", context="verdict"),
        Message("the record cannot be read, or its position is illegal"),
    ),
    Verdict.REFUTED: (
        Message("refuted", context="verdict"),
        Message("the claimed result or length is disproved"),
    ),
    Verdict.BAD_LINE: (
        Message("bad-line", context="verdict"),
        Message("a printed move is illegal, or throws the claim away"),
    ),
    Verdict.SHORTER: (
        Message("shorter", context="verdict"),
        Message("there is a shorter mate"),
    ),
    Verdict.COOKED: (Message("cooked", context="verdict"), Message("more than one solution")),
    Verdict.UNDECIDED: (
        Message("undecided", context="verdict"),
        Message("no claim is proved or disproved"),
    ),
    Verdict.HOLDS: (
        Message("holds", context="verdict"),
        Message("the win is proved, but not its length or its single key"),
    ),
    Verdict.SOUND: (Message("sound", context="verdict"), Message("the claim is proved")),
    Verdict.SKIPPED: (Message("skipped", context="verdict"), Message("not a puzzle")),
}
SEVERITIES = {
    Severity.ERROR: Message("error", context="severity"),
    Severity.FLAW: Message("flaw", context="severity"),
    Severity.NOTE: Message("note", context="severity"),
}


def severity_count(severity: Severity, count: int) -> str:
    """Of records, each counted under its worst finding."""
    if severity is Severity.ERROR:
        return say("{count:,} error", plural="{count:,} errors", context="audit", count=count)
    if severity is Severity.FLAW:
        return say("{count:,} flaw", plural="{count:,} flaws", context="audit", count=count)
    return say("{count:,} note", plural="{count:,} notes", context="audit", count=count)


def place_of(record: Heading | Duplicate) -> str:
    return f"{one_line(record.source)} #{record.record}"

"""An audit as a table for a spreadsheet. The names of its columns are the same in any language."""

import csv
import io
from collections.abc import Iterable
from typing import BinaryIO

from solver.analysis.audit.results import Entry, Severity
from solver.notation import Notation
from solver.proof import Value
from solver.render.audit import judged
from solver.render.audit.errata import claim_read, errata, remarks
from solver.render.audit.labels import place_of, severity_count
from solver.render.audit.remedies import for_invalid, what_next
from solver.render.audit.sentences import headline
from solver.render.audit.telling import Telling
from solver.render.audit.totals import Totals
from solver.render.sheet import cell
from solver.text.phrasing import paragraph

_COLUMNS = (
    *("source", "record", "title", "verdict", "claim", "mate", "shortest", "no_mate_within"),
    *("mode", "keys", "line", "duals", "duplicate_of", "patterns", "evidence", "fen"),
    *("severity", "claimed", "outcome", "ply", "remedy", "position", "proof"),
    *("genre", "slower_keys", "moves", "judged", "marked_line", "unproved"),
)


def write_csv(
    entries: Iterable[Entry], totals: Totals, stream: BinaryIO, notation: Notation
) -> None:
    """The counts end the first line, so that it is still the heading and each row a record."""
    counts = [severity_count(severity, totals.severities[severity]) for severity in Severity]
    # Without the byte-order mark, Excel would not read it as UTF-8.
    text = io.TextIOWrapper(stream, encoding="utf-8", newline="")
    try:
        text.write("\ufeff")
        csv.writer(text).writerow([*_COLUMNS, *counts])
        # Quoting keeps a semicolon in a title from starting a cell where that is the separator.
        table = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
        for entry in entries:
            row = _row(entry, notation)
            table.writerow([cell(row.get(column)) for column in (*_COLUMNS, *counts)])
    finally:
        text.detach()


def _row(entry: Entry, notation: Notation) -> dict[str, object]:
    heading, found = entry.heading, errata(entry, notation)
    sentences = dict.fromkeys([headline(entry, notation), *(each.sentence for each in found)])
    row: dict[str, object] = {
        "source": heading.source,
        "record": heading.record,
        "title": heading.title,
        "verdict": entry.verdict,
        "severity": entry.severity,
        "genre": entry.genre,
        "shortest": False,
        "no_mate_within": 0,
        "duplicate_of": heading.duplicate_of and place_of(heading.duplicate_of),
        "evidence": " | ".join([*sentences, *remarks(entry, notation)]),
    }
    if entry.solution is None:
        return row | {"remedy": for_invalid(entry, notation)}
    telling = Telling(entry, notation)
    row |= _of_the_diagram(telling) | {"moves": entry.move_count, "judged": entry.judged_count}
    row["unproved"] = " | ".join(judged.guesses(telling))
    row["evidence"] = " | ".join([str(row["evidence"]), *judged.known_of_line(telling)])
    if judged.has_marked_line(entry):
        row["marked_line"] = "  ".join(judged.marked_turns(telling))
    remedies = [each.remedy for each in found]
    if entry.is_open:
        remedies.append(paragraph(*what_next(entry)))
    row["remedy"] = " | ".join(dict.fromkeys(filter(None, remedies)))
    if found:
        worst = found[0]
        turns = telling.turns(worst.lead_in + worst.line, len(worst.lead_in)) if worst.line else []
        row |= {"ply": entry.findings[0].ply, "position": worst.position.fen()}
        row["proof"] = "  ".join(turns)
    return row


def _of_the_diagram(telling: Telling) -> dict[str, object]:
    entry, solution = telling.entry, telling.solution
    claims_draw = Value.DRAW in entry.claim.stated_outcomes
    cells: dict[str, object] = {
        "claim": entry.claim.length or (None if claims_draw else entry.printed_mate),
        "claimed": claim_read(entry),
        "outcome": telling.outcome.outcome,
        "mate": solution.mate,
        "shortest": solution.shortest,
        "no_mate_within": solution.no_mate_within,
        "mode": solution.mode,
        "fen": solution.position.fen(),
    }
    if solution.mate:
        cells["keys"] = " ".join(map(telling.move, solution.keys))
        cells["slower_keys"] = " ".join(map(telling.first_of_evidence, entry.slower_keys))
        cells["line"] = "  ".join(telling.turns(solution.line))
        cells["duals"] = len(entry.duals)
        cells["patterns"] = " ".join(entry.patterns)
    return cells

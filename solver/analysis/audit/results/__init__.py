"""What an audit found, as typed values, and their stored forms."""

from solver.analysis.audit.results.advice import Opinion, Suspicion
from solver.analysis.audit.results.claims import Place, Statement, Stipulation
from solver.analysis.audit.results.entries import (
    Dual,
    Duplicate,
    Entry,
    Heading,
    Repair,
    Resource,
    Verdict,
)
from solver.analysis.audit.results.findings import Code, Finding, Severity
from solver.analysis.audit.results.judged_moves import Ply, Variation
from solver.analysis.audit.results.played_line import PlayedLine

__all__ = [
    "Code",
    "Dual",
    "Duplicate",
    "Entry",
    "Finding",
    "Heading",
    "Opinion",
    "Place",
    "PlayedLine",
    "Ply",
    "Repair",
    "Resource",
    "Severity",
    "Statement",
    "Stipulation",
    "Suspicion",
    "Variation",
    "Verdict",
]

"""What the commands do, for programs. These names are public."""

from solver.analysis.audit.results import Entry, Finding, Severity, Verdict
from solver.analysis.audit.run.collection import check, check_record
from solver.analysis.book.plan import BookPlan
from solver.analysis.book.run import book
from solver.analysis.compose.drills import compose_drills
from solver.analysis.compose.run import compose
from solver.analysis.genre import Genre
from solver.analysis.mend.run import mend
from solver.analysis.mine.run import mine
from solver.render.book.files import book_page, book_pdf

__all__ = [
    "BookPlan",
    "Entry",
    "Finding",
    "Genre",
    "Severity",
    "Verdict",
    "book",
    "book_page",
    "book_pdf",
    "check",
    "check_record",
    "compose",
    "compose_drills",
    "mend",
    "mine",
]

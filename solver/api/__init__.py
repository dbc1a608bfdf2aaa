"""What the commands do, for programs. These names are public; `solver.services` is not."""

from solver.reports import Entry, Finding, Severity, Verdict
from solver.services.book import BookPlan, book, book_page, book_pdf
from solver.services.check import check, check_record
from solver.services.compose import compose
from solver.services.mend import mend
from solver.services.mine import mine

__all__ = [
    "BookPlan",
    "Entry",
    "Finding",
    "Severity",
    "Verdict",
    "book",
    "book_page",
    "book_pdf",
    "check",
    "check_record",
    "compose",
    "mend",
    "mine",
]

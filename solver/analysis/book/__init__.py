"""Choosing the puzzles of a book, and working out all that its page has to say."""

from solver.analysis.book.choosing import Wishes, book_puzzle
from solver.analysis.book.tails import tail_puzzle
from solver.reports.book import LeftOut

__all__ = ["LeftOut", "Wishes", "book_puzzle", "tail_puzzle"]

"""Choosing the puzzles of a book, and working out all that its page has to say."""

from solver.analysis.book.choosing import LeftOut, Wishes, prepare

__all__ = ["LeftOut", "Wishes", "prepare"]

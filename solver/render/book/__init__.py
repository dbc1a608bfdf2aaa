"""A book of puzzles: one page to play on a screen, which prints as a worksheet."""

from solver.render.book.page import book_html

__all__ = ["book_html"]

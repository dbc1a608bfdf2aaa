"""TSV: CSV with tabs. A file of either name is read with whatever separator it has."""

from solver.formats.codecs.csv import LAYOUT, read, write

__all__ = ["LAYOUT", "read", "write"]

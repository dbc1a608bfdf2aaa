"""Puzzle and game files, and move notation. Never starts a search."""

from solver.formats.reading import ReadOptions, read_records
from solver.formats.record import BadRecord, MoveNode, Record
from solver.formats.writing import write_records
from solver.notation import Notation, read_move, write_line, write_move

__all__ = [
    "BadRecord",
    "MoveNode",
    "Notation",
    "ReadOptions",
    "Record",
    "read_move",
    "read_records",
    "write_line",
    "write_move",
    "write_records",
]

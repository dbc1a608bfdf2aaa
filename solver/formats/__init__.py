"""Puzzle and game files, and move notation. Never starts a search."""

from solver.formats.notation import Notation, read_move, write_line, write_move
from solver.formats.reading import ReadOptions, read_records
from solver.formats.record import BadRecord, MoveNode, Record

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
]

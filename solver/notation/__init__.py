"""Moves as people write them: ICCS, WXF, Chinese and Vietnamese."""

from solver.notation.moves import Notation, read_move, write_line, write_move

__all__ = ["Notation", "read_move", "write_line", "write_move"]

"""The board of the book, of the audit report and of `xq serve`.

A page needs `board_style()`, `board_parts()`, and `board.js` or `line.js`: imported, bundled with
its own script, or from `board_script()`. The scripts know no rule of the game.
"""

from solver.render.html.board.parts import (
    FOLDER,
    board_parts,
    board_script,
    board_style,
    checked_general,
    line_data,
)

__all__ = ["FOLDER", "board_parts", "board_script", "board_style", "checked_general", "line_data"]

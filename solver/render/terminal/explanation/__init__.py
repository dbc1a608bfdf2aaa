"""An explanation as text for a terminal."""

from solver.render.terminal.explanation.report import explanation_text
from solver.render.terminal.explanation.story import Story

__all__ = ["Story", "explanation_text"]

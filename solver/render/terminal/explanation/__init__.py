"""An explanation as text for a terminal, written from its JSON form."""

from solver.render.terminal.explanation.report import explanation_text
from solver.render.terminal.explanation.story import Story

__all__ = ["Story", "explanation_text"]

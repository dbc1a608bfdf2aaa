"""Named mating patterns. They label a proved solution, and never affect a verdict."""

from solver.analysis.patterns.catalogue import english_name, pattern_named
from solver.analysis.patterns.naming import pattern_names

__all__ = ["english_name", "pattern_named", "pattern_names"]

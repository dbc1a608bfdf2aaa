"""The smallest edits that make a flawed puzzle sound."""

from solver.analysis.mending.intent import Intent
from solver.analysis.mending.searching import MOST_EDITS, mend_puzzle

__all__ = ["MOST_EDITS", "Intent", "mend_puzzle"]

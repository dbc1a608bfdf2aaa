"""Why a mate works, and why other moves fail."""

from solver.analysis.explain.explaining import explain
from solver.reports.explanation import Explanation

__all__ = ["Explanation", "explain"]

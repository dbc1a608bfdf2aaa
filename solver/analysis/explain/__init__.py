"""Why a mate works, and why other moves fail."""

from solver.analysis.explain.explaining import explain
from solver.analysis.explain.result import Explanation

__all__ = ["Explanation", "explain"]

"""New puzzles: grown backwards from a mate, and improved by local search.

Here Red always attacks, and a board is the ninety letters of `Position.points`.
"""

from solver.analysis.composing.attempt import Attempt, make_attempt
from solver.analysis.composing.brief import Brief
from solver.analysis.composing.obstacles import obstacle
from solver.analysis.composing.stock import Stock

__all__ = ["Attempt", "Brief", "Stock", "make_attempt", "obstacle"]
